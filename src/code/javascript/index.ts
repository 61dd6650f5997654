import type { Language } from "../language.ts";
import { findTypeScript } from "../typescript/find-compiler.ts";

/** JavaScript is read as TypeScript with JSX and without types. */
export const javascript: Language = {
  extensions: [".js", ".jsx", ".mjs", ".cjs"],
  loadHandler: async () => (await import("../typescript/parser.ts")).javascriptHandler,
  findCompiler: (projectDir) => findTypeScript(projectDir, "javascript"),
};
