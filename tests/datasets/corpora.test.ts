import { join } from "node:path";
import { exportDataset, scoreSearch, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, EXAMPLE_VAULT, ROOT, readRecords } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { datasetOf, queriesOf } from "../support/vaults.ts";

const source = join(ROOT, "examples/code");
const dataset = datasetOf([{ id: "q1", query: "recipe", expected_notes: ["glazes/recipe.py"] }]);

test("a query can expect a source file", async () => {
  expect(await validateDataset({ dataset, source })).toMatchObject({ task: "search", valid: true, notices: [] });
  expect(cli(["search", "--dataset", dataset, "--source", source, "--json"]).json.metrics.mrr.mean).toBe(1);
  for (const name of [join(source, "glazes/recipe.py"), "Glazes\\Recipe", "./glazes/recipe.py"]) {
    expect((await scoreSearch({ dataset, source, system: () => () => [name] })).items[0].results).toEqual([
      "glazes/recipe.py",
    ]);
  }
  const out = scratch();
  await exportDataset({ dataset, source, format: "beir", out });
  expect(readRecords(out, "corpus.jsonl")).toContainEqual({
    _id: "glazes/recipe.py",
    title: "recipe.py",
    text: expect.stringContaining("class "),
  });
});

test("no path leads out of the source folder", async () => {
  const outside = datasetOf([{ id: "q1", query: "raku", expected_notes: ["../vault/firing/Raku.md"] }]);
  expect((await validateDataset({ dataset: outside, source })).faults).toMatchObject([
    { code: "missing-file", message: expect.stringContaining("lies outside") },
  ]);
});

test("the wrong sort of corpus, both or none is an error that names the flag", async () => {
  const generated = await queriesOf(EXAMPLE_VAULT);
  await expect(scoreSearch({ dataset: generated.dataset, source })).rejects.toThrow("Pass --notes, not --source");
  await expect(scoreSearch({ dataset, source, notes: EXAMPLE_VAULT })).rejects.toThrow("not both");
  await expect(scoreSearch({ dataset })).rejects.toThrow("--notes or --source needs a path");
});

test.each([
  ["search", { query: "raku", expected_notes: ["firing/Raku.md"], source_note: "Start here.md" }],
  ["search", { query: "teapots", answerable: false, anchor_range: null }],
  ["search", { query: "raku", expected_notes: ["firing/Raku.md"], entities: ["raku"], language: "en" }],
  [
    "links",
    {
      source_note: "a.md",
      anchor: "a",
      anchor_range: { start: 0, end: 1 },
      expected_links: ["b"],
      expected_notes: [],
      query: "a",
    },
  ],
  ["entities", { file: "a.py", language: "python", entities: [], query: "a" }],
])("a field of another task leaves a %s record what it is: %j", async (task, record) => {
  expect(await validateDataset({ dataset: datasetOf([{ id: "1", ...record }]) })).toMatchObject({ task, valid: true });
});
