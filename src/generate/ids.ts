import { Tally } from "../io/collections.ts";
import { sha1 } from "../io/hash.ts";
import { toNfc } from "../text/fold.ts";

/** More than a note can have of one anchor. */
const INDEX_RANGE = 100_000_000;

/** `index` counts the earlier records with this anchor in this note, so an id survives other edits. */
export type IdMaker = (note: string, anchor: string, index: number) => string;

/** What a note's queries take their ids from, once it has been moved or given another title. */
export interface Origin {
  path: string;
  title?: string | undefined;
}

/** By a note's path of today. */
export type Origins = ReadonlyMap<string, Origin>;

/**
 * An id is a hash with the seed in it, so ids are spread evenly and serve as the random numbers too: to draw 30% of the
 * records, take the 30% with the lowest ids. Drawing 50% then takes the same records, and more.
 */
export function createIdMaker(prefix: "q" | "l", notes: readonly string[], seed: number): IdMaker {
  // Two paths that differ only in Unicode form would give the same ids, so the later one counts on from further up.
  const forms = new Tally();
  const firstIndex = new Map<string, number>();
  for (const note of notes) {
    const earlier = forms.add(toNfc(note));
    if (earlier > 0) firstIndex.set(note, earlier * INDEX_RANGE);
  }
  // Joined, since a sum of two strings keeps both parts, and takes half as much memory again.
  return (note, anchor, index) =>
    [prefix, sha1(toNfc(`${note}|${anchor}|${seed}|${(firstIndex.get(note) ?? 0) + index}`))].join("-");
}
