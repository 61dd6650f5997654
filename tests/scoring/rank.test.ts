import { join } from "node:path";
import { rankResults, rankSystems, scoreSearch, writeRanking, writeReports } from "gigamind-eval";
import { expect, test } from "vitest";
import { ROOT, read, readRecords } from "../support/cli.ts";
import { groupedSet, rankMissing, scoreMissing } from "../support/engines.ts";
import { scratch } from "../support/scratch.ts";
import { datasetOf, linksOf, seeded } from "../support/vaults.ts";

const firstNotes = (count) => (note) => note < count;
const summaryOf = ({ ranking }) => ranking.map(({ system, mean, tied_with_best }) => [system, mean, tied_with_best]);
const namesIn = ({ ranking }) => ranking.map(({ system }) => system);
const scoreAs = async (system, ...args) => ({ ...(await scoreMissing(...args)), system });

test("the best comes first, and only what the queries can't tell from it is tied", async () => {
  const ranked = await rankMissing(groupedSet(100, 1), {
    poor: firstNotes(40),
    near: firstNotes(12),
    top: firstNotes(10),
  });
  expect(summaryOf(ranked)).toEqual([
    ["top", 0.9, true],
    ["near", 0.88, true],
    ["poor", 0.6, false],
  ]);
  const { low, high, difference, p, latency_ms } = ranked.ranking[2];
  expect([low, high, difference.mean].map((value) => value.toFixed(3))).toEqual(["0.497", "0.697", "-0.300"]);
  expect([difference.high < 0, p < 0.001, latency_ms.p50 >= 0]).toEqual([true, true, true]);
});

test("the test is paired: a small gap is clear where every difference goes one way", async () => {
  const set = groupedSet(200, 1);
  const ranked = await rankMissing(set, { a: firstNotes(100), b: firstNotes(108) });
  expect(ranked.ranking[1]).toMatchObject({ tied_with_best: false, p: 2 / 2 ** 8 });
  expect(ranked.ranking[1].high).toBeGreaterThan(ranked.ranking[0].mean);
  expect(ranked.to_separate).toBe(null);
});

test("among eight equally good systems, one is seldom called worse", async () => {
  const set = groupedSet(80, 1);
  const random = seeded(1);
  const results = [];
  for (let n = 0; n < 24; n++) results.push(await scoreAs(`s${n}`, set, () => random() < 0.3));
  const draw = () =>
    results
      .map((result) => [random(), result])
      .sort(([a], [b]) => a - b)
      .slice(0, 8)
      .map(([, result]) => result);
  const rounds = Array.from({ length: 40 }, () => rankResults(draw()));
  expect(rounds.filter(({ ranking }) => ranking.some((each) => !each.tied_with_best)).length).toBeLessThanOrEqual(2);
});

test("a dead engine is not tied with a sound one, however few notes there are", async () => {
  const ranked = await rankMissing(groupedSet(4, 15), { dead: () => true, sound: () => false });
  expect(summaryOf(ranked)).toEqual([
    ["sound", 1, true],
    ["dead", 0, false],
  ]);
});

test("natural queries decide where there are any, and lookup queries only otherwise", async () => {
  const kinds = ["title", "heading", "sentence"];
  const systems = { matcher: (_, n) => n === 2, reader: (_, n) => n < 2 };
  const mixed = await rankMissing(groupedSet(20, 3, undefined, kinds), systems);
  expect([mixed.basis, mixed.count, mixed.agreement, namesIn(mixed)]).toEqual([
    "natural",
    20,
    null,
    ["reader", "matcher"],
  ]);
  expect(namesIn(mixed.orders.lookup)).toEqual(["matcher", "reader"]);
  expect(mixed.slices.kind.title).toEqual({ count: 20, means: { matcher: 1, reader: 0 } });

  const lookup = await rankMissing(groupedSet(20, 2, undefined, kinds), systems);
  expect([lookup.basis, lookup.count, namesIn(lookup)]).toEqual(["lookup", 40, ["matcher", "reader"]]);
});

