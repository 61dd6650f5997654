import { createRequire } from "node:module";
import type { Ignore } from "ignore";
import { GigamindError } from "./errors.ts";

const require = createRequire(import.meta.url);

/** `true`: the patterns exclude the path. `false`: a `!` pattern takes it back. `undefined`: none matches. */
export type PatternTest = (path: string, isFolder: boolean) => boolean | undefined;

/** Compiles patterns in gitignore syntax. Letter case counts, on every system alike. */
export function compilePatterns(patterns: readonly string[]): PatternTest {
  if (!Array.isArray(patterns)) throw new GigamindError("--exclude takes a list of patterns.");
  if (patterns.length === 0) return () => undefined;
  const matcher: Ignore = require("ignore")({ ignoreCase: false, allowRelativePaths: true }).add(patterns);
  return (path, isFolder) => {
    const { ignored, unignored } = matcher.test(isFolder ? `${path}/` : path);
    return ignored ? true : unignored ? false : undefined;
  };
}
