import { memoize } from "../../io/collections.ts";
import type { ScoredPostings, Term } from "./inverted-index.ts";
import { PrunedSearch } from "./pruned-search.ts";
import { type RankedDocument, Scoreboard } from "./scoreboard.ts";
import { countBlocks, mapTerm } from "./term-map.ts";

/** With fewer matches than this and one for each block, it is quicker to score them all than to choose. */
const MANY_MATCHES = 4000;
/** A term is common from this share of the documents on. Its map then takes about as much memory as its postings. */
const COMMON_SHARE = 1 / 64;
/** With more, most documents have enough of them to need a closer look. */
const MAX_COMMON_TERMS = 20;

export type Ranker = (terms: readonly Term[], k: number) => RankedDocument[];

/** The ranking is the same however much of it is asked for. */
export function createRanker(index: ScoredPostings): Ranker {
  const board = new Scoreboard(index);
  const mapOf = memoize((term: Term) => mapTerm(term, index));
  const isCommon = ({ start, end }: Term): boolean => end - start >= index.documentCount * COMMON_SHARE;

  function isWorthPruning(terms: readonly Term[]): boolean {
    const matches = terms.reduce((count, { start, end }) => count + end - start, 0);
    return matches > MANY_MATCHES + countBlocks(index) && terms.filter(isCommon).length <= MAX_COMMON_TERMS;
  }

  return (terms, k) => {
    board.restart(terms, k);
    if (isWorthPruning(terms)) {
      const maps = terms.map((term) => (isCommon(term) ? mapOf(term) : undefined));
      new PrunedSearch(index, board, maps).run();
    } else board.scoreAll();
    return board.listBest();
  };
}
