import type { Batch } from "../../io/workers.ts";
import type { ScoredPostings, Term } from "./inverted-index.ts";
import { createRanker } from "./rank-documents.ts";
import type { RankedDocument } from "./scoreboard.ts";

/** More would only wait for the thread that judges, and each takes memory. */
export const MAX_RANKING_WORKERS = 4;

interface Query {
  terms: Term[];
  k: number;
}

export interface TimedQuery extends Query {
  /** On finding its terms. */
  spentMs: number;
}

export interface TimedRanking {
  ranked: RankedDocument[];
  spentMs: number;
}

/** Each query's best documents, best first. Runs in workers too. */
export default function rankBatch({ items, settings }: Batch<Query, ScoredPostings>): number[][] {
  const rank = createRanker(settings);
  return items.map(({ terms, k }) => rank(terms, k).map(({ document }) => document));
}

/**
 * The same with scores, and with the time that each query has taken in all. Workers load it by its name.
 * @public
 */
export function rankTimed({ items, settings }: Batch<TimedQuery, ScoredPostings>): TimedRanking[] {
  const rank = createRanker(settings);
  return items.map(({ terms, k, spentMs }) => {
    const start = performance.now();
    return { ranked: rank(terms, k), spentMs: spentMs + performance.now() - start };
  });
}
