// In a large vault, ranking is half of an audit's work. So workers rank one engine's queries while this thread judges
// the engine before it, and builds the next.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { SearchDocument } from "../../corpus/corpus.ts";
import type { RunOptions } from "../../io/options.ts";
import { packagePath } from "../../io/package.ts";
import { startPool } from "../../io/workers.ts";
import { threadsFor } from "../../notes/workload.ts";
import { createIndexer } from "../../systems/baselines/bm25.ts";
import rankBatch, { MAX_RANKING_WORKERS } from "../../systems/baselines/rank-batch.ts";
import type { SearchRequest } from "../../systems/system.ts";
import type { Tokenizer } from "../../text/tokenizer.ts";
import type { PlantedFault } from "./faults.ts";

/** Each batch sets up a ranker of its own, which takes about as long as ranking 2,000 queries. */
const MAX_BATCH_SIZE = 50_000;
const REQUESTS_PER_WORKER = 5000;

export interface EngineSetup extends RunOptions {
  documents: readonly SearchDocument[];
  tokenize: Tokenizer;
  seed: number;
  requests: readonly Pick<SearchRequest, "query" | "k">[];
}

interface EngineRun {
  /** The sound engine has none. */
  fault: PlantedFault | undefined;
  /** For each request, the notes that were found. */
  rankings: string[][];
}

interface Started extends Pick<EngineRun, "fault"> {
  paths: readonly string[];
  /** The documents that were found, as places in `paths`. */
  batches: Promise<number[][]>[];
}

/** Puts the requests to the sound engine, and then to one with each of the faults. */
export async function* runEngines(faults: readonly PlantedFault[], setup: EngineSetup): AsyncGenerator<EngineRun> {
  const { documents, seed, requests, onProgress } = setup;
  const useful = Math.min(MAX_RANKING_WORKERS, Math.ceil(requests.length / REQUESTS_PER_WORKER));
  const threads = Math.min(useful, threadsFor(documents.length, setup.jobs));
  const batchSize = Math.min(MAX_BATCH_SIZE, Math.ceil(requests.length / threads));
  const sharedIndexer = createIndexer(setup.tokenize);
  const module = packagePath("dist/systems/baselines/rank-batch.js");
  const pool = threads > 1 ? await startPool(module, threads, Infinity) : undefined;
  const total = requests.length * (faults.length + 1);
  let done = 0;

  async function start(fault: PlantedFault | undefined): Promise<Started> {
    // The faults share their tokenizing, but for those that are faults of the tokenizer.
    const buildIndex = fault?.tokenize ? createIndexer(fault.tokenize) : sharedIndexer;
    const { paths, postings, termsOf } = await buildIndex(fault?.damage?.(documents, seed) ?? documents);
    const batches: Started["batches"] = [];
    for (let first = 0; first < requests.length; first += batchSize) {
      const items = requests.slice(first, first + batchSize).map(({ query, k }) => ({ terms: termsOf(query), k }));
      const batch = { items, settings: postings };
      const ranked = pool ? pool.run<number[][]>(batch) : Promise.resolve(rankBatch(batch));
      // A failure is raised when its batch's turn comes.
      ranked.catch(() => {});
      batches.push(ranked);
      // Lets Ctrl-C in.
      await nextTurn();
    }
    return { fault, paths, batches };
  }

  async function finish({ fault, paths, batches }: Started): Promise<EngineRun> {
    const rankings: string[][] = [];
    for await (const batch of batches) {
      for (const found of batch) rankings.push(found.map((document) => paths[document] as string));
      done += batch.length;
      onProgress?.({ stage: `Scoring ${fault?.name ?? "the sound engine"}`, done, total });
    }
    return { fault, rankings };
  }

  try {
    let current = await start(undefined);
    for (const fault of faults) {
      const next = await start(fault);
      yield await finish(current);
      current = next;
    }
    yield await finish(current);
  } finally {
    await pool?.destroy();
  }
}