test("an unanswerable question is no basis for a ranking by nDCG", async () => {
  const set = groupedSet(10, 1, undefined, ["title"]);
  const unanswerable = { id: "u", query: "0.1", expected_notes: [], answerable: false };
  const dataset = [set.dataset, datasetOf([unanswerable])];
  const ranked = await rankMissing({ ...set, dataset }, { a: firstNotes(1), b: firstNotes(2) });
  expect([ranked.basis, ranked.count]).toEqual(["lookup", 10]);
});

const BOTH_SORTS = ["imported", "sentence"];
/** So many notes are missed for people's questions, and so many for sentences. */
const missing =
  (...counts) =>
  (note, n) =>
    note < counts[n];

test("people's questions and generated ones each give an order, with how far they agree", async () => {
  const systems = { a: missing(0, 30), b: missing(20, 0), c: missing(40, 40), d: missing(41, 50) };
  const { orders, agreement } = await rankMissing(groupedSet(60, 2, undefined, BOTH_SORTS), systems);
  expect([namesIn(orders.people), namesIn(orders.generated)]).toEqual([
    ["a", "b", "c", "d"],
    ["b", "a", "c", "d"],
  ]);
  expect(agreement).toEqual({
    share: 5 / 6,
    pairs: 6,
    agreeing: 5,
    clear_pairs: 5,
    clear_agreeing: 4,
    reversed: [["a", "b"]],
    same_best: false,
  });
});

test("a winner that people's questions reject is not called the best without a word", async () => {
  const out = scratch();
  const set = groupedSet(60, 2, undefined, BOTH_SORTS);
  await writeRanking(await rankMissing(set, { a: missing(0, 40), b: missing(10, 0) }), { out });
  for (const name of ["summary.md", "report.html"])
    expect(read(out, name)).toMatch(/b is better than every other.*questions alone clearly prefer a to b/);
});

test("a tie that people's questions settle is said to be settled, and asks for no more queries", async () => {
  const out = scratch();
  const systems = {
    a: (note, n) => n === 1 && note >= 30,
    b: (note, n) => (n === 0 ? note < 10 : note >= 2 && note < 27),
  };
  await writeRanking(await rankMissing(groupedSet(60, 2, undefined, BOTH_SORTS), systems), { out });
  expect(read(out, "summary.md")).toContain("can't tell a from b. People's questions alone clearly prefer a to b.");
});

test("a system's results on two datasets count as one", async () => {
  const set = groupedSet(20, 2, undefined, BOTH_SORTS);
  const parts = BOTH_SORTS.map((kind) => datasetOf(readRecords(set.dataset).filter((record) => record.kind === kind)));
  const systems = { a: missing(0, 2), b: missing(10, 8) };
  const results = [];
  for (const dataset of parts)
    for (const [name, misses] of Object.entries(systems))
      results.push(await scoreAs(name, { ...set, dataset }, misses));
  const [apart, together] = [rankResults(results), await rankMissing(set, systems)];
  expect([summaryOf(apart), apart.agreement]).toEqual([summaryOf(together), together.agreement]);
  expect(() => rankResults([results[0], results[2]])).toThrow("one system on different datasets");
  expect(() => rankResults([results[0], results[3]])).toThrow("b and a: Only 0 of 20 items could be paired");
});

test("so many more questions as it asks for do separate the best two, and a third of them don't", async () => {
  // Of every twenty notes, only b misses three and only a misses one.
  const systems = { a: (note) => note % 20 === 0, b: (note) => note % 20 >= 17 };
  const { to_separate } = await rankMissing(groupedSet(20, 1), systems);
  expect(to_separate).toEqual({ systems: ["a", "b"], more: 140 });
  const isTiedWith = async (count) => (await rankMissing(groupedSet(count, 1), systems)).ranking[1].tied_with_best;
  expect([await isTiedWith(60), await isTiedWith(160)]).toEqual([true, false]);
});

