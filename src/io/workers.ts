import { setImmediate as nextTurn } from "node:timers/promises";

/** Batches queued per worker, so that it has work while this thread is busy with a batch of its own. */
const QUEUE_DEPTH = 3;
/** How many batches may wait for an earlier, slower one. This bounds memory. */
const LOOK_AHEAD = 64;

export interface Batch<Item, Settings> {
  items: Item[];
  settings: Settings;
}

/** The part of Tinypool that is used. Its own types would reach users, and don't compile with every `@types/node`. */
interface Pool {
  run<Output>(task: unknown, options?: { name: string }): Promise<Output>;
  destroy(): Promise<void>;
}

export interface ParallelJob<Item, Settings, Output> {
  /** Workers load it from the built `module`, where it is the default export. */
  run: (batch: Batch<Item, Settings>) => Output[] | Promise<Output[]>;
  module: string;
  items: readonly Item[];
  settings: Settings;
  batchSize: number;
  /** This thread is one of them. */
  threads: number;
}

/** Yields the outputs of each batch, in the order of the items. */
export async function* runInParallel<Item, Settings, Output>(
  job: ParallelJob<Item, Settings, Output>,
): AsyncGenerator<Output[]> {
  const batchCount = Math.ceil(job.items.length / job.batchSize);
  const workerCount = Math.min(job.threads, batchCount) - 1;
  const pool = workerCount > 0 ? await startPool(job.module, workerCount, QUEUE_DEPTH) : undefined;
  const finished = new Map<number, Output[]>();
  const running = new Map<number, Promise<void>>();
  let nextBatch = 0;

  const batchAt = (index: number): Batch<Item, Settings> => ({
    items: job.items.slice(index * job.batchSize, (index + 1) * job.batchSize),
    settings: job.settings,
  });

  function handOver(workers: Pool, index: number): void {
    const done = workers.run<Output[]>(batchAt(index)).then((outputs) => {
      finished.set(index, outputs);
      running.delete(index);
    });
    // A failure is raised when its batch's turn comes.
    done.catch(() => {});
    running.set(index, done);
  }

  try {
    for (let wanted = 0; wanted < batchCount; wanted++) {
      const limit = Math.min(batchCount, wanted + LOOK_AHEAD * job.threads);
      while (!finished.has(wanted)) {
        while (pool && running.size < workerCount * QUEUE_DEPTH && nextBatch < limit) handOver(pool, nextBatch++);
        if (nextBatch < limit) {
          const index = nextBatch++;
          finished.set(index, await job.run(batchAt(index)));
          // Lets the workers' replies and Ctrl-C in.
          await nextTurn();
        } else await running.get(wanted);
      }
      yield finished.get(wanted) as Output[];
      finished.delete(wanted);
    }
  } finally {
    await pool?.destroy();
  }
}

/** A worker is sent up to `queueDepth` tasks at once. Any more wait until this thread is free to send them. */
export async function startPool(filename: string, size: number, queueDepth: number): Promise<Pool> {
  const { default: Tinypool } = await import("tinypool");
  return new Tinypool({
    filename,
    minThreads: size,
    maxThreads: size,
    concurrentTasksPerWorker: queueDepth,
    // Flags such as --input-type belong to the host program, and would stop a worker from starting.
    execArgv: [],
  });
}
