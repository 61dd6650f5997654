// Orders systems by one set of items, and tests which of them the items can tell apart.
import { compareText } from "../../io/paths.ts";
import type { ObservedItem, Pair } from "../../tasks/results.ts";
import { type Gate, measureOverall, type TestedChange } from "../gate/changes.ts";
import { explainSliceLoss } from "../gate/plain-losses.ts";
import type { Estimate, Result } from "../result.ts";
import { correctionsFor } from "../statistics/many-tests.ts";
import { sumOf } from "../statistics/mean.ts";
import { estimateChange, growthToConfirm, type PairedTest } from "../statistics/paired.ts";
import { estimateMetrics } from "../summarize.ts";
import type { Agreement, Order, Standing } from "./ranking.ts";

export interface Contender {
  system: string;
  latency_ms: Result["latency_ms"];
  /** The same items for every contender, in the same order. */
  observed: readonly ObservedItem[];
}

export type Criterion = Pick<Gate, "metric" | "alpha">;

/** Two systems, the one with the higher mean first. */
interface Duel {
  better: string;
  worse: string;
  test: PairedTest;
  difference: Estimate;
  p: number;
  /** Whether the items tell them apart. */
  isClear: boolean;
}

export interface TestedOrder {
  order: Order;
  duels: Duel[];
}

/** `undefined` unless every contender has a mean. */
export function orderBy(contenders: readonly Contender[], criterion: Criterion): TestedOrder | undefined {
  const placed = contenders
    .flatMap((contender) => {
      const estimate = estimateMetrics(contender.observed, [criterion.metric])[criterion.metric];
      return estimate ? [{ ...contender, estimate }] : [];
    })
    .sort((a, b) => b.estimate.mean - a.estimate.mean || compareText(a.system, b.system));
  const [best] = placed;
  if (!best || placed.length < contenders.length) return undefined;

  const duels = testAllPairs(placed, criterion);
  const ranking = placed.map(({ system, estimate, latency_ms }): Standing => {
    const duel = duels.find(({ better, worse }) => better === best.system && worse === system);
    const test = { tied_with_best: !duel?.isClear, difference: duel?.difference ?? null, p: duel?.p ?? null };
    return { system, ...estimate, ...test, latency_ms, failed: false };
  });
  const count = sumOf(best.observed, (item) => (item.measure(criterion.metric) ? item.count : 0));
  return { order: { count, ranking, to_separate: findNeed(duels, count, criterion) }, duels };
}

/** The best is only known afterwards, and any system could have been it. So the correction is for all pairs. */
function testAllPairs(placed: readonly Contender[], { metric, alpha }: Criterion): Duel[] {
  const measured = placed.flatMap((better, index) =>
    placed.slice(index + 1).map((worse) => {
      const pairs = better.observed.map((baseline, at) => ({
        baseline,
        candidate: worse.observed[at] as ObservedItem,
      }));
      const change = measureOverall(pairs, { metric, alpha, maxDrop: 0 }) as TestedChange;
      return { better: better.system, worse: worse.system, change: { ...change, items: countMoved(pairs, metric) } };
    }),
  );
  const corrections = correctionsFor(measured.map(({ change }) => change.test));
  return measured.map(({ better, worse, change }, index) => {
    const { change: difference, p } = estimateChange(change.test, alpha, corrections[index]);
    // As in the gate: a system that loses many items and wins none is worse, in however few notes they are.
    const isPlain = explainSliceLoss(change, change, alpha / measured.length) !== undefined;
    return { better, worse, test: change.test, difference, p, isClear: p <= alpha || isPlain };
  });
}

/** A file stands for many entities, and its score tells roughly how many of them moved. */
function countMoved(pairs: readonly Pair<ObservedItem>[], metric: string): TestedChange["items"] {
  const scoreOf = (item: ObservedItem): number => {
    const [sum, weight] = item.measure(metric) ?? [0, 0];
    return sum / weight;
  };
  const moved = { fell: 0, rose: 0 };
  for (const { baseline, candidate } of pairs) {
    const step = scoreOf(candidate) - scoreOf(baseline);
    if (step) moved[step < 0 ? "fell" : "rose"] += Math.max(1, Math.round(Math.abs(step) * baseline.count));
  }
  return moved;
}

function findNeed(duels: readonly Duel[], count: number, { alpha }: Criterion): Order["to_separate"] {
  const [top] = duels;
  if (!top || top.isClear) return null;
  const growth = growthToConfirm(top.test, alpha / duels.filter(({ isClear }) => !isClear).length);
  const more = growth === undefined ? null : roundUp(Math.max(1, count * (growth - 1)));
  return { systems: [top.better, top.worse], more };
}

/** To two digits, as more would pass for precision. */
function roundUp(count: number): number {
  const step = 10 ** Math.max(0, Math.floor(Math.log10(count)) - 1);
  return Math.ceil(count / step) * step;
}

/** `undefined` if there is no pair of systems. */
export function measureAgreement(people: TestedOrder, generated: TestedOrder): Agreement | undefined {
  if (people.duels.length === 0) return undefined;
  const leadIn = ({ order }: TestedOrder, { better, worse }: Duel): number => {
    const meanOf = (name: string): number => order.ranking.find(({ system }) => system === name)?.mean as number;
    return Math.sign(meanOf(better) - meanOf(worse));
  };
  const agrees = (duel: Duel): boolean => leadIn(people, duel) === leadIn(generated, duel);
  const clear = people.duels.filter(({ isClear }) => isClear);
  const [pairs, agreeing] = [people.duels.length, people.duels.filter(agrees).length];
  return {
    share: agreeing / pairs,
    pairs,
    agreeing,
    clear_pairs: clear.length,
    clear_agreeing: clear.filter(agrees).length,
    reversed: clear.filter((duel) => !agrees(duel)).map(({ better, worse }) => [better, worse]),
    same_best: people.order.ranking[0]?.system === generated.order.ranking[0]?.system,
  };
}
