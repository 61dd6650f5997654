// Two systems on the same items: whether one is better, by how much, and how small a difference the items can show.
import jStat from "jstat";
import type { Share } from "../../metrics/metric.ts";
import type { Estimate } from "../result.ts";
import type { Test } from "./many-tests.ts";
import { estimateMean, sumOf, widestOf } from "./mean.ts";
import { lowestP, signFlipP } from "./sign-flip.ts";

/** A difference below this is rounding. */
const TOLERANCE = 1e-13;
const POWER = 0.8;

/** One group's shares in the two systems' means. */
export type PairedRow = readonly [baselineSum: number, baselineWeight: number, sum: number, weight: number];

export interface PairedTest extends Test {
  baseline: number;
  candidate: number;
  /** How many groups there are, in the grouping that decided `p`. */
  groups: number;
  /** What each of them that changed adds to the change in the mean. */
  differences: number[];
  groupings: readonly (readonly PairedRow[])[];
}

/**
 * Tests the change in a mean. Each grouping holds the same items, added up in one of the ways in which they go
 * together; the one that shows the least decides. `undefined` if either system has no mean.
 */
export function testPaired(groupings: readonly (readonly PairedRow[])[]): PairedTest | undefined {
  const [baseSum, baseWeight, sum, weight] = addUp(groupings[0] ?? []);
  if (baseWeight === 0 || weight === 0) return undefined;
  // Weights can differ between the systems, so a group is weighed by how far it is above the mean of both.
  const pooled = (baseSum + sum) / (baseWeight + weight);
  const scale = (baseWeight + weight) / (2 * baseWeight * weight);
  const tests = groupings.map((rows) => {
    const differences = rows
      .map((row) => (row[2] - row[0] - pooled * (row[3] - row[1])) * scale)
      .filter((difference) => Math.abs(difference) > TOLERANCE);
    return { p: signFlipP(differences), lowestP: lowestP(differences.length), groups: rows.length, differences };
  });
  const weakest = tests.sort((a, b) => b.p - a.p || a.groups - b.groups)[0] as (typeof tests)[number];
  return { ...weakest, baseline: baseSum / baseWeight, candidate: sum / weight, groupings };
}

/**
 * The change with its interval and its p, both corrected by a factor from `correctionsFor`. The interval leaves out 0
 * exactly when the p is within `alpha`.
 */
export function estimateChange(test: PairedTest, alpha: number, correction = 1): { change: Estimate; p: number } {
  const mean = test.candidate - test.baseline;
  const p = Math.min(1, test.p * correction);
  const { low, high } = widestOf(test.groupings.map((rows) => boundChange(rows, alpha / correction)));
  const [near, far] = mean < 0 ? [high, low] : [low, high];
  const leavesOutZero = near * mean > 0;

  // Whether the change may be 0 is the test's to say, since it is exact. The bound nearer to 0 gives way to it.
  let bound = near;
  if (p > alpha && leavesOutZero) bound = 0;
  if (p <= alpha && !leavesOutZero && test.p < 1) {
    const deviations = (twoSided: number): number => jStat.normal.inv(twoSided / 2, 0, 1);
    bound = mean * Math.max(0, 1 - deviations(alpha / correction) / deviations(test.p));
  }
  return { change: { mean, low: Math.min(far, bound, mean), high: Math.max(far, bound, mean) }, p };
}

/** A change lies between -1 and 1, so half of it plus a half is a mean like any other. */
function boundChange(rows: readonly PairedRow[], alpha: number): Estimate {
  const [baseSum, baseWeight, sum, weight] = addUp(rows);
  const [baseline, candidate] = [baseSum / baseWeight, sum / weight];
  const shares = rows.map((row): Share => {
    const size = (row[1] / baseWeight + row[3] / weight) / 2;
    const deviation = (row[2] - candidate * row[3]) / weight - (row[0] - baseline * row[1]) / baseWeight;
    return [(size * (1 + candidate - baseline) + deviation) / 2, size];
  });
  const { mean, low, high } = estimateMean(shares, alpha);
  return { mean: 2 * mean - 1, low: 2 * low - 1, high: 2 * high - 1 };
}

/**
 * The smallest drop that the test would confirm, if more groups fell as far as those that changed did, or to 0 if none
 * did. `undefined` if there are too few groups to confirm any.
 */
export function detectableDrop({ differences, groups, baseline }: PairedTest, alpha: number): number | undefined {
  if (lowestP(groups) > alpha || baseline === 0) return undefined;
  const step =
    differences.length > 0
      ? Math.sqrt(sumOf(differences, (value) => value * value) / differences.length)
      : baseline / groups;
  const change = sumOf(differences, (value) => value);
  const dropWith = (more: number): number => more * step - change;
  const isEnough = (more: number): boolean =>
    dropWith(more) >= baseline ||
    (dropWith(more) > 0 && signFlipP(differences.concat(Array(more).fill(-step))) <= alpha);

  let [tooFew, enough] = [-1, 0];
  while (!isEnough(enough)) [tooFew, enough] = [enough, 2 * enough + 1];
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (isEnough(middle)) enough = middle;
    else tooFew = middle;
  }
  return Math.min(baseline, dropWith(enough));
}

/**
 * How many times as many groups it would take to confirm a change like this one, four times in five. `undefined` if
 * there is no change.
 */
export function growthToConfirm({ differences }: PairedTest, alpha: number): number | undefined {
  const change = Math.abs(sumOf(differences, (value) => value));
  if (change <= TOLERANCE) return undefined;
  // The change, counted in its own standard deviations, grows with the square root of the number of groups.
  const reached = change / Math.sqrt(sumOf(differences, (value) => value * value));
  const needed = jStat.normal.inv(1 - alpha / 2, 0, 1) + jStat.normal.inv(POWER, 0, 1);
  return (needed / reached) ** 2;
}

function addUp(rows: readonly PairedRow[]): PairedRow {
  const total = (column: 0 | 1 | 2 | 3): number => sumOf(rows, (row) => row[column]);
  return [total(0), total(1), total(2), total(3)];
}
