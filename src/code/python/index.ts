import { packagePath } from "../../io/package.ts";
import type { LanguageWithHandler } from "../language.ts";
import { decodeByCodingLine } from "./coding-line.ts";

export const python: LanguageWithHandler = {
  extensions: [".py", ".pyi", ".pyw"],
  declarationFiles: /\.pyi$/,
  interpreters: /^(?:(?:python|pypy)[\d.]*[a-z]?|uv)$/,
  loadHandler: async () => (await import("./parser.ts")).handler,
  loadDocStyle: async () => (await import("./doc-style.ts")).docStyle,
  moduleParts: (folders, stem) => (stem === "__init__" ? folders : [...folders, stem]),
  decodeDeclared: decodeByCodingLine,
  findCompiler: () => {
    // -I and -S keep out every module but the standard library's.
    const args = ["-I", "-S", packagePath("dist/code/python/referee.py")];
    return {
      needs: "Python 3.9 or later, as `python3` or `python` on the PATH",
      commands: ["python3", "python"].map((program) => ({ program, args })),
    };
  },
};
