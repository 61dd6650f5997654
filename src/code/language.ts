import type { DocStyle, PlacingHandler } from "./documentation.ts";

/**
 * All that the rest of the package knows about a language. Only its extensions are needed: without a handler or a
 * compiler route, it is a name for files whose entities must come from elsewhere.
 *
 * A file goes through these steps: it is given a language (`identify.ts`), its bytes become text (`decode-source.ts`),
 * the code of a component or notebook is taken out of that (`containers/`), and the handler or the compiler lists its
 * entities. So what a language says about finding and decoding its files holds for both routes.
 */
export interface Language {
  /** With their dots: `.py`. */
  extensions: readonly string[];
  /** Its files that only declare what others implement, by their path. */
  declarationFiles?: RegExp;
  /** The programs that run its scripts. A file with no extension is one if its `#!` line names such a program. */
  interpreters?: RegExp;
  /** The package's own parser. It loads on first use, so that a run pays only for the languages that it meets. */
  loadHandler?(): Promise<PlacingHandler>;
  /** How its doc comments are read and taken out. Without it, its files give no code queries. */
  loadDocStyle?(): Promise<DocStyle>;
  /** The compiler route: how to ask the language's own parser. `projectDir` may have its own copy of that. */
  findCompiler?(projectDir: string): Compiler;
  /** The parts of a file's module path. By default, its folders and its stem. */
  moduleParts?(folders: string[], stem: string): string[];
  /** Decodes a file that names its own encoding, and gives `undefined` for any other. */
  decodeDeclared?(bytes: Buffer): DecodedSource | undefined;
}

/** For such a language, the type of `getHandler` promises a handler. */
export type LanguageWithHandler = Language & Required<Pick<Language, "loadHandler">>;

/** How to start a referee: a program that asks a language's own parser. `compiler-process.ts` says how it is used. */
export interface Compiler {
  /** What to install, as in "needs …". */
  needs: string;
  /** Tried in turn until one starts. */
  commands: Command[];
}

export interface Command {
  program: string;
  args: string[];
  /** Added to this process's environment. */
  env?: Record<string, string>;
}

export type DecodedSource = { text: string } | { problem: Problem };

/** Why a file gives no entities. */
export interface Problem {
  code: string;
  message: string;
}
