// Each kind of query guards against its own faults. Where most of a kind were drawn anew since the baseline, they pair with
// nothing, and a break that only they show would pass unseen.

import { groupBy } from "../../io/collections.ts";
import type { Item, Pair } from "../../tasks/results.ts";
import type { Task } from "../../tasks/task.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import type { Result } from "../result.ts";
import { sumOf } from "../statistics/mean.ts";
import { exceedsLimit, type Gate } from "./changes.ts";
import type { Ruling } from "./verdict.ts";

/** In a smaller kind, an edit to a note or two replaces most. */
const MIN_ITEMS = 10;

export function doubtRedrawnKinds(task: Task, runs: Pair<Result>, pairs: readonly Pair[], gate: Gate): Ruling {
  const ruling = { doubts: [] as string[], notices: [] as string[] };
  if (pairs.length === runs.baseline.items.length) return ruling;
  const byKind = (items: readonly Item[]): Map<string | undefined, Item[]> =>
    groupBy(
      items.filter(({ metrics }) => gate.metric in metrics),
      (item) => task.results.observe(item).slices.find(({ dimension }) => dimension === "kind")?.value,
    );
  const meanOf = (items: readonly Item[]): number =>
    sumOf(items, ({ metrics }) => metrics[gate.metric] as number) / items.length;
  const [today, paired] = [byKind(runs.candidate.items), byKind(pairs.map(({ baseline }) => baseline))];

  for (const [kind, before] of byKind(runs.baseline.items)) {
    const [after, pairCount] = [today.get(kind) ?? [], paired.get(kind)?.length ?? 0];
    const size = Math.min(before.length, after.length);
    if (kind === undefined || size < MIN_ITEMS || pairCount * 2 >= size) continue;
    const { item, items } = task.display.nouns;
    const share = `${formatCount(pairCount)} of the baseline's ${countOf(before.length, item, items)}`;
    const [from, to] = [meanOf(before), meanOf(after)];
    if (exceedsLimit({ change: { mean: to - from } }, gate)) {
      const fall = `${gate.metric} fell from ${from.toFixed(3)} to ${to.toFixed(3)} for kind ${kind}`;
      ruling.doubts.push(`${fall}, but only ${share} of that kind are still asked`);
    } else
      ruling.notices.push(
        `Only ${share} of the kind ${kind} are still asked. Renew the baseline to guard the new ones.`,
      );
  }
  return ruling;
}
