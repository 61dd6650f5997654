import { scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { groupedSet, scoreMissing } from "../support/engines.ts";
import { numberedSet, seeded } from "../support/vaults.ts";

// The expected values are those of SciPy and statsmodels for the same data.

/** An engine that puts the answer to query `n` at `rankOf(n)`, or nowhere if that is 0. */
const ranking =
  (rankOf) =>
  () =>
  ({ query }) => {
    const n = Number(query.slice(1));
    return rankOf(n) === 0 ? [] : [...Array.from({ length: rankOf(n) - 1 }, (_, i) => `n${(n + i + 1) % 48}`), query];
  };

test("an interval is scipy.stats.bootstrap's at 95%, and not its 0.4330 to 0.4807 at 90%", async () => {
  const { mrr } = (await scoreSearch({ ...numberedSet(400), system: ranking((n) => (n % 5) + 1) })).metrics;
  expect(Math.abs(mrr.low - 0.4286)).toBeLessThan(0.002);
  expect(Math.abs(mrr.high - 0.4854)).toBeLessThan(0.002);
});

test("a slice's p is scipy.stats.permutation_test's, after statsmodels' Holm correction", async () => {
  const set = numberedSet(48, (n) => ({ kind: `k${Math.floor(n / 12)}` }));
  const moves = ["LLLLLLLLLLLG", "LLLLLLLLLG--", "LLLLLLLLG---", "LLLLLGGGG---"].join("");
  const baseline = await scoreSearch({ ...set, system: ranking((n) => Number(moves[n] !== "G")) });
  const { comparison } = await scoreSearch({ ...set, baseline, system: ranking((n) => Number(moves[n] !== "L")) });
  // The slices have half of alpha to spend, so each p is twice Holm's.
  const holm = [0.025390625, 0.064453125, 0.078125, 1];
  expect(Object.values(comparison.slices.kind).map(({ p }) => p)).toEqual(holm.map((p) => Math.min(1, 2 * p)));
});

test("three hits of three give scipy's exact binomial interval, not 1 to 1", async () => {
  const { metrics } = await scoreMissing(groupedSet(3, 1));
  expect(metrics["hit@1"]).toEqual({ mean: 1, low: expect.closeTo(0.2924, 4), high: 1 });
});

test.each([
  [5, 0.5],
  [5, 0.9],
  [9, 0.8],
  [39, 0.95],
])("with %i notes, intervals hold a true mean of %f at least 92 times in 100", async (notes, truth) => {
  const [set, random, rounds] = [groupedSet(notes, 3), seeded(notes), 100];
  let held = 0;
  for (let round = 0; round < rounds; round++) {
    // Most notes are easy and a few are hard, and on average a share `truth` of their queries succeed.
    const chances = Array.from({ length: notes }, () => random() ** (1 / truth - 1));
    const { low, high } = (await scoreMissing(set, (note) => random() >= chances[note])).metrics["hit@1"];
    if (low <= truth && truth <= high) held++;
  }
  expect(held / rounds).toBeGreaterThanOrEqual(0.92);
});
