import { Tally } from "../io/collections.ts";
import { sha1 } from "../io/hash.ts";
import { toNfc } from "../text/fold.ts";

/** More than a note can have of one anchor. */
const INDEX_RANGE = 100_000_000;

/** `index` counts the earlier records with this anchor in this note, so an id survives other edits. */
export type IdMaker = (note: string, anchor: string, index: number) => string;

/** The id is also the seeded random number: a sample is the lowest ids, and a larger sample holds a smaller one. */
export function createIdMaker(prefix: "q" | "l", notes: readonly string[], seed: number): IdMaker {
  // Two paths that differ only in Unicode form would give the same ids, so the later one counts on from further up.
  const forms = new Tally();
  const firstIndex = new Map<string, number>();
  for (const note of notes) {
    const earlier = forms.add(toNfc(note));
    if (earlier > 0) firstIndex.set(note, earlier * INDEX_RANGE);
  }
  return (note, anchor, index) =>
    `${prefix}-${sha1(toNfc(`${note}|${anchor}|${seed}|${(firstIndex.get(note) ?? 0) + index}`))}`;
}

/** Picks by an id's last digits. Its first ones chose the sample, so they are all low. */
export function pickById<T>(id: string, choices: readonly T[]): T {
  return choices[Number.parseInt(id.slice(-7), 16) % choices.length] as T;
}
