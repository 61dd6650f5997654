// Notes that were written since the baseline compete with its answers, and nobody has judged them for its queries. An
// answer that only they have passed says nothing about the engine.
import type { Pair, Sighting } from "../../tasks/results.ts";
import type { Task } from "../../tasks/task.ts";
import { countOf } from "../../text/counts.ts";
import { createNewFileTest } from "../path-hashes.ts";
import type { Result } from "../result.ts";
import { sumOf } from "../statistics/mean.ts";
import { exceedsLimit, type Gate } from "./changes.ts";
import type { Ruling } from "./verdict.ts";

/** The pairs, with no change where new notes are the whole cause of a loss, and what to say about those. */
export function excuseNewNotes(
  task: Task,
  runs: Pair<Result>,
  pairs: readonly Pair[],
  gate: Gate,
): Ruling & { pairs: readonly Pair[] } {
  const { sightingOf, extraLabelsOf } = task.results;
  // The order of the notes can't explain a loss in a metric that reads spans too.
  if (!sightingOf || extraLabelsOf?.(gate.metric)) return { pairs };
  const hasCome = createNewFileTest(runs);
  if (!hasCome) return { pairs };
  // A note that an old query asks for has at most been moved.
  const oldIds = new Set(runs.baseline.items.map(({ id }) => id));
  const asked = new Set(runs.candidate.items.flatMap((item) => (oldIds.has(item.id) ? sightingOf(item).expected : [])));
  const isNew = (path: string): boolean => hasCome(path) && !asked.has(path);

  const lossOf = ({ baseline, candidate }: Pair): number =>
    (baseline.metrics[gate.metric] ?? 0) - (candidate.metrics[gate.metric] ?? 0);
  const passed = new Set(
    pairs.filter(
      (pair) => lossOf(pair) > 0 && isOnlyPassed(sightingOf(pair.baseline), sightingOf(pair.candidate), isNew),
    ),
  );
  if (passed.size === 0) return { pairs };

  const drop = sumOf([...passed], lossOf) / pairs.length;
  const { item, items } = task.display.nouns;
  const finding = `that are new since the baseline outrank the answer in ${countOf(passed.size, item, items)}. That costs ${drop.toFixed(3)} of ${gate.metric}, which the comparison leaves out`;
  return {
    pairs: pairs.map((pair) => (passed.has(pair) ? withoutChange(pair) : pair)),
    // An engine that favours new notes unduly would look the same.
    ...(exceedsLimit({ change: { mean: -drop } }, gate)
      ? { doubts: [`files ${finding}; if they deserve their places, renew the baseline`] }
      : { notices: [`Files ${finding}.`] }),
  };
}

/** An answer that is no longer among the results is never excused: an index may have lost all but the new notes. */
function isOnlyPassed(before: Sighting, after: Sighting, isNew: (path: string) => boolean): boolean {
  const old = after.returned.filter((path) => !isNew(path));
  const found = before.expected.filter((path) => before.returned.includes(path));
  return (
    found.every((path) => old.includes(path) && old.indexOf(path) <= before.returned.indexOf(path)) &&
    found.some((path) => after.returned.indexOf(path) > before.returned.indexOf(path))
  );
}

function withoutChange({ baseline, candidate }: Pair): Pair {
  return { baseline, candidate: { ...candidate, metrics: baseline.metrics } };
}
