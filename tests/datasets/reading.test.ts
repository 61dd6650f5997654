import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { scoreSearch, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, jsonLines } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { datasetOf, linksOf, queriesOf } from "../support/vaults.ts";

const notes = scratch({ "glaze/Céladon.md": "Jade green.\n", "Kiln.md": "# Heat\n" });
const records = [
  { id: "a", query: 'jade, "green" [x]', expected_notes: ["glaze/Céladon.md"] },
  {
    id: "b",
    query: "heat",
    expected_notes: ["Kiln.md"],
    expected_spans: [{ note_path: "Kiln.md", start: 0, end: 6, text: "# Heat" }],
  },
];
const clean = jsonLines(records);
const fileOf = (content) => join(scratch({ d: content }), "d");
const faultsOf = async (dataset, options = { notes }) =>
  (await validateDataset({ dataset, ...options })).faults.map(({ line, code }) => `${line} ${code}`);

test.each([
  ["a byte order mark, CRLF and blank lines", `\ufeff\r\n${clean.replaceAll("\n", " \r\n\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${clean}`, "utf16le")],
  ["no last line end", clean.trim()],
  ["an array", JSON.stringify(records)],
  ["an indented array", JSON.stringify(records, null, 2)],
  ["indented objects", records.map((record) => JSON.stringify(record, null, 2)).join("\n")],
  ["Windows paths", clean.replace("glaze/", ".\\\\glaze\\\\")],
  ["decomposed names", clean.normalize("NFD")],
])("a dataset with %s reads like a clean one", async (_, content) => {
  const { items } = await scoreSearch({ dataset: fileOf(content), notes });
  expect(items.map(({ id, rank, expected_notes }) => [id, rank, expected_notes])).toEqual([
    ["a", 1, ["glaze/Céladon.md"]],
    ["b", 1, ["Kiln.md"]],
  ]);
});

test("validate lists each fault with its line, and exits 1", async () => {
  const span = (start, end, text) => ({
    ...records[1],
    id: `s${end}`,
    expected_spans: [{ note_path: "Kiln.md", start, end, text }],
  });
  const outside = { id: "up", query: "x", expected_notes: ["../Kiln.md"] };
  const rows = [
    records[0],
    records[0],
    { id: "c" },
    { id: "d", query: "x", expected_notes: [] },
    outside,
    span(1, 5, "# Heat"),
    span(0, 99),
  ];
  const dataset = fileOf(`${jsonLines(rows)}{"id": \n`);
  expect(await faultsOf(dataset)).toEqual([
    "2 duplicate-id",
    "3 bad-record",
    "4 bad-record",
    "5 missing-file",
    "6 stale-range",
    "7 stale-range",
    "8 bad-json",
  ]);
  expect(cli(["validate", "--dataset", dataset, "--notes", notes])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(':3: "query" is missing'),
  });
  await expect(scoreSearch({ dataset, notes })).rejects.toThrow(/:2: "a" is a duplicate of line 1/);
});

test("a fault in an array has the line of its record", async () => {
  expect(await faultsOf(fileOf(`[\n${JSON.stringify(records[0])},\n\n{"id": 1}\n]`))).toEqual(["4 bad-record"]);
});

const DOCUMENT = JSON.stringify(
  { file: "a.py", language: "python", entities: ["x", "y"].map((name) => ({ name, entity_type: "function" })) },
  null,
  2,
);
const ARRAY = JSON.stringify(records, null, 2);

test.each([
  ["a comma is missing", DOCUMENT.replace('"y",', '"y"'), 11, /expected a comma/],
  ["a comma is left over", DOCUMENT.replace("}\n  ]", "},\n  ]"), 13, /a comma too many/],
  ["a quote is missing", DOCUMENT.replace('"y"', '"y'), 10, /not closed/],
  ["a path has backslashes", DOCUMENT.replace("a.py", "src\\a.py"), 2, /backslash/],
  ["there is a comment", DOCUMENT.replace('"y",', '"y", // why?'), 10, /no comments/],
  ["a brace is missing", DOCUMENT.replace("    },\n", "\n"), 9, /expected a comma/],
  ["a brace is left over", `${DOCUMENT}\n}\n`, 15, /expected a value/],
  ["the end is cut off", `\n\n${DOCUMENT.slice(0, -2)}\n`, 15, /expected \} at the end/],
  ["the first line holds a field", DOCUMENT.replace("{\n", "{").replace('"y"', "y"), 9, /at `y,`/],
  ["a second document is cut off", `${DOCUMENT}\n${DOCUMENT.replace("a.py", "b.py").slice(0, -2)}`, 27, /at the end/],
  ["a record of an array is broken", ARRAY.replace('"heat"', "'heat'"), 11, /at `'heat',`/],
  ["a record of an array is never opened", ARRAY.replace("},\n  {", "},\n"), 10, /at `: "b",`/],
  ["an array is never closed", ARRAY.slice(0, -2), 23, /expected \] at the end/],
  ["the first of some JSON Lines is cut", `{"id": "c", "query":\n${clean}`, 1, /at the end/],
])("where %s, the syntax error has its own line", async (_, content, line, message) => {
  expect((await validateDataset({ dataset: fileOf(content) })).faults).toMatchObject([
    { code: "bad-json", line, message: expect.stringMatching(message) },
  ]);
});

