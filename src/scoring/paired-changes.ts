import type { Item, Observation, ObservedItem, Slice } from "../tasks/results.ts";
import type { Task } from "../tasks/task.ts";
import { nestSlices, rowsByGroup, SliceTable } from "./grouping.ts";
import type { Change, Comparison, Estimate } from "./result.ts";
import { bootstrap, holm, pairedChange, type Row, randomizationTest, ratioOf, sumRows } from "./statistics.ts";

const MIN_ROUNDS = 10_000;
const MAX_ROUNDS = 500_000;
/** Keeps a drop of exactly the limit from failing on rounding. */
const TOLERANCE = 1e-9;

export interface Pair {
  baseline: Item;
  candidate: Item;
}

export interface Gate {
  metric: string;
  maxDrop: number;
  alpha: number;
  seed: number;
}

interface PairedPart {
  group: string;
  count: number;
  columns: number[];
}

export function exceedsLimit({ change }: Pick<Change, "change">, { maxDrop }: Gate): boolean {
  return -change.mean > maxDrop + TOLERANCE;
}

/** The change in a metric, overall and by slice. `undefined` if no pair has the metric. */
export function measureChanges(
  { results: { observe } }: Task,
  pairs: readonly Pair[],
  gate: Gate,
): Pick<Comparison, "overall" | "slices"> | undefined {
  const pairUp = (before: Observation | undefined, after: Observation | undefined): PairedPart => {
    const [old, now] = [before?.measure(gate.metric), after?.measure(gate.metric)];
    const { group, count } = (before ?? after) as Observation;
    return { group, count: old || now ? count : 0, columns: [...(old ?? [0, 0]), ...(now ?? [0, 0])] };
  };
  const wholes: PairedPart[] = [];
  const table = new SliceTable<PairedPart>();
  for (const pair of pairs) {
    const [before, after] = [observe(pair.baseline), observe(pair.candidate)];
    wholes.push(pairUp(before, after));
    // Tags may have been edited between the runs, so the candidate decides which slices a whole item is in.
    for (const slice of after.slices) {
      table.add(
        slice.dimension,
        slice.value,
        slice.part ? pairUp(findPart(before, slice), slice.part) : pairUp(before, after),
      );
    }
    // A part, such as the entities of one type, may be in one run only.
    for (const slice of before.slices) {
      if (slice.part && !findPart(after, slice)) table.add(slice.dimension, slice.value, pairUp(slice.part, undefined));
    }
  }

  const cells = table.entries();
  // Enough rounds that the smallest possible p is well within alpha, even after Holm's correction.
  const rounds = Math.min(MAX_ROUNDS, Math.max(MIN_ROUNDS, Math.ceil((10 * cells.length) / gate.alpha)));
  const overall = measureChange(wholes, rounds, gate.seed);
  if (!overall) return undefined;
  const slices = cells.flatMap((cell) => {
    const change = measureChange(cell.members, rounds, gate.seed);
    return change ? [[cell, change] as const] : [];
  });
  const corrected = holm(slices.map(([, { p }]) => p));
  const judge = (change: Omit<Change, "regressed">, p: number): Change => ({
    ...change,
    p,
    regressed: exceedsLimit(change, gate) && p <= gate.alpha,
  });
  return {
    overall: judge(overall, overall.p),
    slices: nestSlices(
      slices.map(([cell, change], index) => [cell, judge(change, corrected[index] as number)] as const),
    ),
  };
}

function findPart({ slices }: ObservedItem, { dimension, value }: Slice): Observation | undefined {
  return slices.find((slice) => slice.dimension === dimension && slice.value === value)?.part;
}

function measureChange(
  parts: readonly PairedPart[],
  rounds: number,
  seed: number,
): Omit<Change, "regressed"> | undefined {
  const rows: Row[] = rowsByGroup(parts, ({ columns }) => [...columns]);
  const totals = sumRows(rows);
  if (Number.isNaN(pairedChange(totals))) return undefined;
  return {
    count: parts.reduce((sum, { count }) => sum + count, 0),
    baseline: ratioOf(0, 1)(totals),
    candidate: ratioOf(2, 3)(totals),
    change: bootstrap(rows, [pairedChange], seed)[0] as Estimate,
    p: randomizationTest(rows, rounds, seed),
  };
}
