import { compareResults, scoreSearch, writeReports } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, read } from "../support/cli.ts";
import { groupedSet, scoreMissing } from "../support/engines.ts";
import { scratch } from "../support/scratch.ts";
import { datasetOf, numberedSet, seeded } from "../support/vaults.ts";

const against = async (set, misses, options) =>
  compareResults(await scoreMissing(set), await scoreMissing(set, misses), options);

test.each([
  [1, 60],
  [3, 20],
  [5, 12],
  [2, 1],
])("a dead engine regresses with %i notes of %i queries", async (notes, each) => {
  expect(await against(groupedSet(notes, each), () => true)).toMatchObject({ verdict: "regressed", regressed: true });
});

test("half of the queries failing regresses in five notes, although none has vanished", async () => {
  expect(await against(groupedSet(5, 12), (_, n) => n % 2)).toMatchObject({ verdict: "regressed", vanished: [] });
});

test("one note that vanishes regresses and is named, however little the mean moves", async () => {
  const { verdict, vanished, reasons, overall } = await against(groupedSet(200, 3), (note) => note === 17);
  expect([verdict, vanished, reasons]).toEqual(["regressed", ["n17.md"], [expect.stringContaining("n17.md")]]);
  expect(overall.change.mean).toBeCloseTo(-0.005);
});

test("a note that is still found once has not vanished", async () => {
  const comparison = await against(groupedSet(200, 3), (note, n) => note === 17 && n > 0);
  expect(comparison).toMatchObject({ verdict: "passed", vanished: [], losses: 2 });
});

test("a note that vanishes regresses while other queries get better", async () => {
  const set = groupedSet(100, 3);
  const baseline = await scoreMissing(set, (note, n) => note < 8 && n === 0);
  const { comparison } = await scoreMissing(set, (note) => note === 50, { baseline });
  expect(comparison).toMatchObject({ verdict: "regressed", vanished: ["n50.md"], wins: 8 });
});

test("a note that vanishes as another appears is inconclusive", async () => {
  const set = groupedSet(100, 3);
  const baseline = await scoreMissing(set, (note) => note === 1);
  const { comparison } = await scoreMissing(set, (note) => note === 2, { baseline });
  expect(comparison).toMatchObject({ verdict: "inconclusive", doubts: [expect.stringContaining("n2.md")] });
});

test("a lost folder regresses, although each of its notes has one query", async () => {
  const set = groupedSet(300, 1, (note) => `${note < 4 ? "a/lost" : "a"}/n${note}.md`);
  expect(await against(set, (note) => note < 4)).toMatchObject({ verdict: "regressed", vanished: ["a/lost/"] });
});

test("a drop that the data can't confirm is inconclusive, and fails only if asked to", async () => {
  const [set, before, after, out] = [groupedSet(60, 1), scratch(), scratch(), scratch()];
  await writeReports(await scoreMissing(set), { out: before });
  await writeReports(await scoreMissing(set, (note) => note < 4), { out: after });
  const { json } = cli(["compare", before, after, "--json"]);
  expect(json).toMatchObject({ verdict: "inconclusive", regressed: false, detectable_drop: expect.closeTo(0.1) });

  const lenient = cli(["compare", before, after, "--out", out]);
  expect([lenient.status, read(out, "junit.xml").includes("<failure")]).toEqual([0, false]);
  for (const text of [lenient.stdout, ...["summary.md", "report.html", "junit.xml"].map((name) => read(out, name))]) {
    expect(text).toMatch(/Inconclusive: .*can detect is about 0\.100/);
    expect(text).not.toContain("No regression");
  }
  const strict = cli(["compare", before, after, "--fail-on", "inconclusive", "--out", out]);
  expect([strict.status, read(out, "junit.xml").includes("<failure")]).toEqual([1, true]);
  expect(cli(["compare", before, before, "--fail-on", "inconclusive"]).status).toBe(0);
  expect(cli(["compare", before, after, "--fail-on", "passed"]).status).toBe(2);
  // The drop that it names is one that it does confirm.
  expect((await against(set, (note) => note < 6)).verdict).toBe("regressed");
});

test.each([3, 60])("a system that stops abstaining on %i unanswerable queries regresses", async (count) => {
  const set = numberedSet(100 + count, (n) => (n >= 100 ? { answerable: false, expected_notes: [] } : {}));
  const guessing =
    (guess) =>
    () =>
    ({ query }) =>
      Number(query.slice(1)) < 100 ? [query] : guess;
  const baseline = await scoreSearch({ ...set, system: guessing([]) });
  const { comparison } = await scoreSearch({ ...set, baseline, system: guessing(["n0"]) });
  expect(comparison).toMatchObject({
    verdict: "regressed",
    losses: count,
    reasons: [expect.stringContaining("abstention_recall")],
  });
});

test("a loss in one kind fails beside a larger gain, and the gain is mentioned", async () => {
  const { notes } = numberedSet(100);
  const recordOf = (n) => ({
    id: `q${n}`,
    query: `n${n}`,
    expected_notes: [`n${n}.md`],
    kind: n < 20 ? "typo" : "title",
  });
  const set = { notes, dataset: datasetOf(Array.from({ length: 100 }, (_, n) => recordOf(n))) };
  const rankingSecond = (isLate) => () => (request) =>
    isLate(Number(request.query.slice(1))) ? ["other", request.query] : [request.query];
  const baseline = await scoreSearch({ ...set, system: rankingSecond((n) => n >= 20) });
  const { comparison } = await scoreSearch({ ...set, baseline, system: rankingSecond((n) => n < 20) });
  expect(comparison).toMatchObject({ verdict: "regressed", notices: [expect.stringContaining("rose by 0.221")] });
});

test("an interval leaves out 0 exactly when the p-value is within alpha", async () => {
  const random = seeded(3);
  const outcomes = new Set();
  for (const [notes, each] of [
    [5, 6],
    [7, 3],
    [12, 1],
    [40, 2],
  ]) {
    const set = groupedSet(notes, each, (note) => `f${note % 2}/n${note}.md`);
    const baseline = await scoreMissing(set, () => random() < 0.1);
    for (let trial = 0; trial < 20; trial++) {
      const candidate = await scoreMissing(set, () => random() < trial / 25);
      const { overall, slices, alpha } = compareResults(baseline, candidate, { alpha: trial % 2 ? 0.05 : 0.1 });
      for (const { change, p } of [overall, ...Object.values(slices.folder)]) {
        expect(change.high < 0 || change.low > 0).toBe(p <= alpha);
        outcomes.add(p <= alpha);
      }
    }
  }
  expect(outcomes.size).toBe(2);
});
