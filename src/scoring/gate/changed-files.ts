// What a comparison can say where the files changed between its runs, and not only the system.
import type { Pair } from "../../tasks/results.ts";
import type { Task } from "../../tasks/task.ts";
import { countOf } from "../../text/counts.ts";
import { haveOtherPaths } from "../path-hashes.ts";
import type { Result } from "../result.ts";
import { describeFall, exceedsLimit, type Gate, measureOverall } from "./changes.ts";
import { observePairs } from "./verdict.ts";

/** A file whose ground truth has changed pairs with nothing, and a break that shows only in such files would pass unseen. */
export function doubtChangedFiles(task: Task, changed: readonly Pair[], gate: Gate): string[] {
  if (!task.results.isItemAFile) return [];
  const figures = measureOverall(observePairs(task, changed), gate)?.figures;
  if (!figures || !exceedsLimit(figures, gate)) return [];
  const fall = describeFall(gate.metric, figures);
  return [`${fall} in ${countOf(changed.length, "file")} whose ground truth has changed, which may be the cause`];
}

/** For a regression that the files may share in. */
export function noteOtherFiles(runs: Pair<Result>): string[] {
  if (haveOtherPaths(runs))
    return [
      "The files have changed too. To see how much of the drop is theirs, score the earlier system on today's files.",
    ];
  return runs.baseline.dataset_sha256 === runs.candidate.dataset_sha256
    ? []
    : [
        "The dataset has changed too. If edits to the files did that, score the earlier system on it to see their share.",
      ];
}
