// With many queries over many documents, ranking is most of a run. The built-in engine then has workers rank the
// requests that are still to come, while this thread judges the answers.
import { setImmediate as nextTurn } from "node:timers/promises";
import { packagePath } from "../../io/package.ts";
import { startPool } from "../../io/workers.ts";
import type { Connection, Requests, SearchRequest } from "../system.ts";
import { engineOf, nameDocuments, type SearchIndex } from "./bm25.ts";
import { MAX_RANKING_WORKERS, type TimedQuery, type TimedRanking } from "./rank-batch.ts";

/** Queries times documents. Below this, starting the workers takes about as long as they save. */
const MUCH_WORK = 2e8;
/** Each batch sets up a ranker of its own, so a much smaller one would spend its time on that. */
const BATCH_SIZE = 8000;

export function connectIndex(index: SearchIndex, requests: Requests, jobs: number): Connection | Promise<Connection> {
  const threads = Math.min(MAX_RANKING_WORKERS, jobs, Math.ceil(requests.count / BATCH_SIZE));
  if (threads > 1 && requests.count * index.paths.length >= MUCH_WORK) return rankAhead(index, requests, threads);
  const engine = engineOf(index);
  return { pace: "serial", isFedCorpus: true, ask: ({ query, k }: SearchRequest) => engine(query, k) };
}

async function rankAhead(index: SearchIndex, requests: Requests, threads: number): Promise<Connection> {
  const pool = await startPool(packagePath("dist/systems/baselines/rank-batch.js"), threads, Infinity);
  const batches: Promise<TimedRanking[]>[] = [];
  for (let first = 0; first < requests.count; first += BATCH_SIZE) {
    const length = Math.min(BATCH_SIZE, requests.count - first);
    const items = Array.from({ length }, (_, step) => lookUp(requests.requestAt(first + step) as SearchRequest, index));
    const ranked = pool.run<TimedRanking[]>({ items, settings: index.postings }, { name: "rankTimed" });
    // A failure is raised when its batch's turn comes.
    ranked.catch(() => {});
    batches.push(ranked);
    // Lets Ctrl-C in.
    await nextTurn();
  }

  let waiting: TimedRanking[] = [];
  return {
    pace: "serial",
    isFedCorpus: true,
    async ask(_request, _signal, restartClock): Promise<unknown> {
      if (waiting.length === 0) {
        // A batch that failed stays first, or the next one's answers would go to its requests.
        waiting = (await (batches[0] as Promise<TimedRanking[]>)).reverse();
        batches.shift();
      }
      const { ranked, spentMs } = waiting.pop() as TimedRanking;
      restartClock?.(spentMs);
      return nameDocuments(ranked, index.paths);
    },
    close: () => pool.destroy(),
  };
}

function lookUp({ query, k }: SearchRequest, { termsOf }: SearchIndex): TimedQuery {
  const start = performance.now();
  const terms = termsOf(query);
  return { terms, k, spentMs: performance.now() - start };
}
