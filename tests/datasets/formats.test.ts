import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import {
  compareResults,
  generateEntities,
  scoreEntities,
  scoreLinks,
  scoreSearch,
  validateDataset,
} from "gigamind-eval";
import { expect, test } from "vitest";
import { ROOT, read, readRecords, snapshot } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { linksOf, queriesOf } from "../support/vaults.ts";

// Written by the first release. Every later one must open these files, so they are never regenerated.
const V1 = join(ROOT, "tests/fixtures/format-v1");
const SETS = {
  search: [scoreSearch, { dataset: join(V1, "queries.jsonl"), notes: join(V1, "vault") }],
  links: [scoreLinks, { dataset: join(V1, "links.jsonl"), notes: join(V1, "masked") }],
  entities: [scoreEntities, { dataset: join(V1, "entities.jsonl"), source: join(V1, "code") }],
};

test.each(Object.keys(SETS))("a %s dataset, manifest and result of format version 1 open whole", async (task) => {
  const [score, inputs] = SETS[task];
  expect(await validateDataset(inputs)).toMatchObject({ task, valid: true, notices: [], warnings: [] });
  const comparison = compareResults(join(V1, `${task}.result.json`), await score(inputs));
  expect(comparison.pairs).toBeGreaterThan(0);
  expect(comparison).toMatchObject({ regressed: false, unpaired: { baseline: 0, candidate: 0 } });
});

test("every Node version and machine generates these very bytes", async () => {
  const entities = join(scratch(), "entities.jsonl");
  await generateEntities({ source: join(V1, "code"), out: entities });
  expect(read((await queriesOf(join(V1, "vault"), { kinds: "all" })).dataset)).toBe(read(V1, "queries.jsonl"));
  expect(read((await linksOf(join(V1, "vault"), { removeRatio: 0.5 })).dataset)).toBe(read(V1, "links.jsonl"));
  expect(read(entities)).toBe(read(V1, "entities.jsonl"));
});

test("the shipped schemas are those of the code (`npm run schemas` updates them)", () => {
  const out = scratch();
  execFileSync(process.execPath, ["--import", "tsx", "scripts/write-schemas.ts", out], { cwd: ROOT });
  expect(snapshot(join(ROOT, "schemas"))).toEqual(snapshot(out));
});

test("another validator accepts our files by the shipped schemas, and refuses an empty object", () => {
  const json = (...parts) => JSON.parse(read(...parts));
  const samples = {
    query: readRecords(V1, "queries.jsonl"),
    link: readRecords(V1, "links.jsonl"),
    "ground-truth": readRecords(V1, "entities.jsonl"),
    manifest: ["queries", "links", "entities"].map((name) => json(V1, `${name}.jsonl.manifest.json`)),
    result: Object.keys(SETS).map((task) => json(V1, `${task}.result.json`)),
    locale: Object.keys(snapshot(join(ROOT, "locales"))).map((name) => json(ROOT, "locales", name)),
  };
  for (const [name, values] of Object.entries(samples)) {
    const isValid = new Ajv2020().compile(json(ROOT, `schemas/${name}.schema.json`));
    expect([name, values.filter((value) => !isValid(value)), isValid({})]).toEqual([name, [], false]);
  }
});
