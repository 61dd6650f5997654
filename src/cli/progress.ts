import { createRequire } from "node:module";
import type * as CliProgress from "cli-progress";
import type { Progress } from "../io/options.ts";

const require = createRequire(import.meta.url);
/** A quick run shows no bar at all. */
const DELAY_MS = 300;

/** Runs a job with a progress bar on standard error, if that is a terminal. */
export async function withProgress<T>(
  isQuiet: boolean,
  job: (onProgress?: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  if (isQuiet || !process.stderr.isTTY) return job();
  const { SingleBar }: typeof CliProgress = require("cli-progress");
  const bar = new SingleBar({
    format: "{stage} [{bar}] {value}/{total}",
    stream: process.stderr,
    barsize: 24,
    clearOnComplete: true,
    linewrap: true,
  });
  const start = performance.now();
  try {
    return await job(({ stage, done, total }) => {
      if (performance.now() - start < DELAY_MS) return;
      if (!bar.isActive) bar.start(total, done, { stage });
      bar.setTotal(total);
      bar.update(done, { stage });
    });
  } finally {
    bar.stop();
  }
}
