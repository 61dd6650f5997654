import { expect, test } from "vitest";
import { jsonLines } from "../support/cli.ts";
import { rowsXml, sheetXml, workbook } from "../support/workbooks.ts";
import { imported } from "./support.ts";

const ROWS = [
  ["id", "question", "answer", "grade", "tags"],
  [1, "How hot, and how long?", "Kiln", 2, "firing"],
  [2, "What’s “céladon” – for €5?", "Céladon", "", ""],
];
const RECORDS = [
  {
    id: "1",
    query: ROWS[1][1],
    expected_notes: ["firing/Kiln.md"],
    relevance: { "firing/Kiln.md": 2 },
    kind: "imported",
    tags: ["firing"],
  },
  { id: "2", query: ROWS[2][1], expected_notes: ["glaze/Céladon.md"], kind: "imported" },
];
const table = (separator, rows = ROWS) =>
  rows
    .map((cells) => `${cells.map((cell) => (`${cell}`.includes(separator) ? `"${cell}"` : cell)).join(separator)}\r\n`)
    .join("");
const objects = ROWS.slice(1).map((cells) => Object.fromEntries(ROWS[0].map((name, n) => [name, cells[n]])));
const titled = [["Questions, March"], [], ROWS[0], [], ROWS[1], ["", "", "", "", ""], ROWS[2]];
const WINDOWS_1252 = { "’": "\x92", "“": "\x93", "”": "\x94", "–": "\x96", "€": "\x80" };

test.each([
  ["a clean CSV", "q.csv", table(",")],
  ["semicolons", "q.csv", table(";")],
  ["Excel's line that names the separator", "q.csv", `sep=;\r\n${table(";")}`],
  ["a title and empty rows", "q.csv", table(";", titled)],
  ["more empty rows at the end than the limit", "q.csv", table(";") + ";;;;\r\n".repeat(200_000)],
  ["a byte order mark", "Q.CSV", `\ufeff${table(",")}`],
  [
    "Windows-1252",
    "q.csv",
    Buffer.from(
      table(";").replace(/[’“”–€]/g, (sign) => WINDOWS_1252[sign]),
      "latin1",
    ),
  ],
  ["decomposed accents", "q.csv", table(",").normalize("NFD")],
  [
    "other names for the columns",
    "q.csv",
    table(",", [["ID", " Query ", "Expected Notes", "GRADE", "Tag"], ...ROWS.slice(1)]),
  ],
  ["two files joined", "q.csv", table(",", [ROWS[0], ROWS[1], ROWS[0], ROWS[2]])],
  ["TSV", "q.tsv", table("\t")],
  ["Excel's Unicode text", "q.txt", Buffer.from(`\ufeff${table("\t")}`, "utf16le")],
  ["JSON Lines", "q.jsonl", jsonLines(objects)],
  ["a JSON array", "q.json", JSON.stringify(objects, null, 2)],
  ["a dataset", "q.jsonl", jsonLines(RECORDS)],
  ["a workbook", "q.xlsx", workbook({ Sheet1: ROWS })],
  ["a workbook with a cover sheet and a title", "q.xlsx", workbook({ About: [["Our log"]], Log: titled })],
])("%s gives the same records", async (_, name, content) => {
  const { records, summary } = await imported(name, content);
  expect([records, summary.warnings]).toEqual([RECORDS, []]);
});

test("a cell that is merged over rows holds for each of them, on its own sheet alone", async () => {
  const rows = [
    ["Questions"],
    ["question", "answer", "tags"],
    ["How is it fired?", "Kiln", "firing"],
    ["", "Salt, soda and ash"],
    ["Why is it green?", "Céladon"],
    ["Which glaze needs iron?", ""],
    ["Is it food safe?", ""],
  ];
  const book = workbook(
    { About: [], Log: [] },
    {
      "xl/worksheets/sheet1.xml": sheetXml([["Our log"]], ["B6:B7"]),
      "xl/worksheets/sheet2.xml": sheetXml(rows, ["A1:C1", "A3:A4", "C3:C5", "B5:B6", "A7:A1048576"]),
    },
  );
  const { records, summary } = await imported("q.xlsx", book);
  expect(records.map(({ query, expected_notes, tags }) => [query, expected_notes, tags])).toEqual([
    ["How is it fired?", ["firing/Kiln.md", "Salt, soda and ash.md"], ["firing"]],
    ["Why is it green?", ["glaze/Céladon.md"], ["firing"]],
    ["Which glaze needs iron?", ["glaze/Céladon.md"], undefined],
    ["Is it food safe?", [], undefined],
  ]);
  expect(summary.warnings).toEqual([]);
});

