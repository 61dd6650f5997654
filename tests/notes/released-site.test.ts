import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { exportDataset, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { ROOT, readRecords } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";

// The first release took this site for a vault, and read its headings and notes otherwise. It is never regenerated.
const RELEASED = join(ROOT, "tests/fixtures/format-v1-site");

test.each([
  ["queries.jsonl", "site"],
  ["links.jsonl", "masked"],
])("%s, as the first release made it of a site, opens whole with or without its manifest", async (name, corpus) => {
  const folder = scratch();
  cpSync(RELEASED, folder, { recursive: true });
  const [inputs, out] = [{ dataset: join(folder, name), notes: join(folder, corpus) }, scratch()];
  expect(await validateDataset({ ...inputs, fix: true })).toMatchObject({ valid: true, repaired: 0, written: false });

  await exportDataset({ ...inputs, format: "beir", out });
  expect(readRecords(out, "corpus.jsonl").map(({ title }) => title)).toEqual([
    "clay",
    "clay.sync-conflict-20310102-030405-ABCDEFG",
    "setting-up-a-kiln",
  ]);

  rmSync(`${inputs.dataset}.manifest.json`);
  expect(await validateDataset(inputs)).toMatchObject({ valid: true, faults: [] });
});
