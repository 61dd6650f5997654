import type { TermBags } from "./term-bags.ts";

/** How quickly repeats of a term stop counting, how much a long field is marked down, and what any match is worth. */
const [K1, B, DELTA] = [1.2, 0.7, 0.5];

/** One field of all documents. */
export interface Field {
  boost: number;
  /** The bag of each document. */
  bags: readonly number[];
}

/** Which documents hold each term in one field, and how often. Those of term `t` lie from `starts[t]` up to `starts[t + 1]`. */
interface Postings {
  boost: number;
  starts: Int32Array;
  documents: Int32Array;
  counts: Int32Array;
  /** By document: what the length of its field takes away from a match. */
  dampings: Float64Array;
}

/**
 * What each term adds to the score of each document that holds it: BM25+ in each field, added up over the fields. That
 * doesn't depend on the query, so it is worked out once, when the term is first searched for.
 */
export class InvertedIndex {
  /** A term's documents, and its score in each, lie from `startOf(term)` on. There are `countHolders(term)` of them. */
  readonly documents: Int32Array;
  readonly scores: Float64Array;
  private readonly fields: readonly Postings[];
  /** By term. A count of -1 means that it has not been searched for. */
  private readonly starts: Int32Array;
  private readonly holders: Int32Array;
  /** By document, where in `scores` its latest term is. */
  private readonly latestPlace: Int32Array;
  private filled = 0;

  constructor(bags: TermBags, fields: readonly Field[], documentCount: number) {
    this.fields = fields.map((field) => invert(bags, field));
    const room = this.fields.reduce((sum, { documents }) => sum + documents.length, 0);
    this.documents = new Int32Array(room);
    this.scores = new Float64Array(room);
    this.starts = new Int32Array(bags.table.size);
    this.holders = new Int32Array(bags.table.size).fill(-1);
    this.latestPlace = new Int32Array(documentCount).fill(-1);
  }

  /** How many documents hold the term in any field. */
  countHolders(term: number): number {
    if (this.holders[term] === -1) this.score(term);
    return this.holders[term] ?? 0;
  }

  startOf(term: number): number {
    if (this.holders[term] === -1) this.score(term);
    return this.starts[term] ?? 0;
  }

  private score(term: number): void {
    const { latestPlace, scores, filled: start } = this;
    for (const { boost, starts, documents, counts, dampings } of this.fields) {
      const first = starts[term] as number;
      const end = starts[term + 1] as number;
      if (first === end) continue;
      const rarity = Math.log(1 + (dampings.length - (end - first) + 0.5) / (end - first + 0.5));
      for (let posting = first; posting < end; posting++) {
        const document = documents[posting] as number;
        const count = counts[posting] as number;
        if ((latestPlace[document] as number) < start) {
          latestPlace[document] = this.filled;
          this.documents[this.filled++] = document;
        }
        const saturation = (count * (K1 + 1)) / (count + (dampings[document] as number));
        (scores[latestPlace[document] as number] as number) += boost * (rarity * (DELTA + saturation));
      }
    }
    this.starts[term] = start;
    this.holders[term] = this.filled - start;
  }
}

/** A counting sort: count each term's postings, and then put each in the next free place of its term. */
function invert(
  { table, entries: { values: entries }, starts: bagStarts }: TermBags,
  { boost, bags }: Field,
): Postings {
  const starts = new Int32Array(table.size + 1);
  const lengths = new Float64Array(bags.length);
  let meanLength = 0;
  for (let document = 0; document < bags.length; document++) {
    const first = bagStarts.values[bags[document] as number] as number;
    const end = bagStarts.values[(bags[document] as number) + 1] as number;
    for (let at = first; at < end; at += 2) (starts[(entries[at] as number) + 1] as number)++;
    lengths[document] = (end - first) / 2;
    meanLength = (meanLength * document + (end - first) / 2) / (document + 1);
  }
  for (let term = 0; term < table.size; term++) (starts[term + 1] as number) += starts[term] as number;

  const nextFree = starts.slice();
  const documents = new Int32Array(starts[table.size] as number);
  const counts = new Int32Array(documents.length);
  for (let document = 0; document < bags.length; document++) {
    const end = bagStarts.values[(bags[document] as number) + 1] as number;
    for (let at = bagStarts.values[bags[document] as number] as number; at < end; at += 2) {
      const place = (nextFree[entries[at] as number] as number)++;
      documents[place] = document;
      counts[place] = entries[at + 1] as number;
    }
  }
  return {
    boost,
    starts,
    documents,
    counts,
    dampings: lengths.map((length) => K1 * (1 - B + (B * length) / meanLength)),
  };
}
