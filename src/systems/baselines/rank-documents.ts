import { BlockSearch } from "./block-search.ts";
import type { ScoredPostings, Term } from "./inverted-index.ts";
import { type RankedDocument, Scoreboard } from "./scoreboard.ts";

/** With fewer matches than this and one for each block, it is quicker to score them all than to choose. */
const MANY_MATCHES = 4000;
/** With more matches than this for each document, it is quickest to look at every document. */
const DENSE_MATCHES = 0.75;

export type Ranker = (terms: readonly Term[], k: number) => RankedDocument[];

/** The ranking is the same however much of it is asked for. */
export function createRanker(index: ScoredPostings): Ranker {
  const board = new Scoreboard(index);
  const byBlocks = new BlockSearch(index);
  return (terms, k) => {
    board.restart(terms, k);
    const matches = terms.reduce((count, { start, end }) => count + end - start, 0);
    if (matches > DENSE_MATCHES * index.documentCount) board.sweep();
    else if (matches > MANY_MATCHES + byBlocks.blockCount) byBlocks.run(terms, board);
    else {
      for (const { start, end } of terms) board.add(start, end);
      board.settle();
    }
    return board.listBest();
  };
}
