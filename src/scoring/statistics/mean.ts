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
  const groups = shares.filter(([, weight]) => weight > 0);
  const mean = sumOf(groups, ([sum]) => sum) / sumOf(groups, ([, weight]) => weight);
  const shortfalls = groups.map(([sum, weight]): Share => [weight - sum, weight]);
  return {
    mean,
    low: Math.min(mean, lowerBound(groups, alpha / 2)),
    high: Math.max(mean, 1 - lowerBound(shortfalls, alpha / 2)),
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
function lowerBound(groups: readonly Share[], tail: number): number {
  // The added group is as large as the one that an average item is in.
  const addedWeight = sumOf(groups, ([, weight]) => weight * weight) / sumOf(groups, ([, weight]) => weight);
  const all: readonly Share[] = [...groups, [0, addedWeight]];
  const totalWeight = sumOf(all, ([, weight]) => weight);
  const mean = sumOf(all, ([sum]) => sum) / totalWeight;
  const spread = sumOf(all, ([sum, weight]) => ((sum - mean * weight) / totalWeight) ** 2);
  const variance = (spread * all.length) / (all.length + 1);
  const size = (mean * (1 - mean)) / variance - 1;
  return mean > 0 && size > 0 ? jStat.beta.inv(tail, mean * size, (1 - mean) * size) : 0;
}

export function sumOf<T>(values: Iterable<T>, termOf: (value: T) => number): number {
  let sum = 0;
  for (const value of values) sum += termOf(value);
  return sum;
}
