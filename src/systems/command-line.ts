import { existsSync } from "node:fs";
import { GigamindError } from "../io/errors.ts";
import { isFolder, pathFrom } from "../io/paths.ts";
import type { SystemSpec } from "./adapter.ts";

const PIECE = /\s+|'([^']*)'|"((?:\\"(?!\s|$)|[^"])*)"|\\([\s"'])|(["'])|./gs;

/**
 * Splits a command into arguments at white space, with quotes to keep some together. There is no shell, so nothing is
 * expanded, and a backslash escapes only a quote or a space: Windows paths work as they are.
 */
export function splitCommand({
  target: command,
  origin,
  type,
}: Pick<SystemSpec, "target" | "origin" | "type">): [program: string, ...args: string[]] {
  const words: string[] = [];
  let word: string | undefined;
  for (const [piece, single, double, escaped, unclosed] of `${command} `.matchAll(PIECE)) {
    if (unclosed) throw new GigamindError(`${origin} has a ${unclosed} that is never closed: ${command}`);
    if (!/^\s/.test(piece)) word = (word ?? "") + (single ?? double?.replaceAll('\\"', '"') ?? escaped ?? piece);
    else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  if (!words[0]) throw new GigamindError(`${origin} names no program. For example: "${type}:python serve.py"`);
  return words as [string, ...string[]];
}

/** The words of a command that name a file, such as its script. */
export function listCommandFiles(spec: SystemSpec): string[] {
  return splitCommand(spec)
    .map((word) => (spec.folder === undefined ? word : pathFrom(spec.folder, word)))
    .filter((word) => existsSync(word) && !isFolder(word));
}

/** The command that `splitCommand` splits into these words. */
export function joinCommand(words: readonly string[]): string {
  return words.map((word) => (/^[^\s"'\\]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`)).join(" ");
}
