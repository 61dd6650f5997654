import type { LanguageHandler } from "./entity.ts";

/** Why a file gives no entities. */
export interface Problem {
  code: string;
  message: string;
}

export type DecodedSource = { text: string } | { problem: Problem };

export interface Command {
  program: string;
  args: string[];
  env?: Record<string, string>;
}

/** How to start the program that asks a language's own parser. `compiler-process.ts` says how it is spoken to. */
export interface Compiler {
  /** What to install, as in "needs …". */
  needs: string;
  /** Tried in turn until one starts. */
  commands: Command[];
}

/** All that the rest of the package knows about a built-in language. */
export interface Language {
  extensions: readonly string[];
  loadHandler(): Promise<LanguageHandler>;
  findCompiler(projectDir: string): Compiler;
  /** The parts of a file's module path. By default, its folders and its stem. */
  moduleParts?(folders: string[], stem: string): string[];
  /** Decodes a file that names its own encoding, and gives `undefined` for any other. */
  decodeDeclared?(bytes: Buffer): DecodedSource | undefined;
}
