import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { exportDataset, importQueries, scoreSearch, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, EXAMPLE_VAULT, jsonLines, read, readRecords, snapshot } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { queriesOf } from "../support/vaults.ts";

const HEADER = "query-id\tcorpus-id\tscore\n";
const COLLECTION = {
  "corpus.jsonl": jsonLines([
    { _id: "d1", title: 'Kilns: "hot"', text: "A kiln is hot." },
    { _id: 2, title: "", text: "---\nnot: front matter\n---\nGlaze is glass." },
  ]),
  "queries.jsonl": jsonLines([
    { _id: "q1", text: "hot kiln" },
    { _id: "q2", text: "glass" },
    { _id: "q3", text: "glaze" },
  ]),
  "qrels/test.tsv": `${HEADER}q1\td1\t2\nq1\t2\t0\nq2\t2\t1\nq2\tabsent\t1\n`,
  "qrels/dev.jsonl": jsonLines([{ "query-id": "q3", "corpus-id": "2", score: 1 }]),
};

function placesFor(files) {
  const folder = scratch();
  const [out, outNotes] = [join(folder, "q.jsonl"), join(folder, "notes")];
  return { file: typeof files === "string" ? files : scratch(files), out, outNotes };
}

test("a collection becomes notes and a graded dataset", async () => {
  const { file, out, outNotes } = placesFor(COLLECTION);
  const { status, json } = cli(["import", file, "--out-notes", outNotes, "--out", out, "--json"]);
  expect([status, json]).toMatchObject([0, { questions: 2, notes: 2, warnings: [{ code: "unknown-note" }] }]);
  expect(readRecords(out)).toEqual([
    { id: "q1", query: "hot kiln", expected_notes: ["d1.md"], relevance: { "d1.md": 2, "2.md": 0 }, kind: "imported" },
    { id: "q2", query: "glass", expected_notes: ["2.md"], kind: "imported" },
  ]);
  expect(read(outNotes, "d1.md")).toBe('---\ntitle: "Kilns: \\"hot\\""\n---\nA kiln is hot.');
  expect(await validateDataset({ dataset: out, notes: outNotes })).toMatchObject({ faults: [], notices: [] });
});

test("another split is added, and what a person edited or deleted stays so", async () => {
  const places = placesFor(COLLECTION);
  await importQueries(places);
  writeFileSync(places.out, jsonLines([{ ...readRecords(places.out)[0], query: "mine" }]));
  expect(await importQueries(places)).toMatchObject({ added: 0, kept: 2 });
  await importQueries({ ...places, split: "dev" });
  expect(readRecords(places.out).map(({ query }) => query)).toEqual(["mine", "glaze"]);
});

test("any id gets a note of its own inside the folder", async () => {
  const ids = ["../up", "/root", "a/b", "A/B", "a", "Doc", "doc", "con", ".hidden", "<x:y>", "x".repeat(300), "eval/x"];
  const places = placesFor({
    "corpus.jsonl": jsonLines(ids.map((_id, n) => ({ _id, text: `word${n}x` }))),
    "queries.jsonl": jsonLines(ids.map((_, n) => ({ _id: n, text: `word${n}x` }))),
    "qrels/test.tsv": HEADER + ids.map((id, n) => `${n}\t${id}\t1\n`).join(""),
  });
  await importQueries(places);
  const notes = Object.keys(snapshot(places.outNotes)).filter((name) => name.endsWith(".md"));
  expect(new Set(notes.map((name) => name.toLowerCase())).size).toBe(ids.length);
  expect((await scoreSearch({ dataset: places.out, notes: places.outNotes })).metrics.mrr.mean).toBe(1);
});

test("export then import scores the same", async () => {
  const { dataset, notes, records } = await queriesOf(EXAMPLE_VAULT, { kinds: "all" });
  const own = {
    id: "own",
    query: "glaze firing",
    expected_notes: ["firing/Raku.md"],
    relevance: { "glaze/Celadon.md": 3 },
  };
  writeFileSync(dataset, jsonLines([...records, { ...own, ignore_notes: ["firing/Glaze firing.md"] }]));
  const places = placesFor(scratch());
  await exportDataset({ dataset, notes, format: "beir", out: places.file });
  await importQueries(places);
  const before = await scoreSearch({ dataset, notes });
  const after = await scoreSearch({ dataset: places.out, notes: places.outNotes });
  expect(after.metrics).toEqual(before.metrics);
  expect(readRecords(places.out).map(({ kind }) => kind)).toEqual([...records.map(({ kind }) => kind), "imported"]);
});

test.each([
  [{ "qrels/test.tsv": `${HEADER}q1\td1\thigh\n` }, /test\.tsv:2: expected/],
  [
    { "corpus.jsonl": '{"_id":"a","text":""}\n{"_id":"a","text":""}\n' },
    /corpus\.jsonl:2: "a" is a duplicate of line 1/,
  ],
  [{ "queries.jsonl": '{"text":"Why?"}\n' }, /queries\.jsonl:1: .*no "_id"/],
])("a fault in a collection is named with its line", async (files, message) => {
  await expect(importQueries(placesFor({ ...COLLECTION, ...files }))).rejects.toThrow(message);
});

test("neither a person's folder, the collection, nor another collection's dataset is replaced", async () => {
  const places = placesFor(COLLECTION);
  await expect(importQueries({ ...places, outNotes: scratch({ "a.md": "" }), force: true })).rejects.toThrow(
    /never replaced/,
  );
  await expect(importQueries({ ...places, outNotes: places.file, force: true })).rejects.toThrow(/only read/);
  await importQueries(places);
  const other = scratch({ ...COLLECTION, "corpus.jsonl": '{"_id":"2","text":"Glass."}\n' });
  await expect(importQueries({ ...places, file: other })).rejects.toThrow(/expects d1\.md, which is no document of/);
});
