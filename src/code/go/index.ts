import { packagePath } from "../../io/package.ts";
import type { LanguageWithHandler } from "../language.ts";

/** Builds with the installed toolchain alone, for this machine, whatever module or workspace lies around. */
const ISOLATED = {
  GOTOOLCHAIN: "local",
  GOPROXY: "off",
  GO111MODULE: "off",
  GOWORK: "off",
  GOENV: "off",
  GOFLAGS: "",
  GOOS: "",
  GOARCH: "",
  CGO_ENABLED: "0",
};

export const go: LanguageWithHandler = {
  extensions: [".go"],
  loadHandler: async () => (await import("./parser.ts")).handler,
  loadDocStyle: async () => (await import("./doc-style.ts")).docStyle,
  // A package is a folder, so the file's own name is no part of it.
  moduleParts: (folders) => folders,
  findCompiler: () => ({
    needs: "Go 1.18 or later, as `go` on the PATH",
    commands: [{ program: "go", args: ["run", packagePath("dist/code/go/referee.go")], env: ISOLATED }],
  }),
};
