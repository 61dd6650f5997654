import type { ScoredPostings, Term } from "./inverted-index.ts";

/** A block is 32 documents in a row, so a mask has a bit for each. A shift by a document's number reaches its bit. */
export const BLOCK_BITS = 5;
/** A ceiling is a score, rounded up to a whole number of these parts. */
export const PARTS = 1024;

/** The numbers of a block: the documents that hold the term, the most that it gives one, and its first place in the index. */
export const MASK = 0;
export const CEILING = 1;
const FIRST_PLACE = 2;
export const NUMBERS_PER_BLOCK = 3;

/** Where a common term is and what it could give, without a search of its postings. */
export interface TermMap {
  blocks: Int32Array;
  /** The highest of its blocks' ceilings. */
  ceiling: number;
}

export function countBlocks({ documentCount }: ScoredPostings): number {
  return (documentCount >> BLOCK_BITS) + 1;
}

export function mapTerm({ start, end }: Term, index: ScoredPostings): TermMap {
  const { documents, scores } = index;
  const blocks = new Int32Array(countBlocks(index) * NUMBERS_PER_BLOCK);
  let ceiling = 0;
  for (let place = end - 1; place >= start; place--) {
    const document = documents[place] as number;
    const at = (document >> BLOCK_BITS) * NUMBERS_PER_BLOCK;
    const parts = Math.ceil((scores[place] as number) * PARTS);
    (blocks[at + MASK] as number) |= 1 << document;
    blocks[at + CEILING] = Math.max(blocks[at + CEILING] as number, parts);
    blocks[at + FIRST_PLACE] = place;
    ceiling = Math.max(ceiling, parts);
  }
  return { blocks, ceiling };
}

/** Where the index has the term's score in a document, or -1. */
export function placeIn({ blocks }: TermMap, document: number): number {
  const at = (document >> BLOCK_BITS) * NUMBERS_PER_BLOCK;
  const mask = blocks[at + MASK] as number;
  if (((mask >>> document) & 1) === 0) return -1;
  let place = blocks[at + FIRST_PLACE] as number;
  for (let earlier = mask & ~(-1 << document); earlier !== 0; earlier &= earlier - 1) place++;
  return place;
}