test("systems with one mean are tied, in the order of their names, and no number of queries is asked for", async () => {
  const ranked = await rankMissing(groupedSet(10, 1), { z: firstNotes(2), y: (note) => note >= 8 });
  expect([namesIn(ranked), ranked.to_separate]).toEqual([["y", "z"], { systems: ["y", "z"], more: null }]);
});

test("a system that fails once has no score, and costs the others nothing", async () => {
  const flaky = (note) => {
    if (note === 3) throw new Error("out of memory");
    return false;
  };
  const { ranking } = await rankMissing(groupedSet(10, 1), { flaky, a: firstNotes(1), b: firstNotes(2) });
  expect(ranking).toMatchObject([
    { system: "a", mean: 0.9, failed: false },
    { system: "b", mean: 0.8, failed: false },
    { system: "flaky", mean: null, tied_with_best: false, failed: true, error: "on 1 of 10 items: out of memory" },
  ]);
});

test("results are ranked by the items that they share, and those of one name are told apart", async () => {
  const set = groupedSet(20, 1);
  const fewer = { ...set, dataset: datasetOf(readRecords(set.dataset).slice(4)) };
  const ranked = rankResults([await scoreMissing(fewer, firstNotes(8)), await scoreMissing(set, firstNotes(4))]);
  expect(summaryOf(ranked).map(([system, mean]) => [system, mean])).toEqual([
    ["function (2)", 1],
    ["function (1)", 0.75],
  ]);
  expect(ranked.notices).toEqual([expect.stringContaining("the 16 that they share")]);
});

test("results of another k, a lone result and an unknown metric are refused", async () => {
  const set = groupedSet(3, 1);
  const [ten, five] = [await scoreSearch(set), await scoreSearch({ ...set, k: 5 })];
  expect(() => rankResults([ten, five])).toThrow("--k 5, the other with --k 10");
  expect(() => rankResults([ten])).toThrow("at least two");
  expect(() => rankResults([ten, { ...ten }], { metric: "f1" })).toThrow("--metric takes");
});

test("link suggesters and extractors are ranked too, with no basis", async () => {
  const { dataset, copy } = await linksOf({ "a.md": "A [[Kiln]].\n", "Kiln.md": "Hot.\n" });
  const links = await rankSystems({ dataset, notes: copy, systems: { none: () => () => [], mention: "mention" } });
  expect([links.task, links.basis, namesIn(links)]).toEqual(["links", null, ["mention", "none"]]);

  const fixtures = join(ROOT, "tests/fixtures/code_intel");
  const entities = await rankSystems({ dataset: fixtures, systems: { none: () => () => [], ours: "handlers" } });
  expect([entities.metric, entities.ranking.map(({ mean }) => mean)]).toEqual(["f1", [1, 0]]);
});

test("a function that can't start, or gives no function, fails alone", async () => {
  const unstarted = () => Promise.reject(new Error("index missing"));
  const systems = { bm25: "bm25", unstarted, misshapen: () => [] };
  expect((await rankSystems({ ...groupedSet(3, 1), systems })).ranking).toMatchObject([
    { system: "bm25", failed: false },
    { system: "unstarted", error: "index missing" },
    { system: "misshapen", error: expect.stringContaining("expected a function like") },
  ]);
});

test("the summaries of a ranking and of a result have their warnings", async () => {
  const [set, out] = [groupedSet(10, 1), scratch()];
  const silent = await scoreAs("silent", set, () => true);
  await writeRanking(await rankResults([await scoreAs("good", set, () => false), silent]), { out });
  expect(read(out, "summary.md")).toMatch(/Warnings:\n\n- .*returned nothing for any request.*with silent/);
  await writeReports(silent, { out: join(out, "alone") });
  expect(read(out, "alone/summary.md")).toMatch(/Warnings:\n\n- .*returned nothing for any request/);
});
