// Measures and tests the change in a metric, overall and by slice.
import { groupBy, Tally } from "../../io/collections.ts";
import { FOLDER_DIMENSION, type Observation, type ObservedItem, type Pair, type Slice } from "../../tasks/results.ts";
import { rowsByGroup, SliceTable } from "../grouping.ts";
import type { Change } from "../result.ts";
import { correctionsFor } from "../statistics/many-tests.ts";
import { sumOf } from "../statistics/mean.ts";
import { estimateChange, type PairedRow, type PairedTest, testPaired } from "../statistics/paired.ts";

/**
 * Each test is a chance to fail a good system, and together they should do so no more often than `alpha`. The overall
 * test is two-sided and only a drop fails, so it uses half of that. The others share the rest: their p is multiplied
 * by these. Crowded dimensions are corrected apart, so that hundreds of folders can't drown a drop in one kind.
 */
export const CORRECTION = { slices: 2, crowdedSlices: 5, guards: 2 } as const;
/** A dimension with more slices is crowded. */
const MAX_UNCROWDED = 12;
/** Keeps a drop of exactly the limit from failing on rounding. */
const TOLERANCE = 1e-9;

export interface Gate {
  metric: string;
  maxDrop: number;
  alpha: number;
}

/** A change, and the test that it came from. */
export interface TestedChange {
  figures: Change;
  test: PairedTest;
  /** What its p was multiplied by. */
  correction: number;
  /** How many of its items scored lower, and higher. */
  items: { fell: number; rose: number };
}

export interface SliceChange extends TestedChange {
  dimension: string;
  value: string;
  /** It holds every item, so its change is the overall one. */
  isWhole: boolean;
}

interface PairedPart {
  groups: readonly string[];
  count: number;
  row: PairedRow;
}

export function exceedsLimit({ change }: { change: { mean: number } }, { maxDrop }: Gate): boolean {
  return -change.mean > maxDrop + TOLERANCE;
}

export function describeFall(metric: string, { baseline, candidate }: Pair<number>): string {
  return `${metric} fell from ${baseline.toFixed(3)} to ${candidate.toFixed(3)}`;
}

/** `undefined` if no pair has the metric. */
export function measureOverall(
  pairs: readonly Pair<ObservedItem>[],
  gate: Gate,
  correction = 1,
): TestedChange | undefined {
  const parts = pairs.map(({ baseline, candidate }) => pairUp(baseline, candidate, gate)).filter((part) => !!part);
  const test = testParts(parts);
  return test && judge(parts, test, gate, correction);
}

export function measureSlices(pairs: readonly Pair<ObservedItem>[], overall: TestedChange, gate: Gate): SliceChange[] {
  const cells = gatherSlices(pairs, gate).flatMap((cell) => {
    const test = testParts(cell.members);
    if (!test) return [];
    const { count, baseline, candidate } = overall.figures;
    const isWhole = countParts(cell.members) === count && test.baseline === baseline && test.candidate === candidate;
    return [{ ...cell, test, isWhole }];
  });

  const sizes = new Tally();
  for (const { dimension } of cells) sizes.add(dimension);
  const shareOf = ({ dimension }: { dimension: string }): number =>
    dimension === FOLDER_DIMENSION || sizes.count(dimension) > MAX_UNCROWDED
      ? CORRECTION.crowdedSlices
      : CORRECTION.slices;
  const corrections = new Map<object, number>();
  const tested = cells.filter(({ isWhole }) => !isWhole);
  for (const [share, family] of groupBy(tested, shareOf)) {
    const factors = correctionsFor(family.map(({ test }) => test));
    for (const [index, cell] of family.entries()) corrections.set(cell, share * (factors[index] as number));
  }

  return cells.map((cell) => {
    const { dimension, value, members, test, isWhole } = cell;
    const change = isWhole ? overall : judge(members, test, gate, corrections.get(cell) as number);
    return { dimension, value, isWhole, ...change };
  });
}

function gatherSlices(pairs: readonly Pair<ObservedItem>[], gate: Gate): ReturnType<SliceTable<PairedPart>["entries"]> {
  const table = new SliceTable<PairedPart>();
  const add = ({ dimension, value }: Slice, part: PairedPart | undefined): void =>
    part && table.add(dimension, value, part);
  for (const { baseline, candidate } of pairs) {
    const whole = pairUp(baseline, candidate, gate);
    // Tags may have been edited between the runs, so the candidate decides which slices a whole item is in.
    for (const slice of candidate.slices) {
      add(slice, slice.part ? pairUp(findPart(baseline, slice), slice.part, gate) : whole);
    }
    // A part, such as the entities of one type, may be in one run only.
    for (const slice of baseline.slices) {
      if (slice.part && !findPart(candidate, slice)) add(slice, pairUp(slice.part, undefined, gate));
    }
  }
  return table.entries();
}

function findPart({ slices }: ObservedItem, { dimension, value }: Slice): Observation | undefined {
  return slices.find((slice) => slice.dimension === dimension && slice.value === value)?.part;
}

/** `undefined` where the metric applies in neither run. */
function pairUp(
  before: Observation | undefined,
  after: Observation | undefined,
  { metric }: Gate,
): PairedPart | undefined {
  const old = before?.measure(metric);
  const now = after?.measure(metric);
  if (!old && !now) return undefined;
  const { groups, count } = (before ?? after) as Observation;
  return { groups, count, row: [old?.[0] ?? 0, old?.[1] ?? 0, now?.[0] ?? 0, now?.[1] ?? 0] };
}

function testParts(parts: readonly PairedPart[]): PairedTest | undefined {
  return testPaired(rowsByGroup(parts, ({ row }) => row));
}

function countParts(parts: readonly PairedPart[]): number {
  return sumOf(parts, ({ count }) => count);
}

function judge(parts: readonly PairedPart[], test: PairedTest, gate: Gate, correction: number): TestedChange {
  const { change, p } = estimateChange(test, gate.alpha, correction);
  const regressed = exceedsLimit({ change }, gate) && p <= gate.alpha;
  const { baseline, candidate } = test;
  const steps = parts.map(({ row }) => row[2] / row[3] - row[0] / row[1]);
  const items = { fell: sumOf(steps, (step) => Number(step < 0)), rose: sumOf(steps, (step) => Number(step > 0)) };
  return { figures: { count: countParts(parts), baseline, candidate, change, p, regressed }, test, correction, items };
}
