// What a comparison can say where the files changed between its runs, and not only the system.
import type { Pair } from "../../tasks/results.ts";
import type { Task } from "../../tasks/task.ts";
import { countOf } from "../../text/counts.ts";
import { observeItem } from "../grouping.ts";
import { haveOtherPaths } from "../path-hashes.ts";
import type { Result } from "../result.ts";
import { exceedsLimit, type Gate, measureOverall } from "./changes.ts";

/** A file whose ground truth has changed pairs with nothing, and a break that shows only in such files would pass unseen. */
export function doubtChangedFiles(task: Task, runs: Pair<Result>, gate: Gate): string[] {
  if (!task.results.isItemAFile) return [];
  const byId = new Map(runs.baseline.items.map((item) => [item.id, item]));
  const changed = runs.candidate.items.flatMap((item) => {
    const old = byId.get(item.id);
    if (!old || old.fingerprint === item.fingerprint) return [];
    return [{ baseline: observeItem(task, old), candidate: observeItem(task, item) }];
  });
  const figures = measureOverall(changed, gate)?.figures;
  if (!figures || !exceedsLimit(figures, gate)) return [];
  const fall = `${gate.metric} fell from ${figures.baseline.toFixed(3)} to ${figures.candidate.toFixed(3)}`;
  return [`${fall} in ${countOf(changed.length, "file")} whose ground truth has changed, which may be the cause`];
}

/** For a regression that the files may share in. */
export function noteOtherFiles(runs: Pair<Result>): string[] {
  return haveOtherPaths(runs)
    ? ["The files have changed too. To see how much of the drop is theirs, score the earlier system on today's files."]
    : [];
}
