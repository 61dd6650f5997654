import * as z from "zod";
import { GigamindError } from "../io/errors.ts";
import { choiceOption, readOption, readOptions, seedOption, shareOption } from "../io/option-schemas.ts";
import { taskNamed } from "../tasks/registry.ts";
import type { Pair } from "../tasks/results.ts";
import type { Task } from "../tasks/task.ts";
import { doubtIndexedTwice, doubtLowMetric, noteUngatedDrops } from "./gate/blind-spots.ts";
import { doubtChangedFiles, noteOtherFiles } from "./gate/changed-files.ts";
import type { Gate } from "./gate/changes.ts";
import { excuseNewNotes } from "./gate/new-notes.ts";
import { pairItems } from "./gate/pairing.ts";
import { doubtRedrawn } from "./gate/redrawn.ts";
import { doubtUnindexed } from "./gate/unindexed.ts";
import { noteUntested } from "./gate/untested.ts";
import { judgePairs } from "./gate/verdict.ts";
import { checkResult, readResult } from "./read-result.ts";
import { type Comparison, FAIL_ON, type Result } from "./result.ts";
import { withMetric } from "./with-metric.ts";

export interface CompareOptions {
  /** Defaults to `ndcg@10`, and to `f1` for entities. A ranking's metric may have any cut-off up to `k`. */
  metric?: string;
  /** The largest drop that passes. Defaults to 0.02. */
  maxDrop?: number;
  /** A drop is confirmed if its p-value is at most this. Defaults to 0.05. */
  alpha?: number;
  /** The mildest verdict that the reports show as a failure. Defaults to `regressed`. */
  failOn?: Comparison["fail_on"];
  /** Of whatever is drawn, such as a sample. A comparison itself draws nothing. Defaults to 42. */
  seed?: number;
}

/** The system was scored, but can't be compared with the baseline. The result may have taken long, and can be the next baseline. */
export class IncomparableError extends GigamindError {
  readonly result: Result;

  constructor(message: string, result: Result) {
    super(message);
    this.result = result;
  }
}

const gateSchema = z.object({
  maxDrop: shareOption.default(0.02),
  alpha: shareOption.default(0.05),
  failOn: choiceOption(FAIL_ON).default("regressed"),
  seed: seedOption,
});

export function checkCompareOptions(options: CompareOptions): z.output<typeof gateSchema> {
  return readOptions(gateSchema, options);
}

/** Reads a result if need be, and refuses one that can't be compared with a run like `other`. */
export function loadComparable(given: Result | string, role: string, other?: Pick<Result, "task" | "k">): Result {
  const result = typeof given === "string" ? readResult(given) : checkResult(given);
  const name = typeof given === "string" ? `The ${role} ${given}` : `The ${role}`;
  const [error] = result.errors;
  if (error) {
    throw new GigamindError(
      `${name} has ${result.counts.errors} error(s), and a failure is no score: ${error.message}.\nMend the system and score it again.`,
    );
  }
  if (other) refuseUnlike(name, result, other);
  return result;
}

/** `name` is what the message calls `result`. */
export function refuseUnlike(name: string, result: Result, other: Pick<Result, "task" | "k">): void {
  if (result.task !== other.task)
    throw new GigamindError(`${name} is a result for ${result.task}, not for ${other.task}.`);
  if (result.k !== other.k)
    throw new GigamindError(`${name} was scored with --k ${result.k}, the other with --k ${other.k}. Use the same.`);
  const { modeOf } = taskNamed(result.task).results;
  if (modeOf && modeOf(result) !== modeOf(other))
    throw new GigamindError(
      `${name} was scored ${modeOf(result)}, the other ${modeOf(other)}. Score both the same way.`,
    );
}

/** Says whether `candidate` is worse than `baseline`. Each is a result, or the folder or file of one. */
export function compareResults(
  baseline: Result | string,
  candidate: Result | string,
  options: CompareOptions = {},
): Comparison {
  checkCompareOptions(options);
  const before = loadComparable(baseline, "baseline");
  const after = loadComparable(candidate, "candidate", before);
  return compareLoaded({ baseline: before, candidate: after }, nameBaseline(before, baseline), options);
}

/** `given` is what the user passed for it. */
export function nameBaseline({ system, system_version }: Result, given?: Result | string): Comparison["baseline"] {
  return { system, ...(system_version && { system_version }), ...(typeof given === "string" && { path: given }) };
}

/** The same for results that are known to be comparable. */
export function compareLoaded(given: Pair<Result>, name: Comparison["baseline"], options: CompareOptions): Comparison {
  const runs = {
    baseline: withMetric(given.baseline, options.metric, [given.candidate]),
    candidate: withMetric(given.candidate, options.metric, [given.baseline]),
  };
  const { maxDrop, alpha, failOn } = checkCompareOptions(options);
  const task = taskNamed(runs.candidate.task);
  const gate: Gate = { metric: chooseMetric(task, Object.values(runs), options.metric), maxDrop, alpha };
  const paired = pairItems(task, runs, gate.metric);
  const { pairs, ...onNewNotes } = excuseNewNotes(task, runs, paired.pairs, gate);
  const onRedrawn = doubtRedrawn(task, runs, pairs, gate);
  const otherDoubts = [
    ...(onNewNotes.doubts ?? []),
    ...onRedrawn.doubts,
    ...doubtUnindexed(task, runs, pairs, gate),
    ...doubtIndexedTwice(runs),
    ...doubtChangedFiles(task, paired.changed, gate),
    ...(options.maxDrop === undefined ? doubtLowMetric(task, runs, pairs, gate) : []),
  ];
  const judged = judgePairs(task, runs, pairs, gate, { otherDoubts });
  const notices = [
    ...paired.notices,
    ...(onNewNotes.notices ?? []),
    ...onRedrawn.notices,
    ...noteUntested(task, runs, pairs),
    ...(judged.regressed ? noteOtherFiles(runs) : []),
    ...(task.results.findNotices?.(runs, gate.metric) ?? []),
    ...judged.notices,
    ...noteUngatedDrops(task, runs, pairs, gate),
    ...Object.entries(runs).flatMap(([role, { leak_signs }]) =>
      leak_signs
        ? [`The ${role} may have indexed the original files and not their masked copy, which raises its score.`]
        : [],
    ),
  ];
  return {
    task: task.name,
    baseline: name,
    metric: gate.metric,
    max_drop: maxDrop,
    alpha,
    fail_on: failOn,
    pairs: pairs.length,
    unpaired: {
      baseline: runs.baseline.items.length - pairs.length,
      candidate: runs.candidate.items.length - pairs.length,
    },
    ...judged,
    notices,
  };
}

/** One that all the results have. */
export function chooseMetric(task: Task, results: readonly Result[], asked: string | undefined): string {
  const isShared = (metric: string): boolean => results.every(({ metrics }) => metric in metrics);
  const shared = Object.keys(results[0]?.metrics ?? {}).filter(isShared);
  const { defaultMetrics } = task.results;
  const chosen = asked ?? defaultMetrics.find((name) => shared.includes(name)) ?? defaultMetrics[0];
  return readOption("--metric", choiceOption(shared), chosen);
}
