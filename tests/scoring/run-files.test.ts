import { join } from "node:path";
import fc from "fast-check";
import { scoreSearch, writeReports } from "gigamind-eval";
import { expect, test } from "vitest";
import { jsonLines, nodeCommand, read } from "../support/cli.ts";
import { fuzz } from "../support/fuzz.ts";
import { scratch } from "../support/scratch.ts";
import { datasetOf, numberedSet } from "../support/vaults.ts";

const { notes, dataset } = numberedSet(4);
const fileOf = (content) => join(scratch({ file: content }), "file");
const score = (run, options = {}) => scoreSearch({ notes, dataset, system: `run:${fileOf(run)}`, ...options });
const datasetWith = (ids) => datasetOf(ids.map((id) => ({ id, query: "x", expected_notes: ["n0.md"] })));
const warningsOf = ({ warnings }, wanted) => warnings.filter(({ code }) => code === wanted).map((w) => w.message);

test.each([
  ["infinite scores", "q0 Q0 n1 3 -inf x\nq0 Q0 n0 4 -Infinity x\nq0 Q0 n2 2 -5 x\nq0 Q0 n3 1 +INF x\n"],
  ["extra columns", "q0 Q0 n3 1 4 x 0.3 seen\nq0 Q0 n2 2 3 my run\nq0 Q0 n1 3 2 x\t#\nq0 Q0 n0 4 1 x \n"],
  [
    "comments",
    "# id Q0 doc rank score tag\n#q0 Q0 n0 0 9 x\nq0 Q0 n0 4 1 x\nq0 Q0 n1 3 2 x\nq0 Q0 n2 2 3 x\nq0 Q0 n3 1 4 x",
  ],
  [
    "another query in between",
    "q0 0 n3 1 4 x\rq1 0 n0 1 9 x\rq0 0 n2 2 3 x\rq0 0 n1 3 2 x\rq1 0 n2 2 1 x\rq0 0 n0 4 1 x",
  ],
  [
    "Python's JSON",
    '{"id": "q0", "results": [{"note": "n3", "score": Infinity}, "n2", "n1", {"note": "n0", "score": -Infinity}]}',
  ],
  ["BEIR's scores by query", JSON.stringify({ q0: { n0: -1, n1: 2, n2: 2, n3: 2.5 }, q1: {} }, undefined, 1)],
  ["ranges", jsonLines([{ id: "q0", results: [{ note: "n3", start: 0, end: 2 }, "n2", { note: "n1" }, "n0"] }])],
])("a run with %s", async (_, run) => {
  const result = await score(run);
  expect(result.items[0].results).toEqual(["n3.md", "n2.md", "n1.md", "n0.md"]);
  expect(result.warnings.map(({ code }) => code)).toEqual(["missing-query"]);
});

