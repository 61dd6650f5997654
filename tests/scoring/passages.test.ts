import { join } from "node:path";
import fc from "fast-check";
import { compareResults, rankSystems, scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, jsonLines } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { datasetOf } from "../support/vaults.ts";

const ANSWER = "Let the kiln cool\r\nover night.";
const KILN = `\ufeff# 窯 🔥\r\n\r\nLoad it with care.\r\n\r\n${ANSWER}\r\n\r\nThen unload the café's cups.\r\n`;
const start = KILN.indexOf(ANSWER);
const end = start + ANSWER.length;
const set = {
  notes: scratch({ "kiln.md": KILN, "glaze.md": "g".repeat(ANSWER.length) }),
  dataset: datasetOf([
    { id: "q", query: "cooling", expected_notes: ["kiln.md"], expected_spans: [{ note_path: "kiln.md", start, end }] },
  ]),
};
const note = "kiln.md";
const score = (results, options = {}) => scoreSearch({ ...set, system: () => () => results, ...options });
const means = ({ metrics }) => ["mrr", "recall", "precision"].map((name) => metrics[`passage_${name}`]?.mean);

test.each([
  ANSWER,
  "Let the kiln cool over night.",
  "  Let  the kiln\tcool\nover\u00a0night.\n",
  "…Let the <em>kiln</em> cool over night....",
  'Let the <em class="hlt1">kiln</em> cool over night.',
])("the text %j is found in its note", async (text) => {
  const result = await score([{ note, text }]);
  expect(result.items[0].passages).toMatchObject([{ note, start, end, is_expected: true }]);
  expect([means(result), result.metrics.span_iou.mean, result.warnings]).toEqual([[1, 1, 1], 1, []]);
});

test("a text is found in another Unicode form", async () => {
  const { items } = await score([{ note, text: "the café's".normalize("NFD") }]);
  expect(items[0].passages).toMatchObject([{ opening: "the café's", is_expected: false }]);
});

const units = {
  utf16: [start, end],
  codepoints: [start - 1, end - 1],
  bytes: [Buffer.byteLength(KILN.slice(0, start)), Buffer.byteLength(KILN.slice(0, end))],
  lines: [5, 6],
};

test.each(Object.entries(units))("a range in %s, by option, flag and config", async (offsets, [from, to]) => {
  const results = [{ note, start: from, end: to }];
  expect((await score(results, { offsets })).items[0].passages).toMatchObject([{ start, end }]);
  const run = join(scratch({ "run.jsonl": jsonLines([{ id: "q", results }]) }), "run.jsonl");
  const config = { systems: { mine: { run, offsets } } };
  expect(means(await scoreSearch({ ...set, config, system: "mine" }))).toEqual([1, 1, 1]);
  const flags = ["--dataset", set.dataset, "--notes", set.notes, "--system", `run:${run}`, "--offsets", offsets];
  expect(means(cli(["search", ...flags, "--json"]).json)).toEqual([1, 1, 1]);
});

test("a wrong unit is refused, and so is a line 0", async () => {
  await expect(score([], { offsets: "chars" })).rejects.toThrow(
    /--offsets takes one of utf16, codepoints, bytes, lines/,
  );
  const { errors } = await score([{ note, start: 0, end: 2 }], { offsets: "lines" });
  expect(errors).toMatchObject([{ message: expect.stringContaining("lines that count from 1") }]);
});

test("a range that isn't where its text stands gets a warning with the unit that fits", async () => {
  const [from, to] = units.bytes;
  const { warnings } = await score([{ note, start: from, end: to, text: ANSWER }]);
  expect(warnings).toMatchObject([{ code: "range-mismatch", message: expect.stringContaining("--offsets bytes") }]);
  expect((await score([{ note, start, end, text: "the kiln" }])).warnings).toEqual([]);
});

test.each(Object.keys(units))("a range in %s that runs past the end is cut, with a warning", async (offsets) => {
  const result = await score([{ note, start: offsets === "lines" ? 1 : 0, end: 99_999_999 }], { offsets });
  expect(result.warnings).toMatchObject([{ code: "range-past-end", file: note }]);
  expect(means(result)).toEqual([1, 1, ANSWER.length / KILN.length]);
});

