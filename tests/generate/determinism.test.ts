import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, EXAMPLE_VAULT, snapshot } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { linksOf, queriesOf } from "../support/vaults.ts";

test("the same seed gives the same bytes in another folder, time zone and locale, with or without workers", () => {
  // Enough notes for workers to start.
  const filler = Object.fromEntries(
    Array.from({ length: 3200 }, (_, n) => [`more/İ${n}.md`, `## Part ${n % 900}\n[[Raku]] [[İ${n + 1}|next]]\n`]),
  );
  const [first, second] = [
    { jobs: 1, env: { TZ: "UTC", LC_ALL: "C" } },
    { jobs: 3, env: { TZ: "Asia/Kathmandu", LC_ALL: "tr_TR.UTF-8" } },
  ].map(({ jobs, env }) => {
    const [notes, out] = [scratch(filler), scratch()];
    cpSync(EXAMPLE_VAULT, notes, { recursive: true });
    cli(["generate-queries", "--notes", notes, "--out", join(out, "q.jsonl"), "--kinds", "all", "--jobs", jobs], {
      env,
    });
    cli(
      [
        "generate-links",
        "--notes",
        notes,
        "--out-notes",
        join(out, "n"),
        "--dataset",
        join(out, "l.jsonl"),
        "--jobs",
        jobs,
      ],
      { env },
    );
    return snapshot(out);
  });
  expect(Object.keys(first)).toEqual(
    expect.arrayContaining(["q.jsonl", "q.jsonl.manifest.json", "l.jsonl", "n/more/İ1.md"]),
  );
  expect(second).toEqual(first);
});

test("another seed draws other links", async () => {
  const anchors = async (seed) =>
    (await linksOf(EXAMPLE_VAULT, { removeRatio: 0.3, seed })).records.map(({ anchor }) => anchor);
  expect(await anchors(1)).toEqual(await anchors(1));
  expect(await anchors(1)).not.toEqual(await anchors(2));
});

test("ids survive edits to their note and to the vault", async () => {
  const [before, after] = [
    { "a.md": "## Cones\n[[b]]" },
    { "a.md": "New.\n## Shelves\n[[c]]\n## Cones\n[[b]]", "0.md": "## Cones" },
  ];
  for (const make of [(files) => queriesOf(files, { includeHeaders: true }), linksOf]) {
    const ids = async (files) => (await make(files)).records.map(({ id }) => id);
    expect(await ids(after)).toEqual(expect.arrayContaining(await ids(before)));
  }
});

test("names that differ only in Unicode form get different ids, where the disk holds both", async () => {
  const notes = scratch({ "\u00e9.md": "[[b]]", "e\u0301.md": "[[b]]" });
  for (const { records } of [await linksOf(notes), await queriesOf(notes, { sharedTopics: "keep" })]) {
    expect(new Set(records.map(({ id }) => id)).size).toBe(Object.keys(snapshot(notes)).length);
  }
});
