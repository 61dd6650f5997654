import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, jsonLines, ROOT } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";

const record = (id, query, note, fields) => ({ id, query, expected_notes: [note], ...fields });
const cwd = scratch({
  "notes/clay/Porcelain.md": "White.\n",
  "notes/firing/deep/Raku.md": "Smoke.\n",
  "notes/Start.md": "Begin.\n",
  "made.jsonl": jsonLines([
    record("a", "porcelain", "clay/Porcelain.md", { kind: "title" }),
    record("b", "raku", "firing/deep/Raku.md", { kind: "title" }),
  ]),
  "own.jsonl": jsonLines([record("c", "where to commence", "Start.md")]),
  "clash.jsonl": jsonLines([record("a", "smoke", "firing/deep/Raku.md")]),
});
const search = (...flags) => cli(["search", "--notes", "notes", "--dataset", "made.jsonl", ...flags], { cwd });
const countsOf = (slices) => Object.fromEntries(Object.entries(slices).map(([name, { count }]) => [name, count]));

test("datasets are scored together, with a slice for each, for each top folder, and for records of no kind", () => {
  const { counts, slices } = search("--dataset", "own.jsonl", "--json").json;
  expect(counts.scored).toBe(3);
  expect(countsOf(slices.dataset)).toEqual({ "made.jsonl": 2, "own.jsonl": 1 });
  expect(countsOf(slices.kind)).toEqual({ title: 2, other: 1 });
  expect(countsOf(slices.folder)).toEqual({ clay: 1, firing: 1, "(root)": 1 });
  expect(slices.dataset["own.jsonl"].metrics.mrr.mean).toBe(0);
});

test("fixtures of entities are scored together too", () => {
  const flags = ["go", "python"].flatMap((name) => ["--dataset", join(ROOT, "tests/fixtures/code_intel", name)]);
  expect(Object.keys(cli(["entities", ...flags, "--json"]).json.slices.dataset)).toEqual(["go", "python"]);
});

test("an id in two datasets is refused", () => {
  expect(search("--dataset", "clash.jsonl")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('made.jsonl and clash.jsonl both have "a"'),
  });
});

test.each([
  ["search", "--notes"],
  ["search", "--k"],
  ["search", "--system"],
  ["compare", "--metric"],
  ["validate", "--dataset"],
  ["generate-queries", "--out"],
])("%s refuses a second %s", (command, flag) => {
  expect(cli([command, flag, "1", `${flag}=2`], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`${flag} is given twice`),
  });
});
