import jStat from "jstat";
import type { Estimate } from "../result.ts";

/**
 * A mean between 0 and 1 from each group's share in it, with an interval that misses the truth with chance `alpha`.
 *
 * A few notes that all did well say little about the notes that weren't asked for, however small their spread. So the
 * lower bound is worked out as if there were one more group that scored 0, and the upper as if one more had scored 1.
 * Where each group is one hit or miss, this is exactly the Clopper–Pearson interval.
 *
 * A row is one group, and has the two numbers of its share at `column`.
 */
export function estimateMean(rows: readonly (readonly number[])[], alpha: number, column = 0): Estimate {
  const weighed = rows.filter((row) => (row[column + 1] as number) > 0);
  // Typed arrays, since this runs for every metric of every slice.
  const [sums, weights] = [new Float64Array(weighed.length), new Float64Array(weighed.length)];
  const shortfalls = new Float64Array(weighed.length);
  weighed.forEach((row, group) => {
    sums[group] = row[column] as number;
    weights[group] = row[column + 1] as number;
    shortfalls[group] = (row[column + 1] as number) - (row[column] as number);
  });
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
function lowerBound(sums: Float64Array, weights: Float64Array, tail: number): number {
  const weight = total(weights);
  // The added group is as large as the one that an average item is in.
  const addedWeight = total(weights, (one) => one * one) / weight;
  const totalWeight = weight + addedWeight;
  const mean = total(sums) / totalWeight;
  const spreadOf = (sum: number, ownWeight: number): number => ((sum - mean * ownWeight) / totalWeight) ** 2;
  const spread = total(sums, (sum, group) => spreadOf(sum, weights[group] as number));
  const groups = sums.length + 1;
  const variance = ((spread + spreadOf(0, addedWeight)) * groups) / (groups + 1);
  const size = (mean * (1 - mean)) / variance - 1;
  return mean > 0 && size > 0 ? jStat.beta.inv(tail, mean * size, (1 - mean) * size) : 0;
}

function total(values: Float64Array, termOf = (value: number, _at: number): number => value): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += termOf(values[at] as number, at);
  return sum;
}

export function sumOf<T>(values: Iterable<T>, termOf: (value: T) => number): number {
  let sum = 0;
  for (const value of values) sum += termOf(value);
  return sum;
}