test("ranks count passages, and lengths count each character once", async () => {
  const half = { note, start, end: start + ANSWER.length / 2 };
  const result = await score([{ note: "glaze.md" }, { note, start: start - 15, end: start }, half, half]);
  expect([result.items[0].rank, means(result)]).toEqual([2, [1 / 3, 1 / 2, 1 / 4]]);
});

test("only the first k passages count, so returning every line of the right note gains nothing", async () => {
  const lines = [1, 3, 5, 6, 8].map((line) => ({ note, start: line, end: line }));
  const result = await score([...lines, { note, start: 5, end: 6 }], { k: 1, offsets: "lines" });
  expect(means(result)).toEqual([0, 0, 0]);
  expect(result.metrics).toMatchObject({ mrr: { mean: 1 }, span_iou: { mean: 0 }, span_recall: { mean: 0 } });
});

test("a text that the note lacks takes its place and its length, and is never saved", async () => {
  const stray = "s".repeat(ANSWER.length);
  const result = await score([
    { note, text: stray },
    { note, text: ANSWER },
  ]);
  expect(means(result)).toEqual([1 / 2, 1, 1 / 2]);
  expect(result.warnings).toMatchObject([{ code: "passage-not-found", file: note }]);
  expect(JSON.stringify(result)).not.toContain(stray);
});

test("a system without passages gets no passage metrics, and can't be compared by one", async () => {
  const plain = await score([note, { note: "glaze.md", text: 7 }]);
  expect([means(plain), plain.items[0].passages]).toEqual([[undefined, undefined, undefined], undefined]);
  expect(() => compareResults(plain, plain, { metric: "passage_mrr" })).toThrow(/needs records with expected spans/);
});

test("in a ranking by passages, a system without any is listed as failed, and the others are ranked", async () => {
  const systems = {
    plain: "bm25",
    wide: () => () => [{ note, text: KILN }],
    close: () => () => [{ note, text: ANSWER }],
  };
  expect((await rankSystems({ ...set, systems, metric: "passage_precision" })).ranking).toMatchObject([
    { system: "close", mean: 1 },
    { system: "wide", mean: ANSWER.length / KILN.length },
    { system: "plain", failed: true, error: expect.stringContaining("no passage_precision") },
  ]);
});

test("a comparison by passages tells a lost passage, though the note kept its rank", async () => {
  const [right, wrong] = [await score([{ note, text: ANSWER }]), await score([{ note, text: "Load it" }])];
  expect(compareResults(right, wrong).verdict).toBe("passed");
  expect(compareResults(right, wrong, { metric: "passage_mrr" })).toMatchObject({
    verdict: "regressed",
    movements: [{ before: "passage 1", after: "passage not found", is_answer: true }],
  });
});

test("a baseline that took the span metrics over every range pairs, with a notice", async () => {
  const result = await score([{ note, start, end }], { k: 1 });
  const stored = { ...result, items: result.items.map(({ passages, ...item }) => item) };
  expect(compareResults(stored, result, { metric: "span_iou" })).toMatchObject({
    pairs: 1,
    notices: [expect.stringContaining("counts every range")],
  });
});

