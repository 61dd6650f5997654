import { sharedArray } from "../../io/shared-array.ts";
import type { TermBags } from "./term-bags.ts";

/** Which documents hold each term, in which field, and how often: by term, then by document, then by field. */
export interface Postings {
  /** Those of term `t` lie from `starts[t]` up to `starts[t + 1]`. */
  starts: Int32Array;
  documents: Int32Array;
  fields: Uint8Array;
  counts: Int32Array;
}

/**
 * A counting sort: count each term's postings, and then put each in the next free place of its term.
 * `bagsByField[f][d]` is the bag of field `f` in document `d`.
 */
export function invert(bags: TermBags, bagsByField: readonly (readonly number[])[]): Postings {
  const starts = findStarts(bags, bagsByField);
  const [entries, bagStarts] = [bags.entries.values, bags.starts.values];
  const nextFree = starts.slice();
  const size = starts.at(-1) as number;
  const [documents, fields, counts] = [
    sharedArray(Int32Array, size),
    sharedArray(Uint8Array, size),
    new Int32Array(size),
  ];
  for (let document = 0; document < (bagsByField[0]?.length ?? 0); document++) {
    for (let field = 0; field < bagsByField.length; field++) {
      const bag = bagsByField[field]?.[document] as number;
      const end = bagStarts[bag + 1] as number;
      for (let at = bagStarts[bag] as number; at < end; at += 2) {
        const place = (nextFree[entries[at] as number] as number)++;
        documents[place] = document;
        fields[place] = field;
        counts[place] = entries[at + 1] as number;
      }
    }
  }
  return { starts, documents, fields, counts };
}

function findStarts(bags: TermBags, bagsByField: readonly (readonly number[])[]): Int32Array {
  const [entries, bagStarts] = [bags.entries.values, bags.starts.values];
  const starts = new Int32Array(bags.table.size + 1);
  for (const ofField of bagsByField) {
    for (const bag of ofField) {
      const end = bagStarts[bag + 1] as number;
      for (let at = bagStarts[bag] as number; at < end; at += 2) (starts[(entries[at] as number) + 1] as number)++;
    }
  }
  for (let term = 1; term < starts.length; term++) (starts[term] as number) += starts[term - 1] as number;
  return starts;
}
