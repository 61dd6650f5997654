import { seededRandom, toIndex } from "../io/random.ts";
import type { Estimate } from "./result.ts";

const RESAMPLES = 1000;
const CONFIDENCE_TAIL = 0.025;
/** Up to this many groups, every way to swap them is tried. */
const MAX_EXACT_GROUPS = 14;
const TOLERANCE = 1e-12;

/** The sums of one group (a note or file), column by column. Groups are what is resampled, as their items go together. */
export type Row = readonly number[];

/** A figure computed from the columns' totals; `NaN` where it isn't defined. */
export type Statistic = (totals: ArrayLike<number>) => number;

export function ratioOf(numerator: number, denominator: number): Statistic {
  return (totals) => (totals[numerator] as number) / (totals[denominator] as number);
}

export function sumRows(rows: readonly Row[]): Float64Array {
  const totals = new Float64Array(rows[0]?.length ?? 0);
  for (const row of rows) addRow(totals, row, 1);
  return totals;
}

function addRow(totals: Float64Array, row: Row, times: number): void {
  for (let column = 0; column < totals.length; column++) (totals[column] as number) += times * (row[column] as number);
}

/** Each statistic with its percentile bootstrap interval. */
export function bootstrap(rows: readonly Row[], statistics: readonly Statistic[], seed: number): Estimate[] {
  // Most groups have one of a few outcomes. Counting draws per outcome saves adding up the same row again and again.
  const outcomeOfKey = new Map<string, number>();
  const outcomes: Row[] = [];
  const outcomeOfGroup = Int32Array.from(rows, (row) => {
    const key = row.join();
    if (!outcomeOfKey.has(key)) outcomeOfKey.set(key, outcomes.push(row) - 1);
    return outcomeOfKey.get(key) as number;
  });
  const random = seededRandom(`bootstrap|${seed}`);
  const size = rows.length;
  const draws = new Int32Array(outcomes.length);
  const samples = statistics.map(() => new Float64Array(RESAMPLES));
  const observed = sumRows(rows);
  const totals = new Float64Array(observed.length);
  for (let round = 0; round < RESAMPLES; round++) {
    draws.fill(0);
    totals.fill(0);
    // One strong number a round seeds a xorshift, which is far cheaper for the millions of draws.
    for (let i = 0, state = random() | 1; i < size; i++) {
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
      (draws[outcomeOfGroup[toIndex(state >>> 0, size)] as number] as number)++;
    }
    for (let i = 0; i < outcomes.length; i++)
      if (draws[i] !== 0) addRow(totals, outcomes[i] as Row, draws[i] as number);
    for (const [i, statistic] of statistics.entries()) (samples[i] as Float64Array)[round] = statistic(totals);
  }
  return statistics.map((statistic, i) => {
    const mean = statistic(observed);
    const sorted = (samples[i] as Float64Array).filter((value) => !Number.isNaN(value)).sort();
    const at = (share: number): number => percentile(sorted, share) ?? mean;
    return { mean, low: Math.min(mean, at(CONFIDENCE_TAIL)), high: Math.max(mean, at(1 - CONFIDENCE_TAIL)) };
  });
}

/** By the nearest rank. */
export function percentile(sorted: ArrayLike<number>, share: number): number | undefined {
  return sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)];
}

/** For rows of `[baseline sum, baseline weight, candidate sum, candidate weight]`. */
export const pairedChange: Statistic = (totals) => ratioOf(2, 3)(totals) - ratioOf(0, 1)(totals);

/** How likely a change this large is, in either direction, if it makes no difference which system a group came from. */
export function randomizationTest(rows: readonly Row[], rounds: number, seed: number): number {
  const [baseSum = 0, baseWeight = 0, sum = 0, weight = 0] = sumRows(rows);
  const differing = rows.filter((row) => row[0] !== row[2] || row[1] !== row[3]);
  const sumShifts = Float64Array.from(differing, (row) => (row[2] as number) - (row[0] as number));
  const weightShifts = Float64Array.from(differing, (row) => (row[3] as number) - (row[1] as number));
  const observed = Math.abs(sum / weight - baseSum / baseWeight);
  const isExact = differing.length <= MAX_EXACT_GROUPS;
  const total = isExact ? 2 ** differing.length : rounds;
  const random = seededRandom(`randomization|${seed}`);
  let asLarge = 0;
  for (let round = 0; round < total; round++) {
    let [movedSum, movedWeight, swaps] = [0, 0, 0];
    for (let i = 0; i < differing.length; i++, swaps >>>= 1) {
      if (i % 32 === 0) swaps = isExact ? round : random();
      movedSum += (swaps & 1) * (sumShifts[i] as number);
      movedWeight += (swaps & 1) * (weightShifts[i] as number);
    }
    const change = (sum - movedSum) / (weight - movedWeight) - (baseSum + movedSum) / (baseWeight + movedWeight);
    if (!(Math.abs(change) < observed - TOLERANCE)) asLarge++;
  }
  return isExact ? asLarge / total : (asLarge + 1) / (total + 1);
}

/** Holm's correction: with many slices, one would otherwise look worse by chance. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted: number[] = [];
  let highest = 0;
  for (const [rank, [index, p]] of [...pValues.entries()].sort(([, a], [, b]) => a - b).entries()) {
    highest = Math.max(highest, Math.min(1, p * (pValues.length - rank)));
    adjusted[index] = highest;
  }
  return adjusted;
}
