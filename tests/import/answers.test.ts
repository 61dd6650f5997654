import { existsSync } from "node:fs";
import { join } from "node:path";
import { scoreSearch, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, readRecords } from "../support/cli.ts";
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
  ["3/14/26", ["2026-03-14.md"]],
  ["14.03.26", ["2026-03-14.md"]],
  ["26/03/14", []],
  ["3.14.26", []],
  ["01/02/2026", []],
  ["15/03/2026", []],
])("a daily note's name that a spreadsheet saved as %s names %j", async (answer, expected) => {
  const notes = scratch({ "2026-03-14.md": "", "2026-02-01.md": "", "2026.md": "", "2026/05/20.md": "" });
  expect((await imported("q.csv", `question,answer\nWhy?,${answer}\n`, { notes })).records[0].expected_notes).toEqual(
    expected,
  );
});

const labelsOf = ({ records }) => records.map(({ expected_notes, answerable }) => answerable ?? expected_notes);

test("a URL names the front page only below the address of the other answers", async () => {
  const notes = scratch({ ...NOTES, "index.md": "Welcome to the studio.\n" });
  const urls = ["docs/firing/kiln/", "docs/index.html", "docs/gone/index.html"].map(
    (path) => `https://pots.example/${path}`,
  );
  const rows = [...urls, "https://other.example/"].map((url, n) => `Why ${n}?,${url}`);
  const result = await imported("q.csv", `question,url\n${rows.join("\n")}\n`, { notes });
  expect([labelsOf(result), result.summary.warnings]).toEqual([[[KILN], ["index.md"], [], []], []]);
  expect(result.summary.unlabelled[0].near_matches).toEqual(["index.md"]);
});

test("answers on a second host keep their labels, with a warning", async () => {
  const rows = ["pots.example/firing/kiln", "www.pots.example/a/setup", "other.example/b/setup"];
  const { summary } = await imported("q.csv", `q,url\n${rows.map((url, n) => `Why ${n}?,https://${url}`).join("\n")}`);
  expect(summary).toMatchObject({
    unlabelled: [],
    warnings: [{ code: "other-site", message: expect.stringMatching(/^row 4: answers at other.example/) }],
  });
});

test.each([
  ["Search term,Page,Clicked URL\nhot,a/Setup,Kiln\ngreen,a/Setup,\n", [[KILN], []]],
  ["Query,Expected note,Clicked URL\nhot,Kiln,a/Setup\ngreen,,b/Setup\n", [[KILN], []]],
  ["Query,URL,Relevant\nhot,Kiln,Yes\nhot,Céladon,no\n", [[KILN]]],
  ["Query,URL,Relevant\nhot,Kiln,Céladon\n", [[KILN]]],
  ["Query,URL,Relevant\nhot,Kiln,X\nhot,Céladon,\ngreen,Céladon,\n", [[KILN], []]],
  ["Query,URL,Relevant\nhot,Kiln,yes\nhot,Céladon,\n", [[KILN]]],
  ["Query,URL,Relevant\nhot,Kiln,✅\nhot,Céladon,❌\n", [[KILN]]],
  ["Query,URL,Clicked\nhot,Kiln,0\nhot,Céladon,0\nhot,Kiln,1\n", [[KILN]]],
  ["Query,URL,Clicked\nhot,Kiln,1\nhot,a/Setup,0\nhot,Céladon,\nhot,Kiln,2\n", [[KILN]]],
  ["Query,URL,is_clicked\nhot,Kiln,True\nhot,Céladon,\n", [[KILN]]],
  ["Query,URL,Clicked,Relevant\nhot,Kiln,0,yes\nhot,Céladon,1,no\n", [[KILN]]],
  ["Query,Expected note,Clicked\nhot,Kiln,0\n", [[KILN]]],
  ["Query,Answer 1,Answer 2,Grade 1,Grade 2\nhot,-,Kiln,0,2\n", [[KILN]]],
  ["Query,URL,Grade\nhot,Kiln,1\nwheel,a/Setup,\n", [[KILN], ["a/Setup.md"]]],
  ["Query,Clicked URL\nhot,Kiln\nhot,(not set)\nhot,-\nhot,NULL\ngreen,N/A\n", [[KILN], []]],
  ["Query,Answer,Answerable\nprice,N/A,no\nwifi,-,FALSE\nhot,Kiln,\n", [false, false, [KILN]]],
])("the log %j gives the labels %j", async (log, labels) => {
  expect(labelsOf(await imported("q.csv", log))).toEqual(labels);
});

test.each([
  ["q,best match,clicked\nhot,Kiln,0\n", { answerColumn: "best match" }],
  ["q,url,score\nhot,Kiln,\ngreen,Céladon,1\n", { gradeColumn: "score" }],
])("neither clicks nor an empty cell unlabel %j with %j", async (log, options) => {
  expect(labelsOf(await imported("q.csv", log, options))[0]).toEqual([KILN]);
});

test("the numbers under Clicked can be the names of notes", async () => {
  const notes = scratch({ "1.md": "One.", "27.md": "Two.", "300.md": "Three." });
  const log = "query,clicked\na,1\nb,27\nc,300\n";
  expect(labelsOf(await imported("q.csv", log, { notes }))).toEqual([["1.md"], ["27.md"], ["300.md"]]);
});

test.each([
  ["Clicks", "40", "0", 'row 3: "Clicks" is "0"'],
  ["Correct?", "yes", "no", 'row 3: "Correct?" is "no"'],
  ["Relevant", "ja", "nein", 'row 2: "Relevant" is "ja"'],
  ["Relevant", "✓ sure", "x", 'row 2: "Relevant" is "✓ sure"'],
])("a column %s of %s and %s may grade the answers, and isn't passed over in silence", async (name, yes, no, cause) => {
  const { summary } = await imported("q.csv", `query,url,${name}\nhot,Kiln,${yes}\nhot,Céladon,${no}\n`);
  expect(summary.warnings).toMatchObject([{ code: "unread-grades", message: expect.stringContaining(cause) }]);
});

test("the column that the warning names gives the right labels, and no clicks without an answer are no doubt", async () => {
  const named = await imported("q.csv", "query,url,clicks\nhot,Kiln,40\nhot,Céladon,0\n", { gradeColumn: "clicks" });
  const plain = await imported("q.csv", "query,url,clicks\nhot,Kiln,40\ngreen,,0\n");
  expect([labelsOf(named), named.summary.warnings, plain.summary.warnings]).toEqual([[[KILN]], [], []]);
});

test("a row that has an answer and says it has none gets a warning", async () => {
  const { summary } = await imported("q.csv", "query,answer,answerable\nhot,Kiln,no\n");
  expect(summary.warnings).toMatchObject([{ code: "has-answer" }]);
});

test("ids that only number the rows are noticed, and can be passed over", async () => {
  const log = "id,query,url\n1,hot,Kiln\n2,Hot,Céladon\n";
  expect((await imported("q.csv", log)).summary.warnings).toMatchObject([{ code: "shared-query" }]);
  const [file, out] = [join(scratch({ "q.csv": log }), "q.csv"), join(scratch(), "q.jsonl")];
  cli(["import", file, "--notes", scratch(NOTES), "--out", out, "--no-id-column"]);
  expect(labelsOf({ records: readRecords(out) })).toEqual([[KILN, CELADON]]);
});
