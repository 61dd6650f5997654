import { rmSync } from "node:fs";
import { join } from "node:path";
import { scoreLinks, scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { EXAMPLE_VAULT, jsonLines } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { datasetOf, linksOf, numberedSet, queriesOf } from "../support/vaults.ts";

const answering = (respond) => () => respond;
const means = ({ metrics }) => Object.fromEntries(Object.entries(metrics).map(([name, { mean }]) => [name, mean]));

test("paths may be absolute, bare or in another case; chunks count once; an unknown path is a miss", async () => {
  const { notes } = numberedSet(4);
  const dataset = datasetOf([{ id: "q", query: "x", expected_notes: ["n3.md"], ignore_notes: ["n2.md"] }]);
  const requests = [];
  const system = answering(
    (request) =>
      requests.push(request) && [join(notes, "n0.md"), { note: "N0.MD" }, "nope.md", ".\\n2", "n1", "N3", "n1.md"],
  );
  const result = await scoreSearch({ dataset, notes, system, k: 5 });
  expect(requests).toEqual([{ id: "q", query: "x", k: 6 }]);
  expect(result.items[0]).toMatchObject({ results: ["n0.md", "nope.md", "n1.md", "n3.md"], rank: 4 });
  expect(result.warnings).toMatchObject([{ code: "unknown-note", file: "nope.md" }]);
  expect(Object.keys(result.metrics)).toEqual(["hit@1", "hit@5", "mrr", "precision@5", "recall@5", "map", "ndcg@5"]);
});

test("span metrics take the best returned range for each expected span", async () => {
  const notes = scratch({ "a.md": "x".repeat(100), "b.md": "x".repeat(100) });
  const expected_spans = [
    { note_path: "a.md", start: 10, end: 20 },
    { note_path: "a.md", start: 60, end: 70 },
  ];
  const dataset = datasetOf([{ id: "q", query: "x", expected_notes: ["a.md"], expected_spans }]);
  const ranges = [
    { note: "b.md", start: 60, end: 70 },
    { note: "a.md", start: 0, end: 60 },
    { note: "a.md", start: 10, end: 30 },
  ];
  expect(means(await scoreSearch({ dataset, notes, system: answering(() => ranges) }))).toMatchObject({
    span_recall: 0.5,
    span_iou: 0.25,
  });
});

test("unanswerable queries stay out of the means, and measure abstaining", async () => {
  const set = numberedSet(5, (n) => (n < 3 ? { answerable: false, expected_notes: n ? [] : undefined } : {}));
  const scores = { q1: 0.2, q2: 0.9, q3: 0.5, q4: 0.9 };
  const system = answering(({ id, query }) => (id in scores ? [{ note: query, score: scores[id] }] : []));
  expect(means(await scoreSearch({ ...set, system }))).toMatchObject({
    mrr: 1,
    abstention_precision: 1,
    abstention_recall: 1 / 3,
  });
  expect(means(await scoreSearch({ ...set, system, minScore: 0.5 }))).toMatchObject({
    abstention_precision: 2 / 3,
    abstention_recall: 2 / 3,
  });
});

test("intervals are seeded and resampled by note, and slices have counts", async () => {
  const system = answering(({ id, query }) => (Number(id.slice(1)) < 50 ? [query] : []));
  const spread = numberedSet(100, (n) => ({ kind: n < 20 ? "easy" : "mixed", tags: ["t"] }));
  const clustered = numberedSet(100, (n) => ({ query: `n${n - (n % 25)}`, expected_notes: [`n${n - (n % 25)}.md`] }));
  const [first, again, wide] = [
    await scoreSearch({ ...spread, system }),
    await scoreSearch({ ...spread, system }),
    await scoreSearch({ ...clustered, system }),
  ];
  expect(first.metrics.mrr).toEqual({ mean: 0.5, low: expect.closeTo(0.4, 1), high: expect.closeTo(0.6, 1) });
  expect(again.metrics).toEqual(first.metrics);
  expect(wide.metrics.mrr.high - wide.metrics.mrr.low).toBeGreaterThan(0.5);
  expect(first.slices).toMatchObject({
    kind: { easy: { count: 20, metrics: { mrr: { mean: 1 } } }, mixed: { count: 80 } },
    tag: { t: { count: 100 } },
  });
});

test("stale records stop the run before the system starts, unless they are skipped", async () => {
  const set = numberedSet(3);
  rmSync(join(set.notes, "n1.md"));
  await expect(scoreSearch({ ...set, system: () => expect.unreachable() })).rejects.toThrow(
    /:2: n1.md is no note.*--skip-stale/s,
  );
  expect((await scoreSearch({ ...set, skipStale: true })).counts).toMatchObject({ scored: 2, stale: 1 });
});

test("bm25 finds titles and keywords in every language of the example vault", async () => {
  const { slices } = await scoreSearch(await queriesOf(EXAMPLE_VAULT, { kinds: ["title", "keywords"] }));
  for (const language of ["en", "ja", "ko", "zh"])
    expect(slices.language[language].metrics.mrr.mean).toBeGreaterThan(0.9);
});

test("bm25 drops the question around a topic, even where the topic is one character or a template's word", async () => {
  const made = await queriesOf({
    "釉.md": "覆盖陶瓷表面。",
    "什么.md": "什么是什么，是釉。",
    "Work.md": "Jobs.",
    "What.md": "What is work? What is it?",
  });
  expect((await scoreSearch(made)).metrics["hit@1"].mean).toBe(1);
});

test("a link's request holds no answer, its source is dropped, and a dangling link is only counted", async () => {
  const { dataset, copy } = await linksOf({ "a.md": "See [[b|it]] and [[gone]].", "b.md": "" });
  const requests = [];
  const result = await scoreLinks({
    dataset,
    notes: copy,
    system: answering((request) => requests.push(request) && ["a.md", "b.md"]),
  });
  expect(requests).toEqual([
    {
      id: expect.any(String),
      source_note: "a.md",
      anchor: "it",
      anchor_range: { start: 4, end: 6 },
      context: "See it and gone.",
      k: 11,
    },
  ]);
  expect(result).toMatchObject({ counts: { scored: 1, dangling: 1 }, metrics: { mrr: { mean: 1 } } });
});

test("a hand-written link is resolved from its source; mention knows aliases and falls back on search", async () => {
  const notes = scratch({
    "a.md": "oven, hot box",
    "gear/Kiln.md": "---\naliases: [oven]\n---\nA hot box.",
    "c.md": "oven oven",
  });
  const link = (anchor, start) => ({
    id: anchor,
    source_note: "a.md",
    anchor,
    anchor_range: { start, end: start + anchor.length },
    expected_links: ["Kiln#Top"],
  });
  const { items } = await scoreLinks({ dataset: datasetOf([link("oven", 0), link("hot box", 6)]), notes });
  expect(items).toMatchObject([{ expected_notes: ["gear/Kiln.md"], rank: 1 }, { rank: 1 }]);
});

test.each([
  ["TREC with tabs, CRLF and a byte order mark", "\ufeffq0\tQ0\tn1\t1\t2\tx\r\n\r\nq0 Q0 n%30.md 2 1e0 x\r\n"],
  ["TREC in UTF-16", Buffer.from("\ufeffq0 Q0 n0 1 1 x\nq0 Q0 n1 2 5 x", "utf16le")],
  [
    "JSON Lines, which keep their order",
    jsonLines([
      {
        id: "q0",
        results: [
          { note: "n1", score: 1 },
          { note: "n0", score: 9 },
        ],
      },
    ]),
  ],
  ["a JSON array", JSON.stringify([{ id: "q0", results: ["n1", "n0"] }], null, 2)],
])("a run file as %s", async (_, run) => {
  const { items, latency_ms } = await scoreSearch({
    ...numberedSet(2),
    system: `run:${join(scratch({ run }), "run")}`,
  });
  expect([items.map(({ rank }) => rank), latency_ms]).toEqual([[2, null], null]);
});

test.each([
  ["q0 Q0 n0 1 1 x\nq0 Q0 my note 2 1 x\n", /run:2: expected.*%20/s],
  ["q0 Q0 n0 1 0,5 x\n", /run:1: expected/],
  ["other Q0 n0 1 1 x\n", /none of the dataset's ids/],
  ["q0 Q0 doc-17 1 1 x\n", /names a note: it returned "doc-17"/],
])("the run %j is refused", async (run, message) => {
  await expect(scoreSearch({ ...numberedSet(2), system: `run:${join(scratch({ run }), "run")}` })).rejects.toThrow(
    message,
  );
});
