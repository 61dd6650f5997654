import { sharedArray } from "../../io/shared-array.ts";
import { invert } from "./invert.ts";
import type { TermBags } from "./term-bags.ts";

/** How quickly repeats of a term stop counting, how much a long field is marked down, and what any match is worth. */
const [K1, B, DELTA] = [1.2, 0.7, 0.5];

/** One field of all documents. */
export interface Field {
  boost: number;
  /** The bag of each document. */
  bags: readonly number[];
}

/** Where the index has a term: its range in `documents`, `scores` and `firstFields`. */
export interface Term {
  start: number;
  end: number;
}

/** All that ranking reads of an index. It is in shared memory, so threads can rank with it without a copy each. */
export interface ScoredPostings {
  /** A term's documents, ascending, with its score in each and the first field of each that has it. */
  readonly documents: Int32Array;
  readonly scores: Float64Array;
  readonly firstFields: Uint8Array;
  readonly documentCount: number;
}

/**
 * What each term adds to the score of each document that holds it: BM25+ in each field, added up over the fields. That
 * doesn't depend on the query, so it is worked out once, when the term is first searched for.
 */
export class InvertedIndex {
  readonly postings: ScoredPostings;
  private readonly starts: Int32Array;
  private readonly counts: Int32Array;
  private readonly boosts: readonly number[];
  /** By field and document: what the field's length takes away from a match. */
  private readonly dampings: readonly Float64Array[];
  /** By id, the terms that have been searched for. */
  private readonly searched: (Term | undefined)[];

  constructor(bags: TermBags, fields: readonly Field[], documentCount: number) {
    const bagsByField = fields.map((field) => field.bags);
    const { starts, documents, fields: firstFields, counts } = invert(bags, bagsByField);
    this.postings = { documents, scores: sharedArray(Float64Array, documents.length), firstFields, documentCount };
    this.starts = starts;
    this.counts = counts;
    this.searched = new Array(bags.table.size);
    this.boosts = fields.map(({ boost }) => boost);
    this.dampings = fields.map((field) => dampingsOf(field, bags));
  }

  /** `undefined` if no document holds the term. */
  find(id: number): Term | undefined {
    const { searched, starts } = this;
    // The table is shared with other indexes, and may have grown.
    if (id >= searched.length || starts[id] === starts[id + 1]) return undefined;
    searched[id] ??= { start: starts[id] as number, end: this.score(starts[id] as number, starts[id + 1] as number) };
    return searched[id];
  }

  /** Scores a term's postings, and joins those of one document in place. Returns where they end now. */
  private score(start: number, end: number): number {
    const { documents, firstFields: fields, scores, documentCount } = this.postings;
    const { counts, boosts, dampings } = this;
    const holders = boosts.map(() => 0);
    for (let posting = start; posting < end; posting++) (holders[fields[posting] as number] as number)++;
    const rarities = holders.map((count) => Math.log(1 + (documentCount - count + 0.5) / (count + 0.5)));
    let place = start - 1;
    for (let posting = start; posting < end; posting++) {
      const document = documents[posting] as number;
      const field = fields[posting] as number;
      const count = counts[posting] as number;
      if (place < start || documents[place] !== document) {
        documents[++place] = document;
        fields[place] = field;
      }
      const saturation = (count * (K1 + 1)) / (count + ((dampings[field] as Float64Array)[document] as number));
      (scores[place] as number) += (boosts[field] as number) * ((rarities[field] as number) * (DELTA + saturation));
    }
    return place + 1;
  }
}

function dampingsOf({ bags }: Field, { starts: { values: starts } }: TermBags): Float64Array {
  const lengths = new Float64Array(bags.length);
  let meanLength = 0;
  bags.forEach((bag, document) => {
    const length = ((starts[bag + 1] as number) - (starts[bag] as number)) / 2;
    lengths[document] = length;
    meanLength = (meanLength * document + length) / (document + 1);
  });
  return lengths.map((length) => K1 * (1 - B + (B * length) / meanLength));
}