test.each([
  ["q0 Q0 n0 1 1 x\nq0 Q0 n1 2 nan x\n", /file:2: expected/],
  ["\n\nq0 Q0 Chapter 3.md 1 0.5 x\n", /file:3: expected.*%20/s],
  ['{"id": "q0", "results": []}\n{"id": "q1" "results": []}\n', /file:2: not JSON \(expected a comma/],
  ['[\n {\n  "id": "q0",\n  "results": ["n0",\n   n1]\n }\n]', /file:5: not JSON/],
  ['// my run\n{"id": "q0", "results": []}', /file:1: expected.*no heading or other text/s],
  ['{"id": null, "results": []}', /file:1: expected \{"id"/],
  [Buffer.from("q0 Q0 n0 1 1 x\n".repeat(9000).concat("q0 Q0 é 1 1 x\n"), "latin1"), /Save it as UTF-8/],
  [Buffer.from("q0 Q0 n0 1 1 x\n", "utf16le"), /Save it as UTF-8/],
])("a bad run is refused at its place (%#)", (run, message) => expect(score(run)).rejects.toThrow(message));

test("whatever the ids, our own run.trec reads back the same", async () => {
  const id = fc.string({ minLength: 1, unit: fc.constantFrom(...'#[{"% 20a\n\ufeff가') });
  const property = fc.asyncProperty(fc.uniqueArray(id, { minLength: 1, maxLength: 4 }), async (ids) => {
    const [options, out] = [{ notes, dataset: datasetWith(ids) }, scratch()];
    const system = () => (request) => [`n${ids.indexOf(request.id)}`];
    await writeReports(await scoreSearch({ ...options, system }), { out });
    const { items, warnings } = await scoreSearch({ ...options, system: `run:${join(out, "run.trec")}` });
    expect([items.map(({ results }) => results), warnings]).toEqual([ids.map((_, n) => [`n${n}.md`]), []]);
    expect(read(out, "run.trec")).not.toMatch(/^#/m);
  });
  await fc.assert(property, fuzz(40));
});

test("another tool's run may hold ids as they are", async () => {
  const ids = ["#1", "50%25"];
  const { items } = await score(ids.map((id) => `${id} Q0 n0 1 1 x\n`).join(""), { dataset: datasetWith(ids) });
  expect(items.map(({ rank }) => rank)).toEqual([1, 1]);
});

test("whole numbers are ids, digit for digit, in a dataset, a run and a process's replies", async () => {
  const ids = ["7", "9007199254740993", "9007199254740992", "18446744073709551615"];
  const records = ids.map(
    (id, n) => `{"seen": {"id": 1}, "id": ${id}, "query": "x", "expected_notes": ["n${n}.md"]}\n`,
  );
  const replies = ids.map((id, n) => `{"id": ${id}, "results": ["n${n}"]}\n`);
  const script = `process.stdin.on("data", (lines) => {
    for (const [, id] of String(lines).matchAll(/"id":"(\\d+)"/g))
      process.stdout.write(${JSON.stringify(replies)}[${JSON.stringify(ids)}.indexOf(id)]);
  });`;
  for (const system of [
    `run:${fileOf(replies.join(""))}`,
    `run:${fileOf(ids.map((id, n) => `${id} Q0 n${n} 1 1 x\n`).join(""))}`,
    `process:${nodeCommand(fileOf(script))}`,
  ]) {
    const { items } = await scoreSearch({ notes, dataset: fileOf(records.join("")), system });
    expect(items.map(({ id, rank }) => [id, rank])).toEqual(ids.map((id) => [id, 1]));
  }
  await expect(score("", { dataset: datasetWith([7, "7"]) })).rejects.toThrow(/"7" is a duplicate/);
  await expect(score("", { dataset: datasetWith([1.5]) })).rejects.toThrow(/"id" is 1.5: expected text or a whole/);
});

test.each([
  ["distances", "q0 Q0 n0 1 0.1 x\nq0 Q0 n1 2 0.7 x\nq1 Q0 n1 1 0.2 x\n", [/1 query, such as "q0".*negate distances/]],
  ["scores that are all 0", "q0 Q0 n0 1 0 x\nq0 Q0 n1 2 0 x\n", [/all equal/]],
  ["a tie", "q0 Q0 n0 1 5 x\nq0 Q0 n1 2 5 x\nq0 Q0 n2 3 4 x\n", []],
  ["ranks that are all 0", "q0 Q0 n0 0 1 x\nq0 Q0 n1 0 2 x\n", []],
  ["no ranks", "q0 Q0 n0 - 1 x\nq0 Q0 n1 - 2 x\n", []],
])("whether the scores go against the ranks, with %s", async (_, run, messages) => {
  expect(warningsOf(await score(run), "rank-order")).toEqual(messages.map((text) => expect.stringMatching(text)));
});

test("a system that returns a note and its copy is told so, and one that returns only the copy is not", async () => {
  const warningsFor = async (...results) =>
    warningsOf(await score(jsonLines([{ id: "q0", results }])), "indexed-twice");
  expect(await warningsFor("n0.md", "eval/notes/n0.md")).toEqual([expect.stringContaining('"eval/notes/n0.md"')]);
  expect(await warningsFor("eval/notes/n0.md#one", "eval/notes/n0.md#a/eval/b")).toEqual([]);
});

test("the copy itself may be named by whole and by relative paths, but not beside its originals", async () => {
  const copy = join(scratch({ "eval/notes/n0.md": "Note 0." }), "eval/notes");
  const codesFor = async (...results) => {
    const { warnings } = await score(jsonLines([{ id: "q0", results }]), { notes: copy, dataset: datasetWith(["q0"]) });
    return warnings.map(({ code }) => code);
  };
  expect(await codesFor("./n0", join(copy, "n0.md:3"), `file://${copy}/n0.md`)).toEqual([]);
  expect(await codesFor("docs/n0.md", "eval/notes/n0.md")).toEqual(["indexed-twice"]);
});

test("two runs in one file are named", async () => {
  const run = "q0 Q0 n0 1 9 words\nq0 Q0 n1 2 8 words\nq1 Q0 n1 1 9 other\nq0 Q0 n2 1 0.9 vectors\n";
  const result = await score(run);
  expect(warningsOf(result, "several-runs")).toEqual([expect.stringContaining('"words" and "vectors"')]);
  expect(warningsOf(result, "rank-order")).toEqual([]);
});

test("a run that lacks queries gets a warning, unless they weren't asked", async () => {
  const [{ id }] = (await scoreSearch({ notes, dataset, sample: 1 })).items;
  const run = jsonLines([{ id, results: ["n0"] }]);
  expect(warningsOf(await score(run), "missing-query")).toEqual([expect.stringContaining("lacks 3 of 4 queries")]);
  expect((await score(run, { sample: 1 })).warnings).toEqual([]);
});

test.each(["utf8", "utf16le"])("a long run in %s keeps its lines and characters across chunks", async (encoding) => {
  // Lines of an odd length put a chunk's end at every place in a line, sooner or later.
  const rows = Array.from({ length: 70_000 }, (_, n) => `가😀 Q0 n${n % 3} 0 ${100_000 + n} xy\r\n`);
  const run = (last) => Buffer.from(`\ufeff${rows.join("")}${last}`, encoding);
  const options = { dataset: datasetWith(["가😀"]) };
  const { items, warnings } = await score(run(""), options);
  expect(items[0].results).toEqual(["n0.md", "n2.md", "n1.md"]);
  // All those rows name three notes. A character that was torn apart would give an unknown id.
  expect(warnings).toMatchObject([{ code: "few-notes", message: expect.stringContaining("write more to a run file") }]);
  await expect(score(run("cut"), options)).rejects.toThrow(/file:70001: /);
});
