import { existsSync } from "node:fs";
import { join } from "node:path";
import { scoreSearch, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { imported, NOTES } from "./support.ts";

const [KILN, CELADON, SALT] = Object.keys(NOTES);

test.each([
  ["firing\\Kiln.md", [KILN]],
  ["the big oven", [KILN]],
  ["Kiln.md", [KILN]],
  ["[[Kiln#Cones|the oven]]", [KILN]],
  ["[the oven](firing/Kiln.md)", [KILN]],
  ["https://example.org/docs/glaze/C%C3%A9ladon.html?from=a,b#top", [CELADON]],
  ["Salt, soda and ash", [SALT]],
  ["Salt, soda and ash; Kiln", [SALT, KILN]],
  ["Kiln, Céladon", [KILN, CELADON]],
  ["firing/Kiln.md\nglaze/Céladon.md", [KILN, CELADON]],
  ["firing/Kiln.md | glaze/Céladon.md", [KILN, CELADON]],
  ["[[Kiln|oven]] and [[Céladon]]", [KILN, CELADON]],
  ["https://example.org/firing/kiln/ https://example.org/a/setup/", [KILN, "a/Setup.md"]],
  ["['Kiln', 'Salt, soda and ash']", [KILN, SALT]],
  ["firing/Gone.md; glaze/Céladon.md", []],
])("the answer %j names %j", async (answer, expected) => {
  const { records } = await imported("q.csv", `question,answer\nWhy?,"${answer}"\n`);
  expect(records[0].expected_notes).toEqual(expected);
});

test("rows that ask the same are one question, with a grade for each answer", async () => {
  const { records } = await imported("q.csv", "query,page,grade\nWhy?,Kiln,3\nwhy? ,Céladon,1\nWhy?,a/Setup,0\n");
  expect(records).toMatchObject([
    { expected_notes: [KILN, CELADON], relevance: { [KILN]: 3, [CELADON]: 1, "a/Setup.md": 0 } },
  ]);
});

const MIXED = "Our log\nquestion,answer\nHow hot?,Kiln\nGreen?,Celadn\nHow to start?,Setup\n\nWhat is vapour?,\n";

test("an unknown, ambiguous or missing answer is kept unlabelled, listed with its row, and exits 1", () => {
  const cwd = scratch({ "q.csv": MIXED });
  const args = ["import", "q.csv", "--notes", scratch(NOTES), "--out", "q.jsonl"];
  const dry = cli([...args, "--dry-run", "--json"], { cwd });
  expect([dry.status, dry.json.written, existsSync(join(cwd, "q.jsonl"))]).toEqual([1, false, false]);
  expect(dry.json.unlabelled).toMatchObject([
    { row: 4, reason: "unknown", answer: "Celadn", near_matches: [CELADON] },
    { row: 5, reason: "ambiguous", near_matches: ["a/Setup.md", "b/Setup.md"] },
    { row: 7, reason: "missing", near_matches: expect.arrayContaining([SALT]) },
  ]);
  const { status, stdout } = cli(args, { cwd });
  expect([status, stdout]).toEqual([
    1,
    expect.stringContaining(`row 4: Green?\n  "Celadn" is unknown; near: ${CELADON}`),
  ]);
});

test("unlabelled records are valid, and scoring counts them and leaves them out", async () => {
  const { dataset, notes, records } = await imported("q.csv", MIXED);
  expect(records[1]).toMatchObject({ expected_notes: [], unlabelled: true, given_answers: ["Celadn"] });
  expect(await validateDataset({ dataset, notes })).toMatchObject({ faults: [], notices: [{ code: "unlabelled" }] });
  const { counts, metrics, items, slices } = await scoreSearch({ dataset, notes, system: () => () => [KILN] });
  expect([counts, metrics.mrr.mean, items.length]).toMatchObject([{ scored: 1, unlabelled: 3, unanswerable: 0 }, 1, 1]);
  expect(JSON.stringify(slices)).not.toContain("lookup");
});

test("a dataset without any label can't be scored", async () => {
  const { dataset, notes } = await imported("q.txt", "Why?\n");
  await expect(scoreSearch({ dataset, notes })).rejects.toThrow(/Every question in .* is unlabelled/);
});

test("questions about code are answered by source files", async () => {
  const source = scratch({ "kiln/fire.py": "def fire(): pass\n" });
  const { records, dataset } = await imported("q.csv", "question,file\nfire,fire.py\n", { notes: null, source });
  expect(records[0].expected_notes).toEqual(["kiln/fire.py"]);
  expect((await scoreSearch({ dataset, source })).metrics.mrr.mean).toBe(1);
});

test.each([
  ["14/03/2026", ["2026-03-14.md"]],
  ["3/14/2026", ["2026-03-14.md"]],
  ["14.03.2026", ["2026-03-14.md"]],
  ["2026/3/14", ["2026-03-14.md"]],
  ["2026/05/20", ["2026/05/20.md"]],
  ["01/02/2026", []],
  ["15/03/2026", []],
])("a daily note's name that a spreadsheet saved as %s names %j", async (answer, expected) => {
  const notes = scratch({ "2026-03-14.md": "", "2026-02-01.md": "", "2026.md": "", "2026/05/20.md": "" });
  expect((await imported("q.csv", `question,answer\nWhy?,${answer}\n`, { notes })).records[0].expected_notes).toEqual(
    expected,
  );
});
