import { chmodSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, snapshot } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { linksOf } from "../support/vaults.ts";

const countBy = (records, keyOf) =>
  records.reduce((counts, r) => counts.set(keyOf(r), (counts.get(keyOf(r)) ?? 0) + 1), new Map());

test("ranges stay valid after several replacements in one note", async () => {
  const { records, masked } = await linksOf({
    "a.md": "[[Kiln|the oven]], [[Glaze#Mixing]] and [[Kiln]].",
    "Kiln.md": "",
  });
  expect(masked("a.md")).toBe("the oven, Glaze and Kiln.");
  expect(records).toMatchObject([
    { anchor_range: { start: 0, end: 8 }, expected_links: ["Kiln"], expected_notes: ["Kiln.md"], tags: [] },
    {
      anchor_range: { start: 10, end: 15 },
      expected_links: ["Glaze"],
      expected_notes: [],
      tags: ["dangling", "anchor-is-name"],
    },
    { anchor_range: { start: 20, end: 24 }, context: "the oven, Glaze and Kiln.", tags: ["anchor-is-name"] },
  ]);
});

test("a link that most notes have is navigation, which the summary says how to skip", async () => {
  const pages = Array.from({ length: 12 }, (_, n) => [`p${n}.md`, `[[p${(n + 1) % 12}|Next]]\n`]);
  const notes = scratch({ ...Object.fromEntries(pages), "a.md": "See [[p1|the first page]]." });
  const out = scratch();
  const run = cli([
    "generate-links",
    "--notes",
    notes,
    "--dataset",
    join(out, "l.jsonl"),
    "--out-notes",
    join(out, "n"),
  ]);
  expect(run.stdout).toContain("add --skip navigation");
  const { records, summary } = await linksOf(notes, { skip: ["navigation"] });
  expect([records.map(({ anchor }) => anchor), summary.skipped]).toEqual([["the first page"], { navigation: 12 }]);
});

test("the context is 80 code units a side, less half a pair", async () => {
  const { records } = await linksOf({ "a.md": `${"🏺".repeat(50)} [[b]] ${"🏺".repeat(50)}` });
  expect(records[0].context).toBe(`${"🏺".repeat(39)} b ${"🏺".repeat(39)}`);
});

test("tags tell what gives a link away", async () => {
  const sources = {
    "def.md": "[[Kiln|x]]\n\n[kiln]: Kiln.md",
    "md.md": "[[Kiln|x]] [y](Kiln.md)",
    "two.md": "[[Log|x]]",
  };
  const { records } = await linksOf({ ...sources, "Kiln.md": "", "a/Log.md": "", "b/Log.md": "" });
  expect(records.map(({ tags }) => tags)).toEqual([["still-linked"], ["still-linked"], ["ambiguous"]]);
  expect((await linksOf({ "a.md": "[[b|x]] [[b|y]]", "b.md": "" }, { removeRatio: 0.5 })).records[0].tags).toEqual([
    "still-linked",
  ]);
});

test("links that stay are counted by reason, and --skip takes more out of the draw", async () => {
  const files = {
    "a.md": "![[b]] [[a]] [[#x]] [[data.csv]] [[{{date}}]] [[gone]] [[b]] [[b|label]]",
    "b.md": "",
    "data.csv": "",
  };
  const { records, summary } = await linksOf(files, { skip: ["dangling", "anchor-is-name"] });
  expect(records.map(({ anchor }) => anchor)).toEqual(["label"]);
  expect(summary).toMatchObject({
    links_found: 3,
    skipped: { embed: 1, "same-note": 2, attachment: 1, placeholder: 1, dangling: 1, "anchor-is-name": 1 },
  });
});

test("a ratio of 0 removes nothing, and any other at least one", async () => {
  expect((await linksOf({ "a.md": "[[b]]" }, { removeRatio: 0 })).records).toEqual([]);
  expect((await linksOf({ "a.md": "[[b]]" }, { removeRatio: 0.01 })).records).toHaveLength(1);
});

test("--at-least-one goes past the ratio, and --max-per-target wins over both", async () => {
  const files = Object.fromEntries(Array.from({ length: 10 }, (_, n) => [`n${n}.md`, "[[Hub]] [[hub]] [[Other]]"]));
  const floor = await linksOf(files, { removeRatio: 0.1, atLeastOne: true });
  expect([...countBy(floor.records, (r) => r.source_note).values()]).toEqual(Array(10).fill(1));
  const capped = await linksOf(files, { atLeastOne: true, maxPerTarget: 2 });
  expect(Object.fromEntries(countBy(capped.records, (r) => r.anchor.toLowerCase()))).toEqual({ hub: 2, other: 2 });
});

test("--link-types markdown takes links to notes, from their own folder first", async () => {
  const stays = "[web](https://example.com/a.md) ![img](b.md) [pdf](x.pdf) [top](#top) [route](/about) `[code](b.md)`";
  const files = {
    "d/a.md": `[one](other%20note.md#part "t") [**two**](b) [three](<../b.md>) [gone](gone.md) ${stays}`,
    "d/other note.md": "",
    "d/b.md": "",
    "b.md": "",
  };
  const { records, masked } = await linksOf(files, { linkTypes: ["wiki", "markdown"] });
  expect(masked("d/a.md")).toBe(`one **two** three gone ${stays}`);
  expect(records.map(({ expected_notes }) => expected_notes)).toEqual([["d/other note.md"], ["d/b.md"], ["b.md"], []]);
});

test("every other file is copied as it is, with its mode, and so are empty folders", async () => {
  const notes = scratch({
    "a.md": "[[b]]",
    "pot.png": Buffer.from([0, 255, 1]),
    ".obsidian/app.json": "{}",
    ".git/HEAD": "x",
    "a.swp": "x",
  });
  mkdirSync(join(notes, "empty"));
  chmodSync(join(notes, "a.md"), 0o600);
  const { copy } = await linksOf(notes);
  expect(snapshot(copy)).toEqual({
    "a.md": "b",
    "pot.png": "\x00\xff\x01",
    ".obsidian/app.json": "{}",
    ".gigamind/copy.json": expect.any(String),
  });
  expect(statSync(join(copy, "empty")).isDirectory()).toBe(true);
  expect(statSync(join(copy, "a.md")).mode).toBe(statSync(join(notes, "a.md")).mode);
});

test("an alias gives its note away as a title does, and a --skip that leaves nothing is explained", async () => {
  const notes = scratch({ "Kiln.md": "---\naliases: [Big oven]\n---\n", "a.md": "[[Big oven]], [[Kiln|big oven]].\n" });
  expect((await linksOf(notes)).records.map(({ tags }) => tags)).toEqual([["anchor-is-name"], ["anchor-is-name"]]);
  const places = ["--notes", notes, "--out-notes", "copy", "--dataset", "l.jsonl"];
  const { stdout } = cli(["generate-links", ...places, "--skip", "anchor-is-name"], { cwd: scratch() });
  expect(stdout).toContain("the dataset is empty");
});
