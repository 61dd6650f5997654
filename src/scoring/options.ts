import * as z from "zod";
import type { DatasetOptions } from "../datasets/load-cases.ts";
import { sha1 } from "../io/hash.ts";
import { countOption, numberOption, readOptions, seedOption } from "../io/option-schemas.ts";
import { compareText } from "../io/paths.ts";
import type { SystemOptions } from "../systems/choose-system.ts";
import { type CompareOptions, checkCompareOptions, loadComparable } from "./compare.ts";
import type { Result } from "./result.ts";
import type { Pacing } from "./run-system.ts";

const MAX_TIMER_MS = 2 ** 31 - 1;
const GENERATED_ID = /^[ql]-([0-9a-f]{40})$/;

/** What scoring takes in every task. */
export interface ScoreOptions extends DatasetOptions, SystemOptions, CompareOptions {
  /** Scores only so many records, always the same ones. */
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

const timeOption = numberOption({ min: 1, max: MAX_TIMER_MS, whole: true });
const optionsSchema = z.object({
  concurrency: countOption.default(4),
  timeoutMs: timeOption.default(15_000),
  startupTimeoutMs: timeOption.default(600_000),
  sample: countOption.optional(),
  seed: seedOption,
});

/** Checks everything that can be checked before a system is started. */
export function resolveScoreSettings(options: ScoreOptions, run: Pick<Result, "task" | "k">): ScoreSettings {
  checkCompareOptions(options);
  return {
    ...readOptions(optionsSchema, options),
    onProgress: options.onProgress,
    baseline: options.baseline === undefined ? undefined : loadComparable(options.baseline, "baseline", run),
  };
}

/** Keeps the lowest ids, in their order. An id that isn't a hash already is hashed, or `q1` to `q9` would be the sample. */
export function takeSample<T extends { id: string }>(
  records: readonly T[],
  { sample, seed }: ScoreSettings,
): readonly T[] {
  if (sample === undefined || sample >= records.length) return records;
  const drawn = records.map((record) => ({
    record,
    key: GENERATED_ID.exec(record.id)?.[1] ?? sha1(`${record.id}|${seed}`),
  }));
  const chosen = new Set(
    drawn
      .sort((a, b) => compareText(a.key, b.key))
      .slice(0, sample)
      .map(({ record }) => record),
  );
  return records.filter((record) => chosen.has(record));
}
