// Drops that the gate can't see, or that its settings keep it from failing on.
import { INDEXED_TWICE } from "../../tasks/ranking/twin-names.ts";
import type { Pair } from "../../tasks/results.ts";
import type { Task } from "../../tasks/task.ts";
import type { Change, Result } from "../result.ts";
import { describeFall, type Gate, measureOverall } from "./changes.ts";
import { hasSameLabels } from "./pairing.ts";
import { observePairs } from "./verdict.ts";

/** The usual limit suits metrics in the tenths. One such as `passage_precision` can fall to zero within it. */
export function doubtLowMetric(task: Task, { baseline }: Pair<Result>, pairs: readonly Pair[], gate: Gate): string[] {
  if ((baseline.metrics[gate.metric]?.mean ?? 1) > gate.maxDrop) return [];
  const drop = findDrop(task, pairs, { ...gate, maxDrop: 0 });
  return drop
    ? [
        `${describeFall(gate.metric, drop)}, beyond chance, but it is too low to fall by ${gate.maxDrop}. Set a smaller --max-drop`,
      ]
    : [];
}

export function doubtIndexedTwice({ candidate }: Pair<Result>): string[] {
  return candidate.warnings.some(({ code }) => code === INDEXED_TWICE)
    ? ["the system has indexed a copy of the notes too, which would hide the loss of a note"]
    : [];
}

/** A chunker can break and leave the order of the notes as it was. */
export function noteUngatedDrops(task: Task, runs: Pair<Result>, pairs: readonly Pair[], gate: Gate): string[] {
  const { noticedMetrics = [], extraLabelsOf } = task.results;
  return noticedMetrics.flatMap((metric) => {
    if (metric === gate.metric || !(metric in runs.baseline.metrics && metric in runs.candidate.metrics)) return [];
    const labels = extraLabelsOf?.(metric);
    const alike = labels ? pairs.filter((pair) => hasSameLabels(labels, pair)) : pairs;
    const drop = findDrop(task, alike, { ...gate, metric });
    return drop ? [`${describeFall(metric, drop)}, beyond chance. To fail on that, pass --metric ${metric}.`] : [];
  });
}

function findDrop(task: Task, pairs: readonly Pair[], gate: Gate): Change | undefined {
  const figures = measureOverall(observePairs(task, pairs), gate)?.figures;
  return figures?.regressed ? figures : undefined;
}
