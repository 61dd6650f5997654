import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { exportDataset, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { read } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { linksOf, queriesOf } from "../support/vaults.ts";

// Other systems refuse to make such a folder.
test.runIf(process.platform === "linux").each([false, true])(
  "a folder whose name isn't UTF-8 is a warning, with followSymlinks %s",
  async (followSymlinks) => {
    const notes = scratch({ "a.md": "[[b]]" });
    mkdirSync(Buffer.concat([Buffer.from(`${notes}/caf`), Buffer.from([0xe9])]));
    const { summary } = await linksOf(notes, { followSymlinks });
    expect(summary.warnings).toMatchObject([{ code: "unreadable", message: "skipped: its name is not UTF-8" }]);
  },
);

test("no note with NULs is masked into one that can't be read", async () => {
  const link = `[[${"long name ".repeat(9)}|x]]`;
  const { dataset, copy, summary } = await linksOf({ "few.md": `\0${link}`, "many.md": `\0\0\0\0${link}` });
  expect(summary).toMatchObject({ links_removed: 1, skipped: { "nul-bytes": 1 } });
  expect(await validateDataset({ dataset, notes: copy })).toMatchObject({ valid: true, records: 1 });
});

test("a corpus whose titles are all dates is also exported as tables, whose types the card states", async () => {
  const { dataset, notes } = await queriesOf({ "2031-04-09.md": 'A "hot"\tday.\n', "2031-04-10.md": "" });
  const out = scratch();
  await exportDataset({ dataset, notes, format: "beir", out });
  expect(read(out, "corpus.tsv")).toBe(
    '_id\ttitle\ttext\n2031-04-09.md\t2031-04-09\t"A ""hot""\tday.\n"\n2031-04-10.md\t2031-04-10\t\n',
  );
  expect(read(join(out, "README.md"))).toMatch(/path: corpus\.tsv.*name: title\n +dtype: string/s);
});
