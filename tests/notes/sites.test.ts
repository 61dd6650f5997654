import { join } from "node:path";
import { exportDataset, validateDataset } from "gigamind-eval";
import { describe, expect, test } from "vitest";
import { readRecords, snapshot } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { linksOf, queriesOf } from "../support/vaults.ts";
import { EXAMPLE_SITES, UNSEEN } from "./example-sites.ts";

async function exportedTitles(dataset, notes) {
  const out = scratch();
  await exportDataset({ dataset, notes, format: "beir", out });
  return Object.fromEntries(readRecords(out, "corpus.jsonl").map(({ _id, title }) => [_id, title]));
}

describe.each(Object.entries(EXAMPLE_SITES))(
  "%s",
  (dialect, { files, titles, headings, links, leftOut = {}, ...site }) => {
    const open = () => join(scratch(files), site.notes);

    test("is detected, and gives the titles and headings that readers see", async () => {
      const { records, summary, texts } = await queriesOf(open(), { kinds: "all", maxPerNote: 99 });
      const ofKind = (wanted) => records.filter(({ kind }) => kind === wanted);
      expect([summary.dialect, summary.left_out, summary.warnings]).toEqual([dialect, leftOut, []]);
      expect(Object.fromEntries(ofKind("title").map((r) => [r.expected_notes[0], r.topic]))).toEqual(titles);
      expect(ofKind("heading").map(({ topic }) => topic)).toEqual(headings);
      expect(texts.filter((text) => UNSEEN.test(text))).toEqual([]);
    });

    test("gives its links, and keeps all markup in the copy", async () => {
      const { records, notes, masked } = await linksOf(open());
      expect(records.map((r) => [r.source_note, r.anchor, r.expected_notes[0]])).toEqual(
        Object.entries(links).flatMap(([source, targets]) => Object.entries(targets).map((link) => [source, ...link])),
      );
      const countUnseen = (text) => text.split(UNSEEN).length;
      for (const note of Object.keys(titles))
        expect(countUnseen(masked(note))).toBe(countUnseen(snapshot(notes)[note]));
    });

    test("has the same notes and titles in a masked copy that lies elsewhere", async () => {
      const { dataset, copy } = await linksOf(open());
      expect(await validateDataset({ dataset, notes: copy })).toMatchObject({ valid: true, notices: [], warnings: [] });
      expect(await exportedTitles(dataset, copy)).toEqual(titles);
    });
  },
);

test("an <h1> that opens most pages is the title of none, in queries and in exports", async () => {
  const page = (n) => [`Kiln-${n}-care.md`, `<h1 align="center">Pottery</h1>\n\n## Kiln ${n} care\n`];
  const files = { ...Object.fromEntries([...Array(10).keys()].map(page)), "own.md": "<h1>Glazes</h1>\n" };
  const { records, dataset, notes } = await queriesOf(files, { includeHeaders: true });
  expect(records.map(({ topic }) => topic)).toEqual([...[...Array(10).keys()].map((n) => `Kiln-${n}-care`), "Glazes"]);
  expect(await exportedTitles(dataset, notes)).toMatchObject({ "Kiln-3-care.md": "Kiln-3-care", "own.md": "Glazes" });
});

test("a page's heading is asked without its small print, and with the page's title if it is vague", async () => {
  const files = { "mkdocs.yml": "", "docs/a.md": "# Firing\n\n## Other\n\n## Cone chart <small>optional</small>\n" };
  const { texts } = await queriesOf(files, { kinds: ["heading"], wording: "bare" });
  expect(texts).toEqual(["Other in Firing", "Cone chart"]);
});

test("a page's heading of one word needs the title too, unless that word is a name", async () => {
  const page = "# Firing\n\n## Length\n\n## DAY 6\n\n## 2031\n\n## KilnLog\n\n## PID\n";
  const options = { kinds: ["heading"], wording: "bare", maxPerNote: 5 };
  const { texts } = await queriesOf({ "mkdocs.yml": "", "docs/a.md": page }, options);
  expect(texts).toEqual(["Length in Firing", "DAY 6 in Firing", "2031 in Firing", "KilnLog", "PID"]);
  expect((await queriesOf({ "Firing.md": "## Length\n" }, options)).texts).toEqual(["Length"]);
});