test.each([
  ['{\n  "a": 1,\n  "b" 2\n}', /line 3 is not JSON \(expected a colon at `2`\)\.$/],
  ["", /it is empty/],
  ["id,query\n1,kiln\n", /line 1 is not JSON/],
  [Buffer.from('{"query": "é"}', "latin1"), /Save it as UTF-8/],
])("%j is no dataset", async (content, message) => {
  await expect(validateDataset({ dataset: fileOf(content) })).rejects.toThrow(message);
});

test("a syntax error in a locale file or a result has its line too", () => {
  const file = fileOf('{\n  "a": 1,\n}');
  for (const args of [
    ["compare", file, file],
    ["generate-queries", "--notes", notes, "--locale-file", file, "--out", `${file}.jsonl`],
  ])
    expect(cli(args).stderr).toContain("line 3 is not JSON (a comma too many at `}`)");
});

test("two answers to one query, and a changed note whose labels fit, are only notices", async () => {
  const made = await queriesOf({ "a/Log.md": "x", "b/Log.md": "y" }, { sharedTopics: "keep" });
  writeFiles(made.notes, { "a/Log.md": "changed" });
  expect(await validateDataset(made)).toMatchObject({
    valid: true,
    notices: [{ code: "shared-query", line: 2 }, { code: "changed-file" }],
  });
});

test("the manifest's exclusions apply to later commands; a damaged one is a warning, and a newer one an error", async () => {
  const made = await queriesOf({ "Kiln.md": "x", "old/Kiln.md": "kiln kiln" }, { exclude: ["old"] });
  expect((await scoreSearch(made)).items[0].results).toEqual(["Kiln.md"]);
  const folder = join(made.dataset, "..");
  writeFiles(folder, { "queries.jsonl.manifest.json": "{\n  task" });
  expect(await validateDataset(made)).toMatchObject({
    valid: true,
    warnings: [{ code: "bad-manifest", message: expect.stringContaining("line 2 is not JSON") }],
  });
  writeFiles(folder, { "queries.jsonl.manifest.json": '{"format_version": 2}' });
  await expect(validateDataset(made)).rejects.toThrow(/Upgrade/);
});

test("a link dataset needs the masked copy", async () => {
  const made = await linksOf({ "a.md": "See [[b]].", "b.md": "" });
  expect(await validateDataset(made)).toMatchObject({ valid: false, notices: [{ code: "unmasked-vault" }] });
  expect(cli(["links", "--dataset", made.dataset, "--notes", made.notes, "--skip-stale"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("unmasked"),
  });
  await expect(scoreSearch({ dataset: made.dataset, notes: made.copy })).rejects.toThrow(/dataset for links/);
});

test("ground truth is checked against its schema and its source, which it can't leave", async () => {
  const source = join(scratch({ "secret.py": "x = 1\n", "src/a.py": "\nx = 1\n" }), "src");
  symlinkSync("../secret.py", join(source, "link.py"));
  const document = (file, entity) => ({
    file,
    language: "python",
    entities: [{ name: "x", entity_type: "module_variable", ...entity }],
  });
  const rows = [
    document("a.py", { line_start: 1, line_end: 1 }),
    document("../secret.py"),
    document("link.py"),
    document("b.py", { entity_type: "const" }),
  ];
  expect(await faultsOf(datasetOf(rows), { source })).toEqual([
    "1 stale-range",
    "2 missing-file",
    "3 missing-file",
    "4 bad-record",
  ]);
});
