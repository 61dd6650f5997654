import jStat from "jstat";
import type { Share } from "../../metrics/metric.ts";
import type { Estimate } from "../result.ts";

/**
 * A mean between 0 and 1 from each group's share in it, with an interval that misses the truth with chance `alpha`.
 *
 * A few notes that all did well say little about the notes that weren't asked for, however small their spread. So the
 * lower bound is worked out as if there were one more group that scored 0, and the upper as if one more had scored 1.
 * Where each group is one hit or miss, this is exactly the Clopper–Pearson interval.
 */
export function estimateMean(shares: readonly Share[], alpha: number): Estimate {
  // Columns, since this runs for every metric of every slice.
  const [sums, shortfalls, weights]: [number[], number[], number[]] = [[], [], []];
  for (const share of shares) {
    if (share[1] <= 0) continue;
    sums.push(share[0]);
    shortfalls.push(share[1] - share[0]);
    weights.push(share[1]);
  }
  const mean = total(sums) / total(weights);
  return {
    mean,
    low: Math.min(mean, lowerBound(sums, weights, alpha / 2)),
    high: Math.max(mean, 1 - lowerBound(shortfalls, weights, alpha / 2)),
  };
}

/** The smallest interval that holds all of these, which are of one mean. */
export function widestOf(estimates: readonly Estimate[]): Estimate {
  return estimates.reduce((widest, { low, high }) => ({
    mean: widest.mean,
    low: Math.min(widest.low, low),
    high: Math.max(widest.high, high),
  }));
}

/** A quantile of the beta distribution that has the mean and variance of these groups with a failed one added. */
function lowerBound(sums: readonly number[], weights: readonly number[], tail: number): number {
  const weight = total(weights);
  // The added group is as large as the one that an average item is in.
  const addedWeight = weights.reduce((squares, one) => squares + one * one, 0) / weight;
  const totalWeight = weight + addedWeight;
  const mean = total(sums) / totalWeight;
  const spreadOf = (sum: number, ownWeight: number): number => ((sum - mean * ownWeight) / totalWeight) ** 2;
  const spread = sums.reduce((soFar, sum, group) => soFar + spreadOf(sum, weights[group] as number), 0);
  const groups = sums.length + 1;
  const variance = ((spread + spreadOf(0, addedWeight)) * groups) / (groups + 1);
  const size = (mean * (1 - mean)) / variance - 1;
  return mean > 0 && size > 0 ? jStat.beta.inv(tail, mean * size, (1 - mean) * size) : 0;
}

function total(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

export function sumOf<T>(values: Iterable<T>, termOf: (value: T) => number): number {
  let sum = 0;
  for (const value of values) sum += termOf(value);
  return sum;
}
