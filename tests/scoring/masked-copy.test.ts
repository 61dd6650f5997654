import { cpSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  generateLinks,
  generateQueries,
  importQueries,
  rankResults,
  rankSystems,
  scoreSearch,
  validateDataset,
} from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, EXAMPLE_VAULT, read, readRecords, snapshot } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";

async function sentencesOf(notes) {
  const folder = scratch();
  const [dataset, copy] = [join(folder, "q.jsonl"), join(folder, "copy")];
  await generateQueries({ notes, out: dataset, outNotes: copy, kinds: ["sentence"] });
  return { dataset, notes: copy };
}

const made = await sentencesOf(EXAMPLE_VAULT);
const hard = (await scoreSearch(made)).items.filter(({ rank }) => rank !== 1).map(({ id }) => id);
const answers = new Map(readRecords(made.dataset).map(({ id, expected_notes }) => [id, expected_notes]));
const missing = (ids) => () => (request) => (ids.includes(request.id) ? [] : answers.get(request.id));

test("a system that gets nearly all the hard sentences right is suspected of having the originals", async () => {
  const baseline = await scoreSearch({ ...made, system: missing(hard.slice(0, 1)) });
  expect(baseline).toMatchObject({ leak_signs: { hard_queries: hard.length, found: hard.length - 1 }, warnings: [] });
  const { comparison } = await scoreSearch({ ...made, baseline });
  expect(comparison.notices).toEqual([expect.stringContaining("The baseline may have indexed the original")]);
});

test("one that misses over a quarter of them isn't, however well it does on the rest", async () => {
  const result = await scoreSearch({ ...made, system: missing(hard.slice(0, hard.length / 4 + 1)) });
  expect(result.metrics["hit@1"].mean).toBeGreaterThan(0.75);
  expect(result).not.toHaveProperty("leak_signs");
});

test("a weak one is suspected if it names the originals by their paths, and not if it names a copy of the copy", async () => {
  const naming = (folder) => () => (request) => missing(hard)()(request).map((note) => join(folder, note));
  const second = join(scratch(), "notes");
  cpSync(made.notes, second, { recursive: true });
  expect((await scoreSearch({ ...made, system: naming(EXAMPLE_VAULT) })).leak_signs.named_original).toMatch(/\.md$/);
  expect(await scoreSearch({ ...made, system: naming(second) })).not.toHaveProperty("leak_signs");
});

test("nor is a perfect one on queries that were cut from nothing", async () => {
  const dataset = join(scratch(), "q.jsonl");
  await generateQueries({ notes: EXAMPLE_VAULT, out: dataset, kinds: "all" });
  const right = new Map(readRecords(dataset).map(({ id, expected_notes }) => [id, expected_notes]));
  const system = () => (request) => right.get(request.id);
  expect(await scoreSearch({ dataset, notes: EXAMPLE_VAULT, system })).not.toHaveProperty("leak_signs");
});

test("an engine with its own way to the originals is named before the winner, in every report", async () => {
  const engine = `import make from ${JSON.stringify(new URL("../../examples/systems/module.mjs", import.meta.url).href)};
    export default () => make({ notes: ${JSON.stringify(EXAMPLE_VAULT)} });`;
  const cwd = scratch({ "own.mjs": engine });
  const flags = ["--dataset", made.dataset, "--notes", made.notes, "--system", "module:own.mjs", "--strict"];
  const ranked = cli(["rank", ...flags, "--system", "bm25", "--out", "ranking"], { cwd });
  const scored = cli(["search", ...flags, "--out", "scored"], { cwd });
  expect([ranked.status, scored.status]).toEqual([0, 0]);
  for (const text of [ranked.stdout, read(cwd, "ranking/summary.md"), read(cwd, "ranking/report.html")])
    expect(text).toMatch(/check that module:own\.mjs searches the masked copy.*beyond chance/s);
  for (const text of [scored.stdout, read(cwd, "scored/summary.md"), read(cwd, "scored/report.html")])
    expect(text).toContain("may have indexed your original files");
  expect((await rankSystems({ ...made, systems: ["bm25", "titles"] })).suspected_leaks).toEqual([]);
});