test("a linked cell names the note that it leads to, unless its text says otherwise or it leads to none", async () => {
  const site = "https://pots.example";
  const links = [
    ["Setup", `${site}/b/setup/?a=1&amp;b=2`, "b/Setup.md"],
    ["this", `${site}/glaze/céladon/`, "glaze/Céladon.md"],
    ["Kiln", `${site}/b/setup`, undefined],
    [`${site}/a/setup`, `${site}/b/setup`, "a/Setup.md"],
    ["a/Setup.md", `${site}/b/setup`, "a/Setup.md"],
    ["here", `${site}/`, "b/Setup.md", 'location="/b/setup"'],
    ["Kiln", "https://wiki.example/pages/8812", "firing/Kiln.md"],
  ];
  const each = (toXml) => links.map(toXml).join("");
  const rows = [["question", "answer"], ...links.map(([text], n) => [`Why ${n}?`, text])];
  const tags = each(([, , , more = ""], n) => `<hyperlink xmlns:r="r" ref="B${n + 2}" r:id="l${n}" ${more}/>`);
  const book = workbook(
    { Log: [] },
    {
      "xl/worksheets/sheet1.xml": sheetXml(rows).replace("</worksheet>", `<hyperlinks>${tags}</hyperlinks>$&`),
      "xl/worksheets/_rels/sheet1.xml.rels": `<Relationships>${each(([, address], n) => `<Relationship Id="l${n}" Target="${address}"/>`)}</Relationships>`,
    },
  );
  const { records, summary } = await imported("q.xlsx", book);
  expect(records.map(({ expected_notes }) => expected_notes[0])).toEqual(links.map(([, , note]) => note));
  expect(summary.unlabelled).toMatchObject([{ reason: "ambiguous", near_matches: ["b/Setup.md", "firing/Kiln.md"] }]);
});

test.each([
  ["q.csv", "# ----\n# Search terms\n# Account: pots\n\nSearch term,Count\nhot,10\ngreen,2\n", ["hot", "green"]],
  ["q.txt", "Questions\nQuestion\tCount\nhot\t10\ngreen\t2\n", ["hot", "green"]],
  ["q.csv", "Question\nhot\nsearch, and find\ngreen\n", ["hot", "search, and find", "green"]],
  ["q.csv", "query,count\nhot,\nquery,count\ngreen,2\n", ["hot", "green"]],
  ["q.tsv", 'q\tpage\n"hot\tKiln\ngreen\tKiln\n"a b" c\tKiln\n', ['"hot', "green", '"a b" c']],
  ["q.tsv", 'q\tpage\n"hot\tKiln\ngreen\tKiln\n', ['"hot', "green"]],
  ["q.tsv", 'q\tpage\n"""hot\nand"" dry"\tKiln\ngreen\tKiln\n', ['"hot and" dry', "green"]],
  ["q.csv", 'q,page\n"hot\nor "dry"?",Kiln\ngreen,Kiln\n', ['"hot or "dry"?"', "green"]],
  ["q.csv", 'q,page\n"""hot, E3\nstopped"" why?",Kiln\n', ['"hot, E3 stopped" why?']],
  ["q.csv", 'q\n"""hot\nstopped"" why?"\n', ['"hot stopped" why?']],
])("%s with %j asks %j", async (name, content, queries) => {
  expect((await imported(name, content)).records.map(({ query }) => query)).toEqual(queries);
});

test("plain text is a question a line, whatever commas it has", async () => {
  const { records, summary } = await imported("q.txt", "How hot, and why?\r\n\r\n  Is it green; or blue?  \r\n");
  expect(records.map(({ query }) => query)).toEqual(["How hot, and why?", "Is it green; or blue?"]);
  expect(summary.unlabelled).toMatchObject([
    { row: 1, reason: "missing" },
    { row: 3, reason: "missing" },
  ]);
});

test("a run of white space of any length is one space", async () => {
  expect((await imported("q.txt", `a${" ".repeat(10_000_000)}b`)).records[0].query).toBe("a b");
});

