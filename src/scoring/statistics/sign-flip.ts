import jStat from "jstat";
import { sumOf } from "./mean.ts";

/** Up to this many differences, every way to flip them is counted. The sum of more is as good as normal. */
const MAX_COUNTED = 100;
/** Sizes are counted in so many steps of the largest. Halves, thirds and so on up to eighths fall on a step. */
const STEPS = 840;
/** The normal distribution is not worked out more finely than this. */
const SMALLEST_NORMAL_P = 1e-15;

/**
 * The two-sided p-value of a paired randomization test: how likely a sum this far from 0 is, if each difference could
 * as well have had the other sign. None may be 0. Where all are of one size, it is the sign test.
 */
export function signFlipP(differences: readonly number[]): number {
  return Math.min(1, 2 * (differences.length > MAX_COUNTED ? normalTail(differences) : countedTail(differences)));
}

/** The same for so many losses and wins of one size. */
export function signTestP(losses: number, wins: number): number {
  return signFlipP(Array.from({ length: losses + wins }, (_, index) => (index < losses ? -1 : 1)));
}

/** The lowest p that so many differences can give, which they do when all have one sign. */
export function lowestP(count: number): number {
  return Math.min(1, 2 ** (1 - count));
}

function countedTail(differences: readonly number[]): number {
  const largest = Math.max(...differences.map(Math.abs));
  const stepsOf = (difference: number): number => Math.max(1, Math.round((Math.abs(difference) / largest) * STEPS));
  const [down, up] = [differences.filter((value) => value < 0), differences.filter((value) => value > 0)];
  const lighterSide = Math.min(sumOf(down, stepsOf), sumOf(up, stepsOf));
  // `ways[total]` is the number of ways to put differences on one side so that they add up to `total`.
  const ways = new Float64Array(lighterSide + 1);
  ways[0] = 1;
  for (const steps of differences.map(stepsOf)) {
    for (let total = lighterSide; total >= steps; total--) (ways[total] as number) += ways[total - steps] as number;
  }
  return ways.reduce((sum, count) => sum + count) / 2 ** differences.length;
}

function normalTail(differences: readonly number[]): number {
  // Sums come in steps, and the curve doesn't: taking off the smallest difference corrects for that.
  const smallest = differences.reduce((least, value) => Math.min(least, Math.abs(value)), Infinity);
  const distance = Math.abs(sumOf(differences, (value) => value)) - smallest;
  const deviation = Math.sqrt(sumOf(differences, (value) => value * value));
  return Math.max(SMALLEST_NORMAL_P, jStat.normal.cdf(-distance, 0, deviation));
}
