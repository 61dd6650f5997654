import { scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { EXAMPLE_VAULT } from "../support/cli.ts";
import { numberedSet, queriesOf } from "../support/vaults.ts";

const idsOf = ({ items }) => items.map(({ id }) => id);

test("a sample holds each kind in its share of the dataset, whatever the seed", async () => {
  const made = await queriesOf(EXAMPLE_VAULT, { kinds: "all" });
  const whole = await scoreSearch(made);
  for (const seed of [1, 2, 42]) {
    const { slices, items } = await scoreSearch({ ...made, sample: 50, seed });
    expect(items).toHaveLength(50);
    for (const [kind, { count }] of Object.entries(whole.slices.kind)) {
      expect(Math.abs(slices.kind[kind].count - (50 * count) / whole.items.length)).toBeLessThan(1.5);
    }
  }
});

test("a sample is the same each time, and doesn't favour low ids", async () => {
  const set = numberedSet(200, (n) => ({ id: String(1000 + n) }));
  const ids = idsOf(await scoreSearch({ ...set, sample: 60 }));
  expect(idsOf(await scoreSearch({ ...set, sample: 60 }))).toEqual(ids);
  expect(Math.abs(ids.filter((id) => id < "1100").length - 30)).toBeLessThan(10);
});

test("beside a baseline, a sample takes the baseline's items, however they were drawn", async () => {
  const set = numberedSet(200);
  const whole = await scoreSearch(set);
  const baseline = { ...whole, items: whole.items.slice(0, 20) };
  const result = await scoreSearch({ ...set, sample: 20, baseline });
  expect(idsOf(result)).toEqual(idsOf(baseline));
  expect(result.comparison).toMatchObject({ pairs: 20, verdict: "passed" });
});
