import { renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { generateQueries, importQueries, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { jsonLines, read, readRecords, snapshot } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { queriesOf } from "../support/vaults.ts";
import { imported, NOTES } from "./support.ts";

const FIRST = 'question,answer\nHow hot?,Kiln\nGreen?,Celadn\nSalty?,"Salt, soda and ash"\n';

test("the same file again changes nothing", async () => {
  const { notes, out } = await imported("q.csv", FIRST);
  const before = snapshot(dirname(out));
  const { summary } = await imported("q.csv", FIRST, { notes, out });
  expect([summary, snapshot(dirname(out))]).toMatchObject([{ added: 0, kept: 3, unlabelled: [{ row: 3 }] }, before]);
});

test("new questions are added and mended ones labelled, while edits and deletions stay", async () => {
  const { notes, out, records } = await imported("q.csv", FIRST);
  const edited = { ...records[0], query: "How hot is it?", mine: 1 };
  writeFileSync(out, jsonLines([edited, records[1]]));
  const again = await imported("q.csv", `${FIRST.replace("Celadn", "Céladon")}Wheel?,a/Setup\n`, { notes, out });
  expect(again.summary).toMatchObject({ added: 1, labelled: 1, kept: 2, records: 3, unlabelled: [] });
  expect(again.records).toEqual([
    edited,
    { id: records[1].id, query: "Green?", expected_notes: ["glaze/Céladon.md"], kind: "imported" },
    expect.objectContaining({ query: "Wheel?" }),
  ]);
});

test("a label in the dataset wins over the file's, with a warning", async () => {
  const { notes, out } = await imported("q.csv", "question,answer\nHow hot?,Kiln\n");
  const { records, summary } = await imported("q.csv", "question,answer\nHow hot?,Céladon\n", { notes, out });
  expect([records, summary.warnings]).toMatchObject([
    [{ expected_notes: ["firing/Kiln.md"] }],
    [{ code: "kept-record" }],
  ]);
});

test("a second file whose ids start at 1 again loses no question", async () => {
  const { notes, out } = await imported("a.csv", "id,question,answer\n1,How hot?,Kiln\n");
  const { records, summary } = await imported("b.csv", "id,question,answer\n1,Green?,Céladon\n", { notes, out });
  expect([records, summary.warnings]).toMatchObject([[{ id: "1" }, { query: "Green?" }], [{ code: "id-taken" }]]);
});

test("a repair follows a note that moved before and after an import", async () => {
  const { notes, out } = await imported("q.csv", "question,answer\nHow hot?,Kiln\n");
  renameSync(join(notes, "firing/Kiln.md"), join(notes, "Oven.md"));
  await imported("q.csv", "question,answer\nGreen?,Céladon\nCool?,Oven\n", { notes, out });
  renameSync(join(notes, "Oven.md"), join(notes, "Furnace.md"));
  expect((await validateDataset({ dataset: out, notes, fix: true })).faults).toEqual([]);
  expect(readRecords(out).flatMap((record) => record.expected_notes)).toEqual([
    "Furnace.md",
    "glaze/Céladon.md",
    "Furnace.md",
  ]);
});

test("no generator replaces imported questions, alone or among generated ones", async () => {
  const generated = await queriesOf(NOTES);
  const mixed = await imported("q.csv", FIRST, { notes: generated.notes, out: generated.dataset });
  expect(mixed.records.slice(0, -3)).toEqual(generated.records);
  for (const { notes, out } of [mixed, await imported("q.csv", FIRST)])
    await expect(generateQueries({ notes, out })).rejects.toThrow(/holds imported questions/);
});

test("force starts anew, and saves the old dataset", async () => {
  const { notes, out } = await imported("q.csv", FIRST);
  const old = read(out);
  const { records, summary } = await imported("q.txt", "Why?\n", { notes, out, force: true });
  expect([records.length, read(summary.saved[0])]).toEqual([1, old]);
});

test("neither the imported file nor a note is written over", async () => {
  const [notes, file] = [scratch(NOTES), join(scratch({ "q.jsonl": '{"query":"Why?"}\n' }), "q.jsonl")];
  for (const out of [file, join(notes, "firing/Kiln.md")])
    await expect(importQueries({ file, notes, out, force: true })).rejects.toThrow(/only read/);
});

test("a reviewed record gets a warning only once its row has been mended", async () => {
  const row = (answer) => `question,answer\nHow hot?,${answer}\n`;
  const { notes, out, records } = await imported("q.csv", row("Kiln"));
  writeFileSync(out, jsonLines([{ ...records[0], expected_notes: ["a/Setup.md"], reviewed: true }]));
  await generateQueries({ notes, out, update: true });
  const warningsOf = async (answer) => (await imported("q.csv", row(answer), { notes, out })).summary.warnings;
  expect([await warningsOf("Kiln"), await warningsOf("Céladon")]).toMatchObject([[], [{ code: "kept-record" }]]);
});

test("an answer that was taken away stays away, and another one is taken", async () => {
  const { notes, out, records } = await imported("q.csv", FIRST);
  writeFileSync(out, jsonLines([{ ...records[0], expected_notes: [], unlabelled: true }, records[1]]));
  const same = await imported("q.csv", FIRST, { notes, out });
  expect(same.summary).toMatchObject({ labelled: 0, kept: 3, deleted: 1, warnings: [{ code: "kept-record" }] });
  const mended = await imported("q.csv", FIRST.replace("Kiln", "a/Setup"), { notes, out });
  expect(mended.records[0].expected_notes).toEqual(["a/Setup.md"]);
});

test("a repair moves an unlabelled question's good answers too, and says when only the title led to a note", async () => {
  const steps = (tool) => `# Setup\n\nInstall ${tool} first.\n\nThen open ${tool}.\n\nLast, sign in to ${tool}.\n`;
  const notes = scratch({ "Kiln.md": NOTES["firing/Kiln.md"], "wheel/setup.md": steps("the wheel") });
  const log = "question,answer,grade\nHow hot?,Kiln.md,3\nHow hot?,Kilm,1\nHow to start?,setup,1\n";
  const { dataset } = await imported("q.csv", log, { notes });
  renameSync(join(notes, "Kiln.md"), join(notes, "Oven.md"));
  rmSync(join(notes, "wheel"), { recursive: true });
  writeFileSync(join(notes, "setup.md"), steps("the scales"));
  const { notices } = await validateDataset({ dataset, notes, fix: true });
  expect(readRecords(dataset)[0]).toMatchObject({
    given_answers: ["Oven.md", "Kilm"],
    given_grades: { "Oven.md": 3, Kilm: 1 },
  });
  expect(notices.filter(({ code }) => code === "moved").map(({ message }) => message)).toEqual([
    "Kiln.md is now Oven.md",
    expect.stringMatching(/^wheel\/setup.md is now setup.md, by its title alone/),
  ]);
});

test("a question that reads as a generated query is added, with a warning if their answers differ", async () => {
  const { notes, dataset: out, records } = await queriesOf(NOTES);
  const [first, second] = records;
  const rows = [first, second].map(({ query }) => ({ question: query, answer: first.expected_notes[0], grade: 2 }));
  const { summary } = await imported("q.jsonl", jsonLines(rows), { notes, out });
  expect(summary).toMatchObject({
    added: 2,
    warnings: [{ code: "shared-query", message: expect.stringContaining(second.id) }],
  });
});
