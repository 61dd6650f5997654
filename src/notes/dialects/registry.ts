import { dendron } from "./dendron.ts";
import type { Dialect } from "./dialect.ts";
import { logseq } from "./logseq.ts";
import { obsidian } from "./obsidian.ts";

/** Every dialect. Where a vault has the markers of several, the first wins. */
const DIALECTS = [obsidian, logseq, dendron] as const;

export type DialectName = (typeof DIALECTS)[number]["name"];

export const DIALECT_NAMES: readonly DialectName[] = DIALECTS.map(({ name }) => name);

/** For a vault without markers. */
export const DEFAULT_DIALECT: Dialect<DialectName> = obsidian;

export function dialectNamed(name: DialectName): Dialect<DialectName> {
  return DIALECTS.find((dialect) => dialect.name === name) as Dialect<DialectName>;
}

/** Tells the dialect from the marker files among a vault's paths. */
export function detectDialect(files: readonly string[]): Dialect<DialectName> {
  return DIALECTS.find(({ markers }) => markers.some((marker) => files.includes(marker))) ?? DEFAULT_DIALECT;
}
