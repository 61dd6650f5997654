// Notes that were written since the baseline compete with its answers, and nobody has judged them for its queries. An
// answer that only they have passed says nothing about the engine.
import type { Item, Pair, Sighting } from "../../tasks/results.ts";
import type { Task } from "../../tasks/task.ts";
import { countOf } from "../../text/counts.ts";
import { unpackPathHashes } from "../path-hashes.ts";
import type { Result } from "../result.ts";
import { sumOf } from "../statistics/mean.ts";
import { exceedsLimit, type Gate } from "./changes.ts";
import type { Ruling } from "./verdict.ts";

/** `undefined` if the runs had the same notes, or one of them doesn't say. */
export function findNewNotes(task: Task, { baseline, candidate }: Pair<Result>): NewNotes | undefined {
  const [before, after] = [baseline.path_hashes, candidate.path_hashes];
  const { sightingOf } = task.results;
  if (before === undefined || after === undefined || before === after || !sightingOf) return undefined;
  const [wasThere, isThere] = [unpackPathHashes(before), unpackPathHashes(after)];
  // A note that an old query asks for has at most been moved.
  const oldIds = new Set(baseline.items.map(({ id }) => id));
  const asked = new Set(candidate.items.flatMap((item) => (oldIds.has(item.id) ? sightingOf(item).expected : [])));
  return new NewNotes(task, sightingOf, (path) => isThere(path) && !wasThere(path) && !asked.has(path));
}

class NewNotes {
  private readonly task: Task;
  private readonly sightingOf: (item: Item) => Sighting;
  private readonly has: (path: string) => boolean;

  constructor(task: Task, sightingOf: (item: Item) => Sighting, has: (path: string) => boolean) {
    this.task = task;
    this.sightingOf = sightingOf;
    this.has = has;
  }

  areAskedBy(item: Item): boolean {
    return this.sightingOf(item).expected.some(this.has);
  }

  /** The pairs, with no change where new notes are the whole cause of a loss, and what to say about those. */
  excuse(pairs: readonly Pair[], gate: Gate): Ruling & { pairs: readonly Pair[] } {
    const lossOf = ({ baseline, candidate }: Pair): number =>
      (baseline.metrics[gate.metric] ?? 0) - (candidate.metrics[gate.metric] ?? 0);
    const passed = new Set(pairs.filter((pair) => lossOf(pair) > 0 && this.explain(pair)));
    if (passed.size === 0) return { pairs };

    const drop = sumOf([...passed], lossOf) / pairs.length;
    const { item, items } = this.task.display.nouns;
    const finding = `that are new since the baseline outrank the answer in ${countOf(passed.size, item, items)}. That costs ${drop.toFixed(3)} of ${gate.metric}, which is not counted`;
    return {
      pairs: pairs.map((pair) => (passed.has(pair) ? withoutChange(pair) : pair)),
      // An engine that favours new notes unduly would look the same.
      ...(exceedsLimit({ change: { mean: -drop } }, gate)
        ? { doubts: [`files ${finding}; if they deserve their places, renew the baseline`] }
        : { notices: [`Files ${finding}.`] }),
    };
  }

  /** An answer that is no longer among the results is never excused: an index may have lost all but the new notes. */
  private explain({ baseline, candidate }: Pair): boolean {
    const [before, after] = [this.sightingOf(baseline), this.sightingOf(candidate)];
    const old = after.returned.filter((path) => !this.has(path));
    const found = before.expected.filter((path) => before.returned.includes(path));
    return (
      found.every((path) => old.includes(path) && old.indexOf(path) <= before.returned.indexOf(path)) &&
      found.some((path) => after.returned.indexOf(path) > before.returned.indexOf(path))
    );
  }
}

function withoutChange({ baseline, candidate }: Pair): Pair {
  return { baseline, candidate: { ...candidate, metrics: baseline.metrics } };
}
