// Queries that were drawn anew since the baseline pair with nothing. Where that is most of a kind's or of a note's, a break
// that only they show would pass unseen.
import { groupBy, Tally } from "../../io/collections.ts";
import type { Item, Pair } from "../../tasks/results.ts";
import type { Task } from "../../tasks/task.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import type { Result } from "../result.ts";
import { sumOf } from "../statistics/mean.ts";
import { describeFall, exceedsLimit, type Gate } from "./changes.ts";
import { SEVERAL } from "./vanished.ts";
import type { Ruling } from "./verdict.ts";

/** In a smaller kind, an edit to a note or two replaces most. */
const MIN_ITEMS = 10;
/** Fewer could all be missed by chance. */
const MIN_QUERIES_OF_NOTE = 3;

type Findings = Required<Pick<Ruling, "doubts" | "notices">>;

export function doubtRedrawn(task: Task, runs: Pair<Result>, pairs: readonly Pair[], gate: Gate): Findings {
  if (pairs.length === runs.baseline.items.length) return { doubts: [], notices: [] };
  const { doubts, notices } = doubtKinds(task, runs, pairs, gate);
  return { doubts: [...doubts, ...doubtNotes(task, runs, pairs)], notices };
}

function doubtKinds(task: Task, runs: Pair<Result>, pairs: readonly Pair[], gate: Gate): Findings {
  const ruling: Findings = { doubts: [], notices: [] };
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
      const fall = `${describeFall(gate.metric, { baseline: from, candidate: to })} for kind ${kind}`;
      ruling.doubts.push(`${fall}, but only ${share} of that kind are still asked`);
    } else
      ruling.notices.push(
        `Only ${share} of the kind ${kind} are still asked. Renew the baseline to guard the new ones.`,
      );
  }
  return ruling;
}

/** A note whose own queries no longer pair can't vanish by the usual rule. This sees that it is in none of the results. */
function doubtNotes({ results }: Task, runs: Pair<Result>, pairs: readonly Pair[]): string[] {
  const { sightingOf } = results;
  if (!sightingOf) return [];
  const [found, asked, paired] = [new Tally(), new Tally(), new Tally()];
  for (const { expected, returned } of runs.baseline.items.map(sightingOf))
    for (const note of expected) if (returned.includes(note)) found.add(note);
  const today = runs.candidate.items.map(sightingOf);
  for (const { expected } of today) for (const note of expected) asked.add(note);
  for (const { candidate } of pairs) for (const note of sightingOf(candidate).expected) paired.add(note);
  const returned = new Set(today.flatMap((sighting) => sighting.returned));
  const isMissed = (note: string): boolean =>
    Math.min(found.count(note), asked.count(note)) >= MIN_QUERIES_OF_NOTE && !returned.has(note);
  const lost = found.names().filter((note) => paired.count(note) < SEVERAL && isMissed(note));
  if (lost.length === 0) return [];
  const others = lost.length > 1 ? ` and ${countOf(lost.length - 1, "more note")}` : "";
  return [
    `no result holds ${lost.sort()[0]}${others} any more, but too few of the baseline's queries are still asked to confirm it`,
  ];
}
