import { readdirSync } from "node:fs";
import { join } from "node:path";
import { scoreEntities, scoreLinks, scoreSearch, writeReports } from "gigamind-eval";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { cli, ROOT, read } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { linksOf, numberedSet } from "../support/vaults.ts";

test("result.json is what --json prints, and every item", () => {
  const [{ dataset, notes }, out] = [numberedSet(3), scratch()];
  const { json } = cli(["search", "--dataset", dataset, "--notes", notes, "--out", out, "--json"]);
  const { items, ...rest } = JSON.parse(read(out, "result.json"));
  expect([rest, items.length]).toEqual([json, 3]);
  expect(readdirSync(out).sort()).toEqual([
    ".gigamind",
    "junit.xml",
    "report.html",
    "result.json",
    "run.trec",
    "summary.md",
  ]);
});

test("run.trec scores the same again, and goes when another task takes the folder", async () => {
  const [set, out] = [numberedSet(5), scratch()];
  const result = await scoreSearch({ ...set, system: () => () => ["n3", "no such note", "n1", "n0"] });
  await writeReports(result, { out });
  expect((await scoreSearch({ ...set, system: `run:${join(out, "run.trec")}` })).metrics).toEqual(result.metrics);
  await writeReports(await scoreEntities({ dataset: join(ROOT, "tests/fixtures/code_intel/go") }), { out });
  expect(readdirSync(out)).not.toContain("run.trec");
});

test("users' text stays text in Markdown, XML and the terminal", async () => {
  const query = "a|b <img> *c* [d](e) `f` ]]> \u001b[31m\u0000\n# g";
  const [set, before, after] = [numberedSet(1, () => ({ query })), scratch(), scratch()];
  await writeReports(await scoreSearch({ ...set, system: () => () => ["n0"] }), { out: before });
  await writeReports(await scoreSearch({ ...set, system: () => () => [], baseline: before }), { out: after });
  const row = read(after, "summary.md")
    .split("\n")
    .find((line) => line.includes("img"));
  expect(row.split(/(?<!\\)\|/)).toHaveLength(5);
  expect(fromMarkdown(row).children[0].children).toMatchObject([
    { type: "text", value: expect.stringContaining("a|b <img> *c* [d](e) `f`") },
  ]);
  for (const text of [read(after, "junit.xml"), cli(["compare", before, after]).stdout]) {
    expect(text).toContain("\\u001b[31m\\u0000");
  }
  expect(read(after, "junit.xml")).not.toMatch(/<img|\]\]>/);
});

test("every report says when a comparison was skipped, and JUnit has an error's text in its body", async () => {
  const [set, baseline, out] = [numberedSet(3), scratch(), scratch()];
  await writeReports(await scoreSearch(set), { out: baseline });
  const engine = scratch({ "engine.mjs": 'export default () => () => { throw new Error("no index"); };' });
  const flags = ["--system", `module:${join(engine, "engine.mjs")}`, "--baseline", baseline, "--out", out];
  const { status, stdout } = cli(["search", "--dataset", set.dataset, "--notes", set.notes, ...flags]);
  expect(status).toBe(2);
  for (const text of [stdout, ...["summary.md", "report.html", "junit.xml"].map((name) => read(out, name))]) {
    expect(text).toMatch(/The comparison with bm25, from .* was skipped/);
  }
  expect(read(out, "junit.xml")).toMatch(/<error [^>]*>[^<]*no index[^<]*<\/error>/);
});

test("a cut list of losses says how many it leaves out, and JUnit has them in the failure's body", async () => {
  const [set, out] = [numberedSet(146), scratch()];
  const baseline = await scoreSearch({ ...set, system: () => (request) => [request.query] });
  const result = await scoreSearch({ ...set, baseline, system: () => () => [] });
  await writeReports(result, { out });
  expect(result.comparison.movements).toHaveLength(146);
  expect(read(out, "summary.md")).toContain("and 136 more");
  expect(read(out, "junit.xml")).toMatch(/<failure [^>]*>Regression: .*rank 1 → not found\nand 126 more<\/failure>/s);
});

test("links that don't give away their target's name have a slice", async () => {
  const { dataset, copy } = await linksOf({ "a.md": "A [[Kiln]], or [[Kiln|an oven]].\n", "Kiln.md": "Hot.\n" });
  const { slices, counts } = await scoreLinks({ dataset, notes: copy });
  expect([counts.scored, slices.anchor]).toMatchObject([2, { "not the name": { count: 1 } }]);
});
