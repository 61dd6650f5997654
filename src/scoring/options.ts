import * as z from "zod";
import type { ConfigOptions } from "../config/config.ts";
import type { DatasetsOptions } from "../datasets/load-cases.ts";
import { countOption, jobsOption, readOptions, seedOption, timeOption } from "../io/option-schemas.ts";
import type { SystemOptions } from "../systems/choose-system.ts";
import type { Pacing } from "../systems/system.ts";
import { type CompareOptions, checkCompareOptions, loadComparable } from "./compare.ts";
import type { Result } from "./result.ts";
import { withMetric } from "./with-metric.ts";

/** What scoring takes in every task. */
export interface ScoreOptions extends DatasetsOptions, SystemOptions, CompareOptions, ConfigOptions {
  /** Scores only so many records, always the same ones. With a baseline, they are taken from its items. */
  sample?: number;
  /** Requests in flight at once. Defaults to 4. */
  concurrency?: number;
  /** For each request. Defaults to 15000. */
  timeoutMs?: number;
  /** For the first request to a process or module, which may index first. Defaults to 600000. */
  startupTimeoutMs?: number;
  /** An earlier result, or its folder or file. The new result then holds a `comparison`. */
  baseline?: Result | string;
}

export interface ScoreSettings extends Pacing {
  sample?: number;
  seed: number;
  baseline: Result | undefined;
}

const optionsSchema = z.object({
  concurrency: countOption.default(4),
  timeoutMs: timeOption.default(15_000),
  startupTimeoutMs: timeOption.default(600_000),
  jobs: jobsOption,
  sample: countOption.optional(),
  seed: seedOption,
});

export function readPacing(options: Partial<Pacing>): Pacing {
  return readOptions(optionsSchema, options);
}

/** Checks everything that can be checked before a system is started. */
export function resolveScoreSettings(options: ScoreOptions, run: Pick<Result, "task" | "k">): ScoreSettings {
  checkCompareOptions(options);
  const given = options.baseline ?? undefined;
  const baseline = given === undefined ? undefined : loadComparable(given, "baseline", run);
  // A metric that can't be had is refused now, and not after the whole run.
  if (baseline) withMetric({ ...baseline, items: [] }, options.metric, []);
  return {
    ...readOptions(optionsSchema, options),
    onProgress: options.onProgress,
    baseline,
  };
}
