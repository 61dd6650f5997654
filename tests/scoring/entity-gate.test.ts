import { join } from "node:path";
import { compareResults, generateEntities, getHandler, rankResults, scoreEntities, writeReports } from "gigamind-eval";
import { expect, test } from "vitest";
import { read } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

const python = await getHandler("python");
const dataset = scratch({ "a.py": Array.from({ length: 100 }, (_, n) => `def f${n}():\n    "Doc."\n`).join("") });
await generateEntities({ source: join(dataset, "a.py") });

/** Scores the handler's entities as `change` leaves each, which drops one by returning `[]`. */
function scoreWith(change = (entity) => entity, unsupported_fields = []) {
  const system =
    () =>
    ({ source, module_path }) => ({
      results: python.parse(source, { modulePath: module_path }).flatMap(change),
      unsupported_fields,
    });
  return scoreEntities({ dataset, system });
}
const withoutDocstring = ({ docstring, ...entity }) => entity;
const wrongEnd = (entity) => ({ ...entity, line_end: 999 });

test("an extractor that gives up a field regresses, and one that takes it up doesn't", async () => {
  const [whole, partial] = [await scoreWith(), await scoreWith(withoutDocstring, ["docstring"])];
  expect(compareResults(whole, partial)).toMatchObject({
    verdict: "regressed",
    reasons: ["unsupported_fields newly lists docstring"],
  });
  expect([compareResults(partial, whole).verdict, compareResults(partial, partial).verdict]).toEqual([
    "passed",
    "passed",
  ]);
});

test("a drop in files whose source has changed is a doubt, and those files alone are none", async () => {
  const source = scratch({ "a.py": "def a(): pass\n", "b.py": "def b(): pass\n", "c.py": "async def c(): pass\n" });
  const out = join(scratch(), "entities.jsonl");
  async function scoreKeeping(keep) {
    await generateEntities({ source, out });
    const system = () => (request) => python.parse(request.source, { modulePath: request.module_path }).filter(keep);
    return scoreEntities({ dataset: out, source, system });
  }
  const baseline = await scoreKeeping(() => true);
  writeFiles(source, { "c.py": "# A new line.\nasync def c(): pass\n" });
  expect(compareResults(baseline, await scoreKeeping(() => true))).toMatchObject({ verdict: "passed", pairs: 2 });
  expect(compareResults(baseline, await scoreKeeping(({ is_async }) => !is_async))).toMatchObject({
    verdict: "inconclusive",
    doubts: [expect.stringContaining("from 1.000 to 0.000 in 1 file whose ground truth has changed")],
  });
});

test("a field that goes wrong in entities that were already wrong regresses", async () => {
  const baseline = await scoreWith(wrongEnd);
  const candidate = await scoreWith((entity) => ({ ...wrongEnd(entity), entity_type: "method" }));
  expect(compareResults(baseline, candidate)).toMatchObject({ verdict: "regressed", losses: 100, wins: 0 });
  expect(compareResults(candidate, baseline)).toMatchObject({ verdict: "passed", losses: 0, wins: 100 });
});

test("an entity that goes from different to missing is a loss, counted apart from the files", async () => {
  const candidate = await scoreWith((entity) => (entity.name === "f7" ? [] : wrongEnd(entity)));
  const comparison = compareResults(await scoreWith(wrongEnd), candidate);
  expect(comparison).toMatchObject({
    verdict: "regressed",
    movements: [{ name: "a.py:15 f7", before: "different", after: "missing" }],
  });
  const out = scratch();
  await writeReports({ ...candidate, comparison }, { out });
  expect(read(out, "summary.md")).toContain("- 1 file paired.\n- Among the entities: 0 wins, 1 loss.\n");
});

test("an extractor that never gives a field is told about unsupported_fields", async () => {
  expect((await scoreWith(withoutDocstring)).warnings).toMatchObject([
    { code: "absent-field", message: expect.stringContaining('"unsupported_fields": ["docstring"]') },
  ]);
  expect((await scoreWith((entity, n) => (n > 0 ? withoutDocstring(entity) : entity))).warnings).toEqual([]);
});

test("an extractor that loses many entities is ranked worse, though they are all in one file", async () => {
  const [whole, half] = [await scoreWith(), await scoreWith((entity) => (entity.line_start > 100 ? [] : entity))];
  const { ranking } = await rankResults([
    { ...whole, system: "whole" },
    { ...half, system: "half" },
  ]);
  expect(ranking.map(({ tied_with_best }) => tied_with_best)).toEqual([true, false]);
});
