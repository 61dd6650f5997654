import type { Language } from "../language.ts";
import { findTypeScript } from "./find-compiler.ts";

export const typescript: Language = {
  extensions: [".ts", ".tsx", ".mts", ".cts"],
  loadHandler: async () => (await import("./parser.ts")).typescriptHandler,
  moduleParts: (folders, stem) => [...folders, stem.replace(/(?<=.)\.d$/, "")],
  findCompiler: (projectDir) => findTypeScript(projectDir, "typescript"),
};