test("recall and precision equal a count of characters, for any ranges", async () => {
  const range = fc.tuple(fc.nat(KILN.length), fc.nat(KILN.length)).map((ends) => ends.sort((a, b) => a - b));
  const property = fc.asyncProperty(fc.array(range, { minLength: 1, maxLength: 6 }), async (ranges) => {
    const places = new Set(ranges.slice(0, 4).flatMap(([from, to]) => [...Array(to).keys()].slice(from)));
    const shared = [...places].filter((place) => start <= place && place < end).length;
    const results = ranges.map(([from, to]) => ({ note, start: from, end: to }));
    expect(means(await score(results, { k: 4 })).slice(1)).toEqual([
      shared / ANSWER.length,
      shared && shared / places.size,
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a list of texts is a passage for each, and an empty text is no whole note", async () => {
  const listed = await score([{ note, text: ["Load it with care.", ANSWER] }]);
  expect(listed.metrics).toEqual(
    (
      await score([
        { note, text: "Load it with care." },
        { note, text: ANSWER },
      ])
    ).metrics,
  );
  expect(means(listed)[0]).toBe(0.5);
  for (const text of ["", []]) {
    expect(
      means(
        await score([
          { note, text },
          { note: "glaze.md", text: "gg" },
        ]),
      ),
    ).toEqual([0, 0, 0]);
    expect(means(await score([{ note, text }]))).toEqual([undefined, undefined, undefined]);
  }
});

test("a start without an end is named as the fault", async () => {
  expect((await score([{ note, text: ANSWER, start }])).errors[0].message).toContain('both "start" and "end"');
});

test("a range is checked against a text that has a title before it", async () => {
  const last = "Then unload the café's cups.";
  const at = KILN.indexOf(last);
  const warningsAt = async (from) =>
    (await score([{ note, start: from, end: from + last.length, text: `Pottery > Kiln\n${last}` }])).warnings;
  expect([await warningsAt(at), await warningsAt(at - 10)]).toMatchObject([[], [{ code: "range-mismatch" }]]);
});

test("passages that all break are mentioned by the usual gate, and are a doubt under a metric that is too low to fail", async () => {
  const long = `Cone six.\n${"x".repeat(1000)}`;
  const paths = Array.from({ length: 12 }, (_, n) => `n${n}.md`);
  const spans = (path) => [{ note_path: path, start: 0, end: 9 }];
  const many = {
    notes: scratch(Object.fromEntries(paths.map((path) => [path, long]))),
    dataset: datasetOf(
      paths.map((path) => ({ id: path, query: path, expected_notes: [path], expected_spans: spans(path) })),
    ),
  };
  const scoreFrom = (from) =>
    scoreSearch({
      ...many,
      system:
        () =>
        ({ query }) => [{ note: query, start: from, end: 1000 }],
    });
  const [whole, broken] = [await scoreFrom(0), await scoreFrom(100)];
  expect(compareResults(whole, broken)).toMatchObject({
    verdict: "passed",
    notices: [expect.stringMatching(/^passage_recall fell from 1.000 to 0.000.*--metric passage_recall/)],
  });
  const verdictWith = (options) => compareResults(whole, broken, { metric: "passage_precision", ...options }).verdict;
  expect([{}, { maxDrop: 0.02 }, { maxDrop: 0.001 }].map(verdictWith)).toEqual(["inconclusive", "passed", "regressed"]);
  expect(compareResults(broken, whole)).toMatchObject({ verdict: "passed", notices: [] });
});

test("a ranking lists the warnings of its lowest score first", async () => {
  const lost = { note, text: "Not in the note." };
  const systems = { fair: () => () => [{ note, start, end }, lost, lost], zero: () => () => [lost] };
  const { warnings } = await rankSystems({ ...set, systems, metric: "passage_recall" });
  expect(warnings.map(({ message }) => /with (\w+)\)$/.exec(message)[1])).toEqual(["zero", "fair"]);
});

test("a run that has lost all its passages is told so by the gate", async () => {
  const baseline = await score([{ note, text: ANSWER }]);
  const { comparison } = await score([{ note, text: "" }], { baseline });
  expect(comparison.notices).toEqual([expect.stringContaining("this run returns none")]);
});

test("a mapped text that only some results have gets a warning, and a start without an end leaves it to the text", async () => {
  const scoreMapped = (hits) => {
    const module = join(scratch({ "s.mjs": `export default () => () => (${JSON.stringify(hits)});` }), "s.mjs");
    const s = { module, results: { note: "path", text: "chunk", start: "at" } };
    return scoreSearch({ ...set, config: { systems: { s } }, system: "s" });
  };
  const lost = await scoreMapped([
    { path: "glaze.md", chunk: "ggg", at: 0 },
    { path: note, chunk: null },
  ]);
  expect(lost.warnings).toMatchObject([{ code: "missing-text", message: expect.stringContaining("in 1 result;") }]);
  const placed = await scoreMapped([{ path: note, chunk: ANSWER, at: 3 }]);
  expect([means(placed), placed.warnings]).toEqual([[1, 1, 1], []]);
});

test.each([
  [[note, "glaze.md"], ["has no effect"]],
  [
    [
      { note, score: 0.1 },
      { note: "glaze.md", score: 0.9 },
    ],
    ["negate distances"],
  ],
  [
    [
      { note, score: 0.9 },
      { note: "glaze.md", score: 0.1 },
    ],
    [],
  ],
])("--min-score with the results %j warns %j", async (results, messages) => {
  const { warnings } = await score(results, { minScore: 0.5 });
  expect(warnings.map(({ message }) => message)).toEqual(messages.map((part) => expect.stringContaining(part)));
});
