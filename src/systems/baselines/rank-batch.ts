import type { Batch } from "../../io/workers.ts";
import type { ScoredPostings, Term } from "./inverted-index.ts";
import { createRanker } from "./rank-documents.ts";

/** Each query's best documents, best first. Runs in workers too. */
export default function rankBatch({
  items,
  settings,
}: Batch<{ terms: Term[]; k: number }, ScoredPostings>): number[][] {
  const rank = createRanker(settings);
  return items.map(({ terms, k }) => rank(terms, k).map(({ document }) => document));
}
