import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { linksOf, queriesOf } from "../support/vaults.ts";

const notesOf = ({ records }) => records.map(({ expected_notes }) => expected_notes[0]);
const causes = ({ summary }) => summary.warnings.map(({ code, file }) => `${code} ${file}`);

test("notes in a folder called eval are named, and only a pattern with that name takes them back", async () => {
  const names = ["a.md", "docs/eval/b.md", "docs/eval/c.md", "eval/q.jsonl", "eval/d.md", "eval/e.md"];
  const files = Object.fromEntries(names.map((name) => [name, "x"]));
  expect((await queriesOf(files)).summary.unread_folders).toEqual(["docs/eval"]);
  expect(notesOf(await queriesOf(files, { exclude: ["*", "!*/", "!*.md"] }))).toEqual(["a.md"]);
  expect((await queriesOf(files, { exclude: ["docs/eval/"] })).summary.unread_folders).toBeUndefined();
  const taken = await queriesOf(files, { exclude: ["!docs/eval/"] });
  expect([notesOf(taken), taken.summary.unread_folders]).toEqual([names.slice(0, 3), undefined]);
});

test("exclusions match whole segments, and --exclude adds gitignore patterns", async () => {
  const names = [
    "a.md",
    "b.MARKDOWN",
    "c.mdx",
    "drafts/d.md",
    "drafts/keep.md",
    "x/eval/e.md",
    "eval.md",
    "f.tmp/g.md",
    "._a.md",
    "h.txt",
  ];
  const files = Object.fromEntries(names.map((name) => [name, "x"]));
  const found = notesOf(await queriesOf(files, { exclude: ["drafts/*", "!drafts/keep.md"] }));
  expect(found).toEqual(["a.md", "b.MARKDOWN", "c.mdx", "drafts/keep.md", "eval.md"]);
});

test("finding no note says where it looked and what it excluded", async () => {
  const notes = scratch({ "eval/a.md": "x" });
  await expect(queriesOf(notes)).rejects.toThrow(`note in ${notes}.\nExcluded: eval.`);
});

test("symbolic links are skipped with a warning, or followed without looping", async () => {
  const notes = scratch({ "sub/a.md": "x" });
  symlinkSync(scratch({ "b.md": "x" }), join(notes, "outside"));
  symlinkSync(notes, join(notes, "sub/loop"));
  symlinkSync(join(notes, "sub"), join(notes, "again"));
  symlinkSync("nowhere.md", join(notes, "broken.md"));
  const skipped = await queriesOf(notes);
  expect([notesOf(skipped), causes(skipped).length]).toEqual([["sub/a.md"], 4]);
  const followed = await queriesOf(notes, { followSymlinks: true });
  expect(notesOf(followed)).toEqual(["outside/b.md", "sub/a.md"]);
  expect(causes(followed)).toEqual(["symlink again", "symlink broken.md", "symlink sub/loop"]);
});

test("UTF-16 is written back as it came; other encodings are copied, and can be targets", async () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  const latin1 = Buffer.from("café [[le]]", "latin1");
  const made = await linksOf({
    "le.md": utf16("é [[old]]"),
    "be.md": utf16("é [[old]]").swap16(),
    "old.md": latin1,
    "bare.md": Buffer.from("[[le]]", "utf16le"),
  });
  expect(readFileSync(join(made.copy, "le.md"))).toEqual(utf16("é old"));
  expect(readFileSync(join(made.copy, "be.md"))).toEqual(utf16("é old").swap16());
  expect(readFileSync(join(made.copy, "old.md"))).toEqual(latin1);
  expect(made.records.map((r) => [r.anchor_range.start, r.expected_notes])).toEqual([
    [3, ["old.md"]],
    [3, ["old.md"]],
  ]);
  expect(causes(made)).toEqual(["bad-encoding bare.md", "bad-encoding old.md"]);
});

test("invalid front matter is a warning only where it hides a title", async () => {
  const made = await queriesOf({
    "a.md": "---\ntitle: Part 1: Clay\n---\n",
    "b.md": "---\nx: [\ntitle: Fine\n---\n",
    "c.md": "---\nx: [\n---\n",
  });
  expect(made.records.map(({ topic }) => topic)).toEqual(["a", "Fine", "c"]);
  expect(causes(made)).toEqual(["bad-front-matter a.md"]);
});

test.each([
  ["an exact match before another case", { "x/log.md": "", "longer/Log.md": "" }, "[[Log]]", "longer/Log.md"],
  ["a dot in a name", { "v1.2.md": "" }, "[[v1.2]]", "v1.2.md"],
  [
    "no guess between two titles",
    { "x.md": "---\ntitle: T\n---\n", "y.md": "---\ntitle: T\n---\n" },
    "[[T]]",
    undefined,
  ],
  ["no slug across digits", { "2031-1-12.md": "" }, "[[2031-11-2]]", undefined],
  ["no way out of the vault", { "b.md": "" }, "[[../b]]", undefined],
  ["no percent-decoding", { "b c.md": "" }, "[[b%20c]]", undefined],
  [
    "Dendron's named vault",
    { "dendron.yml": "", "one/n.md": "", "other/n.md": "" },
    "[[dendron://other/n]]",
    "other/n.md",
  ],
  [
    "Logseq's escapes and aliases",
    { "logseq/config.edn": "", "pages/a%3F.md": "alias:: [[x, y]], z\n" },
    "[[x, y]]",
    "pages/a%3F.md",
  ],
])("resolution: %s", async (_, files, link, note) => {
  expect(notesOf(await linksOf({ ...files, "source.md": link }))).toEqual([note]);
});
