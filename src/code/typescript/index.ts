import type { LanguageWithHandler } from "../language.ts";
import { findTypeScript } from "./find-compiler.ts";

export const typescript: LanguageWithHandler = {
  extensions: [".ts", ".tsx", ".mts", ".cts"],
  declarationFiles: /\.d\.[cm]?ts$/,
  interpreters: /^(?:deno|bun|tsx|ts-node[\w-]*)$/,
  loadHandler: async () => (await import("./parser.ts")).typescriptHandler,
  loadDocStyle: async () => (await import("./doc-style.ts")).typescriptDocStyle,
  // `a.d.ts` describes the module `a`.
  moduleParts: (folders, stem) => [...folders, stem.replace(/(?<=.)\.d$/, "")],
  findCompiler: (projectDir) => findTypeScript(projectDir, "typescript"),
};
