import type { LanguageWithHandler } from "../language.ts";
import { findTypeScript } from "../typescript/find-compiler.ts";

/** JavaScript is read as TypeScript with JSX and without types. */
export const javascript: LanguageWithHandler = {
  extensions: [".js", ".jsx", ".mjs", ".cjs"],
  interpreters: /^(?:node|nodejs|zx)$/,
  loadHandler: async () => (await import("../typescript/parser.ts")).javascriptHandler,
  loadDocStyle: async () => (await import("../typescript/doc-style.ts")).javascriptDocStyle,
  findCompiler: (projectDir) => findTypeScript(projectDir, "javascript"),
};