test("columns are named by flag, or numbered where there is no header", async () => {
  const named = await imported("q.csv", "Frage;Seite\nWie heiß?;Kiln\n", {
    questionColumn: "frage",
    answerColumn: "Seite",
  });
  const numbered = await imported("q.csv", "Wie heiß?,Kiln\n", { questionColumn: "1", answerColumn: "2" });
  expect(named.records).toMatchObject([{ query: "Wie heiß?", expected_notes: ["firing/Kiln.md"] }]);
  expect(numbered.records).toEqual(named.records);
});

test("of a written answer and a URL, the column that names notes is read", async () => {
  const { records, summary } = await imported(
    "q.csv",
    "question,answer,url\nHow hot?,Very hot.,https://example.org/firing/kiln/\n",
  );
  expect([records[0].expected_notes, summary.columns.answer]).toEqual([["firing/Kiln.md"], ["url"]]);
});

test("another encoding is named", async () => {
  const content = Buffer.from("question,answer\n\xcf\xe5\xf7\xfc,Kiln\n", "latin1");
  expect((await imported("q.csv", content, { encoding: "windows-1251" })).records[0].query).toBe("Печь");
});

test.each([
  ["q.csv", "", /q\.csv is empty/],
  ["q.csv", "question,answer\n", /holds no questions/],
  [
    "q.csv",
    "Frage,Seite\nWie?,Kiln\n",
    /no column "question" or "query"\. It has "Frage", "Seite"\.\n.*--question-column/,
  ],
  ["q.csv", 'question,answer\nFine?,Kiln\n"Open,Kiln\nLost?,Kiln\n', /row 3: a quote opens a cell and never closes it/],
  [
    "q.csv",
    'question,answer\n"Open,Kiln\nLost?,Kiln\n"Fine",Kiln\n',
    /row 2: a quote opens a cell and never closes it/,
  ],
  ["q.tsv", 'question\tanswer\n"Open\tKiln\nLost?\n', /row 2: a quote opens a cell and never closes it/],
  ["q.csv", "question,answer\nHot, or not?,Kiln\n", /row 2: it has more cells than the header/],
  ["q.csv", "question,answer,grade\nHot?,Kiln,high\n", /row 2: the grade "high" is no whole number/],
  ["q.csv", "question,answer,grade\nHot?,Kiln,x\n", /row 2: the grade "x" is no whole number/],
  ["q.csv", "id,question\n1,Hot?\n1,Cold?\n", /row 3: the id "1" has another question in row 2/],
  ["q.jsonl", '{"query":"a"}\n{"query":\n{"query":"c"}\n', /q\.jsonl:2: not JSON/],
  ["q.xlsx", "question,answer\n", /Can't read .* as an xlsx workbook/],
  ["q.xls", "question,answer\n", /Save it as CSV or xlsx/],
])("%s with %j is refused with its cause", async (name, content, message) => {
  await expect(imported(name, content)).rejects.toThrow(message);
});

test.each([
  ["a large file", "q.csv", () => Buffer.alloc(33 * 2 ** 20, "a"), /limit of 32 MB/],
  ["too many cells", "q.csv", () => `question,answer\n${",".repeat(6_000_000)}x`, /limit of 5,000,000 cells/],
  ["too many rows", "q.txt", () => "Why?\n".repeat(100_001), /limit of 100,000 rows/],
  ["a long question", "q.txt", () => "a".repeat(10_001), /limit of 10,000 characters/],
  [
    "a workbook that unpacks hugely",
    "q.xlsx",
    () => workbook({ S: ROWS }, { "xl/sharedStrings.xml": " ".repeat(65 * 2 ** 20) }),
    /unpacks to more than the limit of 64 MB/,
  ],
  [
    "a cell in the far corner",
    "q.xlsx",
    () => workbook({ S: `${rowsXml(ROWS)}<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>` }),
    /limit of 5,000,000 cells/,
  ],
])("%s is past a limit", async (_, name, content, message) => {
  await expect(imported(name, content())).rejects.toThrow(message);
});

test("a workbook that understates its size is refused", async () => {
  const bytes = workbook({ S: ROWS }, { "xl/sharedStrings.xml": " ".repeat(2 ** 20) });
  const UNPACKED_SIZE = 24;
  bytes.writeUInt32LE(100, bytes.lastIndexOf("PK\x01\x02") + UNPACKED_SIZE);
  await expect(imported("q.xlsx", bytes)).rejects.toThrow(/too many bytes/);
});
