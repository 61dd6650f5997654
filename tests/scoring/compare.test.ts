import { join } from "node:path";
import { compareResults, scoreSearch, writeReports } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, read } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { numberedSet, seeded } from "../support/vaults.ts";

/** Scores an engine that misses the queries for which `misses(n)` holds. */
const score = (set, misses, options) =>
  scoreSearch({
    ...set,
    system:
      () =>
      ({ query }) =>
        misses(Number(query.slice(1))) ? [] : [query],
    ...options,
  });
const saved = async (result) => {
  const out = scratch();
  await writeReports(result, { out });
  return out;
};
const set = numberedSet(400, (n) => ({ kind: `k${n % 4}`, language: n < 8 ? "ko" : "en" }));
const perfect = await score(set, () => false);

test("a real drop exits 1 and names its losses; the reverse passes", async () => {
  const [before, after] = [await saved(perfect), await saved(await score(set, (n) => n % 10 === 9))];
  const run = cli(["compare", before, join(after, "result.json"), "--out", after]);
  expect(run.status).toBe(1);
  expect(run.stdout).toMatch(/0 wins, 40 losses.*n109\s+n109.md: rank 1 → not found.*ndcg@10 fell by 0.100 overall/s);
  expect(read(after, "junit.xml")).toContain('failures="1"');
  expect(cli(["compare", after, before]).status).toBe(0);
  expect(cli(["compare", before, after, "--max-drop", 0.2]).status).toBe(0);
  expect(cli(["compare", before, after, "--out", before])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("overwrite the baseline"),
  });
});

test.each([
  [["n1"], ["n2"], "n1.md: rank 1 → not found"],
  [["n1", "n0"], ["n0"], "n1.md: rank 1 → not found"],
  [["n0"], ["n0", "n2", "n1"], "n1.md: not found → rank 3"],
])("of two answers, the one that moved from %j to %j is named", async (before, after, detail) => {
  const both = numberedSet(1, () => ({ expected_notes: ["n0.md", "n1.md"] }));
  const notes = scratch({ "n0.md": "A", "n1.md": "B", "n2.md": "C" });
  const returning = (names) => scoreSearch({ ...both, notes, system: () => () => names });
  const comparison = await compareResults(await returning(before), await returning(after));
  expect(JSON.stringify(comparison)).toContain(`"detail":"${detail}"`);
});

test("a drop in one slice fails even where the whole barely moves", async () => {
  const { comparison } = await score(set, (n) => n < 8, { baseline: perfect });
  expect(comparison).toMatchObject({
    regressed: true,
    overall: { regressed: false, p: 2 / 256 },
    reasons: ["ndcg@10 fell by 1.000 for language ko"],
  });
  // No other slice changed in enough notes to be its rival, so its p is only doubled, for the slices' share of alpha.
  expect(comparison.slices.language.ko.p).toBe((2 * 2) / 256);
  expect(compareResults(perfect, await score(set, (n) => n < 6)).verdict).toBe("inconclusive");
});

test("a small set fails by its counts, and says that it is too small to test", async () => {
  const small = numberedSet(10);
  const baseline = await score(small, (n) => n === 0);
  expect(compareResults(baseline, await score(small, (n) => n <= 1)).reasons).toEqual([
    expect.stringContaining("too small to test"),
  ]);
  expect(compareResults(baseline, await score(small, (n) => n === 1)).regressed).toBe(false);
});

test("items are paired by id and content, and results that don't match are refused", async () => {
  const changed = (count) => numberedSet(400, (n) => (n < count ? { expected_notes: ["n399.md"] } : {}));
  expect(compareResults(perfect, await score(changed(30), () => false))).toMatchObject({
    pairs: 370,
    unpaired: { baseline: 30, candidate: 30 },
    regressed: false,
  });
  await expect(score(changed(300), () => false, { baseline: perfect })).rejects.toThrow(/Only 100 of 400/);
  await expect(score(set, () => false, { baseline: perfect, k: 5 })).rejects.toThrow(/--k 10/);
  expect(() => compareResults(perfect, perfect, { metric: "f1" })).toThrow(/--metric takes one of/);
});

test("two equally good noisy engines fail at most about 5% of the time", async () => {
  const noisy = numberedSet(120, (n) => ({
    kind: `k${n % 3}`,
    expected_notes: [`n${n - (n % 2)}.md`],
    query: `n${n - (n % 2)}`,
  }));
  const random = seeded(7);
  const results = [];
  for (let engine = 0; engine < 201; engine++) {
    // A note's queries fail together, as they do when the note is missing from an index.
    const missing = Array.from({ length: 120 }, () => random() < 0.3);
    results.push(await score(noisy, (n) => missing[n] || random() < 0.1));
  }
  const alarms = results.slice(1).filter((result, index) => compareResults(results[index], result).regressed).length;
  expect(alarms).toBeLessThanOrEqual(10);
});

test("in a small set, one lost answer among ranks that move both ways is only a doubt", async () => {
  const small = numberedSet(10);
  const ranking =
    (late, lost) =>
    () =>
    ({ query }) =>
      query === lost ? [] : query === late ? ["n9", query] : [query];
  const baseline = await scoreSearch({ ...small, system: ranking("n0") });
  const { comparison } = await scoreSearch({ ...small, baseline, system: ranking(undefined, "n1") });
  expect(comparison).toMatchObject({ verdict: "inconclusive", wins: 1, losses: 1 });
});

test("a gate that guards nothing gets a warning", async () => {
  const few = numberedSet(3);
  const baseline = await score(few, () => false);
  const codesWith = async (options) => (await scoreSearch({ ...few, ...options })).warnings.map(({ code }) => code);
  expect(await codesWith({ baseline })).toEqual(["default-system"]);
  expect(await codesWith({ baseline, system: "bm25" })).toEqual([]);
  expect(await codesWith({ baseline: await scoreSearch(few), maxDrop: 0.1 })).toEqual([]);
  expect(await codesWith({ config: { gate: { max_drop: 0.1 } } })).toEqual([]);
  const args = ["search", "--dataset", few.dataset, "--notes", few.notes, "--strict", "--quiet"];
  expect(cli([...args, "--fail-on", "inconclusive"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--fail-on: does nothing without --baseline"),
  });
  expect(cli(args).status).toBe(0);
});
