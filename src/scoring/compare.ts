import * as z from "zod";
import { GigamindError } from "../io/errors.ts";
import { choiceOption, readOption, readOptions, seedOption, shareOption } from "../io/option-schemas.ts";
import { type TaskName, taskNamed } from "../tasks/registry.ts";
import type { Item } from "../tasks/results.ts";
import type { Task } from "../tasks/task.ts";
import { countMovements } from "./movements.ts";
import { exceedsLimit, type Gate, measureChanges, type Pair } from "./paired-changes.ts";
import { readResult } from "./read-result.ts";
import type { Change, Comparison, Result } from "./result.ts";

/** With fewer pairs a real drop may never reach significance, so the counts decide. */
const MIN_PAIRS_TO_TEST = 50;

export interface CompareOptions {
  /** Defaults to `ndcg@10`, and to `f1` for entities. */
  metric?: string;
  /** The largest drop that passes. Defaults to 0.02. */
  maxDrop?: number;
  /** The p-value within which a drop counts as real. Defaults to 0.05. */
  alpha?: number;
  /** Of the resampling. Defaults to 42. */
  seed?: number;
}

const gateSchema = z.object({ maxDrop: shareOption.default(0.02), alpha: shareOption.default(0.05), seed: seedOption });

export function checkCompareOptions(options: CompareOptions): Omit<Gate, "metric"> {
  return readOptions(gateSchema, options);
}

/** Reads a result if need be, and refuses one that can't be compared with a run like `other`. */
export function loadComparable(given: Result | string, role: string, other?: Pick<Result, "task" | "k">): Result {
  const result = typeof given === "string" ? readResult(given) : given;
  const name = typeof given === "string" ? `The ${role} ${given}` : `The ${role}`;
  const [error] = result.errors;
  if (error) {
    throw new GigamindError(
      `${name} has ${result.counts.errors} error(s), and a failure is no score: ${error.message}.\nMend the system and score it again.`,
    );
  }
  if (other && result.task !== other.task)
    throw new GigamindError(`${name} is a result for ${result.task}, not for ${other.task}.`);
  if (other && result.k !== other.k)
    throw new GigamindError(`${name} was scored with --k ${result.k}, the other with --k ${other.k}. Use the same.`);
  return result;
}

/** Says whether `candidate` is worse than `baseline`. Each is a result, or the folder or file of one. */
export function compareResults(
  baseline: Result | string,
  candidate: Result | string,
  options: CompareOptions = {},
): Comparison {
  const limits = checkCompareOptions(options);
  const before = loadComparable(baseline, "baseline");
  const after = loadComparable(candidate, "candidate", before);
  const pairs = pairItems(before.items, after.items);
  const most = Math.max(before.items.length, after.items.length);
  if (pairs.length * 2 < most) {
    throw new GigamindError(
      `Only ${pairs.length} of ${most} items could be paired: the results come from different datasets or samples.\nScore both systems on the same dataset.`,
    );
  }
  const shared = Object.keys(before.metrics).filter((metric) => metric in after.metrics);
  const task = taskNamed(after.task);
  const { defaultMetrics } = task.results;
  const chosen = options.metric ?? defaultMetrics.find((name) => shared.includes(name)) ?? defaultMetrics[0];
  const metric = readOption("--metric", choiceOption(shared), chosen);
  const unpaired = { baseline: before.items.length - pairs.length, candidate: after.items.length - pairs.length };
  return comparePairs(task, pairs, { ...limits, metric }, unpaired);
}

export function comparePairs(
  task: Task<TaskName>,
  pairs: readonly Pair[],
  gate: Gate,
  unpaired = { baseline: 0, candidate: 0 },
): Comparison {
  const changes = measureChanges(task, pairs, gate);
  if (!changes) throw new GigamindError(`No paired item has the metric ${gate.metric}. Choose another with --metric.`);
  const { lostAnswers, gainedAnswers, ...movements } = countMovements(task, pairs, gate.metric);
  const { overall, slices } = changes;
  const fell = ({ change }: Change): string => `${gate.metric} fell by ${(-change.mean).toFixed(3)}`;

  const reasons = overall.regressed ? [`${fell(overall)} overall`] : [];
  for (const [dimension, values] of Object.entries(slices)) {
    for (const [value, change] of Object.entries(values))
      if (change.regressed) reasons.push(`${fell(change)} for ${dimension} ${value}`);
  }
  const { observe, describeLostAnswers } = task.results;
  const isMeasured = (item: Item): boolean => observe(item).measure(gate.metric) !== undefined;
  const size = pairs.filter(({ baseline, candidate }) => isMeasured(baseline) || isMeasured(candidate)).length;
  if (describeLostAnswers && lostAnswers > 0) reasons.push(describeLostAnswers(lostAnswers));
  else if (
    !overall.regressed &&
    size < MIN_PAIRS_TO_TEST &&
    exceedsLimit(overall, gate) &&
    lostAnswers > gainedAnswers
  ) {
    reasons.push(
      `${size} pairs: the set is too small to test, but ${fell(overall)}, and ${lostAnswers} lost their answer while ${gainedAnswers} gained it`,
    );
  }
  const { metric, maxDrop: max_drop, alpha } = gate;
  return {
    task: task.name,
    metric,
    max_drop,
    alpha,
    regressed: reasons.length > 0,
    reasons,
    pairs: pairs.length,
    unpaired,
    overall,
    slices,
    ...movements,
  };
}

function pairItems(baseline: readonly Item[], candidate: readonly Item[]): Pair[] {
  const byId = new Map(baseline.map((item) => [item.id, item]));
  return candidate.flatMap((item) => {
    const old = byId.get(item.id);
    return old?.fingerprint === item.fingerprint ? [{ baseline: old, candidate: item }] : [];
  });
}