const SITE = {
  "mkdocs.yml": "site_name: Studio\nnav:\n  - Cooling down: kiln.md\n",
  "docs/kiln.md": `The kiln must cool for a whole day. ${"Wait by the door until it is safe. ".repeat(3)}\n`,
  "questions.csv": "question,answer\nhow long do I wait,Cooling down\n",
};

test("a copy keeps the titles that its site's settings gave, for questions and in any order of datasets", async () => {
  const site = scratch(SITE);
  const { dataset, notes } = await sentencesOf(join(site, "docs"));
  const out = join(scratch(), "people.jsonl");
  expect((await importQueries({ file: join(site, "questions.csv"), notes, out })).unlabelled).toEqual([]);

  const system = () => () => ["Cooling down"];
  rmSync(`${out}.manifest.json`);
  expect((await scoreSearch({ dataset: out, notes, system })).metrics["hit@1"].mean).toBe(1);

  // An earlier release's copy doesn't say how it was read, and nor do the questions that were imported for it.
  rmSync(join(notes, ".gigamind"), { recursive: true });
  const older = join(scratch(), "people.jsonl");
  const file = join(scratch({ "q.csv": "question,answer\nhow long do I wait,kiln.md\n" }), "q.csv");
  await importQueries({ file, notes, out: older });
  expect((await scoreSearch({ dataset: [older, dataset], notes, system })).metrics["hit@1"].mean).toBe(1);
});

test("a link dataset is not repaired against the original notes, even once they have moved", async () => {
  const root = scratch();
  const [notes, dataset] = [join(root, "vault"), join(root, "out/links.jsonl")];
  cpSync(EXAMPLE_VAULT, join(notes, "old"), { recursive: true });
  await generateLinks({ notes, dataset, outNotes: join(root, "copy") });
  renameSync(join(notes, "old"), join(notes, "new"));
  const before = snapshot(join(root, "out"));
  await expect(validateDataset({ dataset, notes, fix: true })).rejects.toThrow("labels a masked copy");
  expect(snapshot(join(root, "out"))).toEqual(before);
});

async function questionsOf(notes, answer, out = join(scratch(), "people.jsonl")) {
  const file = join(scratch({ "q.csv": `question,answer\nwhy the fine cracks,${answer}\n` }), "q.csv");
  await importQueries({ file, notes, out });
  return out;
}

test("a ranking cautions if people's questions were asked of the copy, and not if of the originals", async () => {
  const [sentences, people] = [await sentencesOf(EXAMPLE_VAULT), await questionsOf(EXAMPLE_VAULT, "Crazing")];
  const rank = (options) => rankSystems({ ...options, systems: ["bm25", "titles"] });
  const together = await rank({ dataset: [sentences.dataset, people], notes: sentences.notes });
  expect(together.notices).toEqual([expect.stringContaining("asked of the masked copy")]);
  const apart = [await rank(sentences), await rank({ dataset: people, notes: EXAMPLE_VAULT })];
  expect(rankResults(apart.flatMap(({ results }) => results))).toMatchObject({ notices: [], agreement: { pairs: 1 } });
  const onCopy = [apart[0], await rank({ dataset: people, notes: sentences.notes })];
  expect(rankResults(onCopy.flatMap(({ results }) => results)).notices).toEqual(together.notices);
});

test("a label that is stale only because of the folder names that cause before a repair", async () => {
  const notes = join(scratch(), "vault");
  cpSync(EXAMPLE_VAULT, notes, { recursive: true });
  const sentences = await sentencesOf(notes);
  writeFileSync(join(notes, "Salt.md"), "Salt is thrown in through the ports.\n");
  const people = await questionsOf(notes, "Salt");
  await expect(scoreSearch({ dataset: people, notes: sentences.notes })).rejects.toThrow("is a masked copy. If");
  await expect(scoreSearch({ dataset: people, notes, exclude: ["Salt.md"] })).rejects.toThrow("the same --exclude");
  await questionsOf(notes, "Salt", sentences.dataset);
  await expect(scoreSearch(sentences)).rejects.toThrow("run generate-queries --update");
});
