import { sha1 } from "../io/hash.ts";
import { toNfc } from "../text/fold.ts";

/**
 * `index` counts the earlier records with this anchor in this note, so an id survives other edits.
 * The id is also the seeded random number: a sample is the lowest ids, and a larger sample holds a smaller one.
 */
export function recordId(prefix: "q" | "l", note: string, anchor: string, seed: number, index: number): string {
  return `${prefix}-${sha1(toNfc(`${note}|${anchor}|${seed}|${index}`))}`;
}

/** Picks by an id's last digits. Its first ones chose the sample, so they are all low. */
export function pickById<T>(id: string, choices: readonly T[]): T {
  return choices[Number.parseInt(id.slice(-7), 16) % choices.length] as T;
}
