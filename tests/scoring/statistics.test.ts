import { scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { numberedSet } from "../support/vaults.ts";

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
