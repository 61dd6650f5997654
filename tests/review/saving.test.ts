import { appendFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { generateQueries, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { imported } from "../import/support.ts";
import { jsonLines, read } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { datasetOf, queriesOf } from "../support/vaults.ts";
import { NOTES, RECORDS, reviewOf } from "./support.ts";

const fileOf = (text) => join(scratch({ "q.jsonl": text }), "q.jsonl");

async function spanEdit({ call }, note, start, end) {
  return { type: "span", note, noteVersion: (await call("note", { path: note })).version, start, end };
}

test("other records, unknown fields and faulty lines stay as their author wrote them", async () => {
  const own = '{"id": 7,  "query": "Hot?", "expected_notes": [".\\\\Kiln.md"], "ticket": 12345678901234567890';
  const rest = '{ "id":"b", "query":"Why?", "expected_notes":["Glaze.md"] }\n{"id": "half typed\n';
  const review = await reviewOf({ dataset: fileOf(`${own}}\n${rest}`) });
  await review.edit("7", "accept");
  expect([read(review.dataset), review.warnings]).toMatchObject([
    `${own},"reviewed": true}\n${rest}`,
    [{ code: "bad-record" }],
  ]);
});

test("changes at the same moment are all saved, around an edit to the file", async () => {
  const records = Array.from({ length: 20 }, (_, n) => ({ ...RECORDS[0], id: `q${n}` }));
  const review = await reviewOf({ dataset: datasetOf(records) });
  const rows = await review.rows();
  writeFileSync(review.dataset, jsonLines([RECORDS[2], ...records]));
  await Promise.all(rows.map(({ id, version }) => review.edit(id, "accept", version)));
  expect(review.saved()).toEqual([RECORDS[2], ...records.map((record) => ({ ...record, reviewed: true }))]);
});

test("neither an edit nor an undo goes over a change that was made in the file", async () => {
  const review = await reviewOf();
  const { step, changed } = await review.edit("hot", "accept");
  const byHand = read(review.dataset).replace("How hot", "How warm");
  writeFileSync(review.dataset, byHand);
  await expect(review.edit("hot", "reject", changed[0].row.version)).rejects.toThrow(/^409/);
  await expect(review.change({ type: "undo", step })).rejects.toThrow(/^409/);
  expect(read(review.dataset)).toBe(byHand);
});

test("a JSON array stays one, and is not written while it has a syntax error", async () => {
  const review = await reviewOf({ dataset: fileOf(JSON.stringify(RECORDS, null, 2)) });
  await review.edit("glass", "reject");
  expect(JSON.parse(read(review.dataset))).toEqual([RECORDS[0], RECORDS[2]]);
  appendFileSync(review.dataset, "{");
  await expect(review.change({ type: "paste", text: "Why?" })).rejects.toThrow(/Mend .* first/);
});

test("removing the last answer leaves a question unlabelled, without that note's grade and spans", async () => {
  const spans = [{ note_path: "Kiln.md", start: 0, end: 3 }];
  const record = { ...RECORDS[0], relevance: { "./Kiln.md": 2, "Glaze.md": 0 }, expected_spans: spans };
  const review = await reviewOf({ dataset: datasetOf([record]) });
  await review.edit("hot", { type: "answer", note: "Kiln.md", isAnswer: false });
  expect(review.saved()).toEqual([
    { ...RECORDS[0], expected_notes: [], relevance: { "Glaze.md": 0 }, unlabelled: true },
  ]);
  await expect(review.edit("hot", "accept")).rejects.toThrow(/Give it an answer first/);
  await review.edit("hot", { type: "answer", note: "Glaze.md", isAnswer: true });
  expect(review.saved()).toEqual([{ ...RECORDS[0], expected_notes: ["Glaze.md"], reviewed: true }]);
});

test("a stale record can't be accepted, and is mended with a note that came later", async () => {
  const review = await reviewOf();
  renameSync(join(review.notes, "Kiln.md"), join(review.notes, "Oven.md"));
  await expect(review.edit("hot", "accept")).rejects.toThrow(/Kiln\.md is no note/);
  await review.edit("hot", { type: "answer", note: "Oven.md", isAnswer: true });
  await review.edit("hot", { type: "answer", note: "Kiln.md", isAnswer: false });
  expect(review.saved()[0]).toMatchObject({ expected_notes: ["Oven.md"], reviewed: true });
});

test("a span is refused if its note changed after it was shown", async () => {
  const review = await reviewOf();
  const [{ version }] = await review.rows();
  const edit = await spanEdit(review, "Glaze.md", 2, 7);
  writeFiles(review.notes, { "Glaze.md": `Later. ${NOTES["Glaze.md"]}` });
  await expect(review.edit("hot", edit, version)).rejects.toThrow(/the note has changed/);
});

test("a span on a heading query is any text, a repair follows it, and no generator replaces it", async () => {
  const { notes, dataset, records } = await queriesOf(NOTES, { kinds: ["heading"] });
  const review = await reviewOf({ notes, dataset });
  const start = NOTES["Kiln.md"].indexOf("It cools");
  await review.edit(records[0].id, await spanEdit(review, "Kiln.md", start - 1, start + 9));
  writeFiles(notes, { "Kiln.md": NOTES["Kiln.md"].replace("A kiln", "Our kiln") });
  expect((await validateDataset({ notes, dataset, fix: true })).faults).toEqual([]);
  expect(review.saved()[0].expected_spans[1]).toMatchObject({ start: start + 2, text: "It cools" });
  await expect(generateQueries({ notes, out: dataset })).rejects.toThrow(/was edited/);
});

test("any edits leave a valid dataset, and undoing them all gives the first one back", async () => {
  const note = fc.constantFrom(...Object.keys(NOTES));
  const edits = fc.oneof(
    fc.record({ type: fc.constantFrom("accept", "reject", "clear-spans", "paste") }),
    fc.record({ type: fc.constant("reword"), query: fc.string({ unit: "binary" }) }),
    fc.record({ type: fc.constant("answer"), note, isAnswer: fc.boolean() }),
    fc.record({ type: fc.constant("unanswerable"), isUnanswerable: fc.boolean() }),
    fc.record({ type: fc.constant("span"), note, start: fc.nat(20), end: fc.nat(40) }),
  );
  const review = await reviewOf();
  const [first, steps] = [read(review.dataset), []];
  for (const [n, [pick, edit]] of fc.sample(fc.tuple(fc.nat(), edits), { seed: 1, numRuns: 120 }).entries()) {
    const rows = await review.rows();
    const made = edit.type === "span" ? await spanEdit(review, edit.note, edit.start, edit.end) : edit;
    const saving =
      edit.type === "paste" || rows.length < 2
        ? review.change({ type: "paste", text: `Question ${n}?\nAnother ${n}?\tKiln` })
        : review.edit(rows[pick % rows.length].id, made);
    steps.push(
      (await saving.catch((error) => void expect(error.message).toMatch(/^400 (Give|Select|A question)/)))?.step,
    );
    expect((await validateDataset(review)).faults).toEqual([]);
  }
  for (const step of steps.filter(Number.isInteger).reverse()) await review.change({ type: "undo", step });
  expect([steps.filter(Number.isInteger).length > 50, read(review.dataset)]).toEqual([true, first]);
});

test("mending one bad answer brings back the good ones, and all their grades", async () => {
  const rows = "question,answer,grade\nHow?,Kiln,3\nHow?,Glaez,2\nHow?,Wheel,0\n";
  const review = await reviewOf(await imported("q.csv", rows, { notes: scratch(NOTES) }));
  const [{ id }] = review.saved();
  await review.edit(id, { type: "answer", note: "Glaze.md", isAnswer: true });
  expect(review.saved()).toEqual([
    {
      id,
      query: "How?",
      kind: "imported",
      expected_notes: ["Kiln.md", "Glaze.md"],
      relevance: { "Kiln.md": 3, "Glaze.md": 2, "Wheel.md": 0 },
      reviewed: true,
    },
  ]);
});

test("pasted cells label a question that has no answer, and read as a sheet wrote them", async () => {
  const review = await reviewOf();
  const lines = [
    "what is the thin glass?\tGlaze",
    "why\tKiln",
    "Why\tWheel",
    '"two\nlines"\t"Kiln\nGlaze"',
    '"cone 6"',
  ];
  await review.change({ type: "paste", text: lines.join("\r\n") });
  expect(review.saved().map(({ query, expected_notes }) => [query, ...expected_notes])).toEqual([
    [RECORDS[0].query, "Kiln.md"],
    [RECORDS[1].query, "Glaze.md"],
    [RECORDS[2].query, "Wheel.md"],
    ["why", "Kiln.md", "Wheel.md"],
    ["two lines", "Kiln.md", "Glaze.md"],
    ['"cone 6"'],
  ]);
});

test.each([
  ["New?\n\tKiln", "Line 2 has no question"],
  ["New?\nHow are bowls made?\tKiln", `can't take the answer "Kiln"`],
])("the paste %j is refused whole", async (text, message) => {
  const review = await reviewOf();
  await expect(review.change({ type: "paste", text })).rejects.toThrow(message);
  expect(review.saved()).toEqual(RECORDS);
});

test("a URL that only fits the front page is no answer, when it is mended or pasted", async () => {
  const notes = scratch({ ...NOTES, "index.md": "Welcome.\n" });
  const rows = "question,answer\nHow?,https://other.example/\nHow?,Wheel\n";
  const review = await reviewOf(await imported("q.csv", rows, { notes }));
  await review.edit(review.saved()[0].id, { type: "answer", note: "Kiln.md", isAnswer: true });
  await review.change({ type: "paste", text: "\tWhy?\thttps://other.example/" });
  expect(review.saved()).toMatchObject([
    { expected_notes: ["Wheel.md", "Kiln.md"] },
    { query: "Why?", unlabelled: true },
  ]);
});
