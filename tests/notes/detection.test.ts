import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cli, snapshot } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { linksOf, queriesOf } from "../support/vaults.ts";

const PAGE = "# Firing\n\nSee [clay](clay.md).\n";
const notesOf = ({ records }) => records.map(({ expected_notes }) => expected_notes[0]);
const topicsOf = ({ records }) => records.map(({ topic }) => topic);
const numbered = (count, text, folder = "") =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${folder}n${n}.md`, text(n)]));

describe("which tool's notes they are", () => {
  test.each([
    ["a marker above", "mkdocs", "docs/guide", { "mkdocs.yml": "", "docs/guide/a.md": PAGE }],
    [
      "a marker in the main folder below",
      "vitepress",
      "",
      { "README.md": "", "docs/.vitepress/x": "", "docs/a.md": PAGE },
    ],
    ["a graph's pages", "logseq", "pages", { "logseq/config.edn": "{}", "pages/a.md": PAGE }],
    ["a book without settings", "gitbook", "", { "README.md": "", "SUMMARY.md": "* [A](a.md)", "a.md": PAGE }],
    [
      "a book's own summary",
      "mdbook",
      "src",
      { "book.toml": "", "src/README.md": "", "src/SUMMARY.md": "* [A](README.md)" },
    ],
    [
      "a marker above the repository",
      "obsidian",
      "docs",
      { "mkdocs.yml": "", "docs/.git/HEAD": "", "docs/a.md": PAGE },
    ],
    [
      "a site whose pages are elsewhere",
      "obsidian",
      "vault",
      { "mkdocs.yml": "", "docs/a.md": "", "vault/a.md": PAGE },
    ],
    ["a small site inside a vault", "obsidian", "", { "mkdocs.yml": "", "docs/a.md": "", "a.md": "", "b.md": "" }],
    ["Obsidian's own folder", "obsidian", "", { "_config.yml": "theme: x", ".obsidian/app.json": "{}", "a.md": PAGE }],
    ["wikilinks below a Jekyll file", "obsidian", "vault", { "_config.yml": "theme: x", "vault/a.md": "[[b]]" }],
    ["another program's _config.yml", "obsidian", "", { "_config.yml": "port: 80", "a.md": PAGE }],
    ["another program's config.toml", "obsidian", "content", { "config.toml": "port = 80", "content/a.md": PAGE }],
    ["Docsify's sidebar", "obsidian", "", { "_sidebar.md": "", "index.html": "", "a.md": PAGE }],
    ["bullets alone", "obsidian", "", { "a.md": "- one [[b]]\n", "b.md": "- two\n" }],
  ])("%s: %s", async (_, dialect, notes, files) => {
    expect((await queriesOf(join(scratch(files), notes))).summary).toMatchObject({ dialect, warnings: [] });
  });

  test("--dialect and --link-types mean what they say, whatever the markers", async () => {
    const site = scratch({ "mkdocs.yml": "", "docs/a.md": PAGE, "docs/clay.md": "" });
    expect(topicsOf(await queriesOf(site, { dialect: "obsidian" }))).toEqual(["a", "clay"]);
    expect((await linksOf(site, { dialect: "obsidian" })).records).toEqual([]);
    expect((await linksOf(site, { linkTypes: ["wiki"] })).records).toEqual([]);
    expect(notesOf(await linksOf({ "a.md": PAGE, "clay.md": "" }, { dialect: "hugo" }))).toEqual(["clay.md"]);
  });

  test("broken settings are a warning, and the defaults hold", async () => {
    const { summary } = await queriesOf(join(scratch({ "book.toml": "[book", "src/a.md": PAGE }), "src"));
    expect(summary).toMatchObject({ dialect: "mdbook", warnings: [{ code: "bad-settings", file: "../book.toml" }] });
  });

  test("where a project is kept leaves no trace in the output", async () => {
    const files = { "mkdocs.yml": "site_name: Pots", "docs/guide/a.md": PAGE, "docs/guide/clay.md": "" };
    const deeper = Object.fromEntries(Object.entries(files).map(([path, text]) => [`x/y/${path}`, text]));
    const [first, second] = await Promise.all(
      [join(scratch(files), "docs/guide"), join(scratch(deeper), "x/y/docs/guide")].map((notes) => linksOf(notes)),
    );
    expect(snapshot(join(second.copy, ".."))).toEqual(snapshot(join(first.copy, "..")));
  });
});

describe("titles in a folder without markers", () => {
  const headed = (count, total) => numbered(total, (n) => (n < count ? `# Pot ${n}\n[next](n${n + 1}.md)\n` : "Text."));

  test.each([
    [9, 9, "name", "n0"],
    [5, 10, "name", "n0"],
    [6, 10, "heading", "Pot 0"],
  ])("%i of %i notes open with a heading: by %s", async (count, total, titles, first) => {
    const made = await queriesOf(headed(count, total));
    expect([made.summary.titles, made.records[0].topic]).toEqual([titles, first]);
  });

  test("such a folder's Markdown links count, unless it links with wikilinks", async () => {
    expect((await linksOf(headed(6, 10))).summary).toMatchObject({ link_types: ["wiki", "markdown"], links_found: 6 });
    const withWikilinks = { ...headed(8, 10), "x.md": "[[n1]]", "y.md": "[[n2]]" };
    expect((await linksOf(withWikilinks)).summary).toMatchObject({ link_types: ["wiki"], links_found: 2 });
  });

  test("Obsidian keeps its names, and --titles overrides either way", async () => {
    const vault = { ...headed(10, 10), ".obsidian/app.json": "{}", "README.md": "# Pots\n" };
    expect(topicsOf(await queriesOf(vault)).slice(0, 2)).toEqual(["README", "n0"]);
    expect(topicsOf(await queriesOf(vault, { titles: "heading" })).slice(0, 2)).toEqual(["Pots", "Pot 0"]);
    expect(topicsOf(await queriesOf(headed(10, 10), { titles: "name" }))[0]).toBe("n0");
    await expect(queriesOf(vault, { titles: "h1" })).rejects.toThrow("--titles takes one of auto, heading, name");
  });

  test.each([
    ["\ufeff# Kilns", "Kilns"],
    ["\r\n\r\nKilns\r\n=====\r\n", "Kilns"],
    [
      '<p align="center"><img src="a.png"></p>\n\n[![CI](b.svg)](c)\n\n# Kilns [![CI][b]][c]\n\n[b]: b\n[c]: c',
      "Kilns",
    ],
    ['<h1 align="center">\n  Kilns\n</h1>', "Kilns"],
    ["---\ntitle: Daily {{date}}\n---\n# *Gas* `kilns` #", "Gas kilns"],
    ["Text.\n\n# Kilns", "pots"],
    ["## Kilns", "pots"],
    ["    # Kilns", "pots"],
    ["```\n# Kilns\n```", "pots"],
    ["# <% tp.file.title %>", "pots"],
  ])("the title of a README that reads %j is %j", async (text, title) => {
    expect(topicsOf(await queriesOf({ "pots/README.md": text }))).toEqual([title]);
  });

  test("a front page that is called nothing but index is not asked for", async () => {
    expect(topicsOf(await queriesOf({ "index.md": "Text.", "a.md": "Text." }))).toEqual(["a"]);
  });
});

describe("files that are no notes", () => {
  test("conflict copies and build output are counted, and kept out of the copy, whose answers they hold", async () => {
    const conflicts = [
      "a.sync-conflict-20310102-030405-ABCDEFG.md",
      "a (Studio's conflicted copy 2031-01-02).md",
      "a (conflicted copy 2031-01-02 030405).md",
      "a_conflict-20310102-030405.md",
    ];
    const { summary, copy } = await linksOf({
      ...Object.fromEntries([...conflicts, "a.md"].map((name) => [`docs/${name}`, PAGE])),
      "docs/Merge conflict (2031).md": "",
      "mkdocs.yml": "",
      "site/a/index.html": "",
      "site/a.md": PAGE,
    });
    expect(summary.left_out).toEqual({ "build-output": 1, "sync-conflict": 4 });
    expect(Object.keys(snapshot(copy))).toEqual([
      ".gigamind/copy.json",
      "docs/Merge conflict (2031).md",
      "docs/a.md",
      "mkdocs.yml",
    ]);
  });

  test("Obsidian's excluded files, of which a link is no label", async () => {
    const userIgnoreFilters = ["templates/", "/draft\\.md$/", "/(/"];
    const vault = scratch({
      ".obsidian/app.json": JSON.stringify({ userIgnoreFilters }),
      "Templates/Daily.md": "",
      "pots/a draft.md": "",
      "pots/Templates/b.md": "[[Daily]]",
    });
    expect(notesOf(await queriesOf(vault))).toEqual(["pots/Templates/b.md"]);
    expect(notesOf(await queriesOf(join(vault, "pots")))).toEqual(["Templates/b.md"]);
    expect(notesOf(await queriesOf(join(vault, "Templates")))).toEqual(["Daily.md"]);
    expect((await linksOf(vault)).records).toEqual([]);
  });

  test("Logseq's hidden paths, but not those in a comment", () => {
    const config = '{;; :hidden ["/pages"]\n :hidden ["/archive" "pages/b.md"]}';
    const notes = scratch({ "logseq/config.edn": config, "archive/x.md": "", "pages/a.md": "", "pages/b.md": "" });
    const { stdout } = cli(["generate-queries", "--notes", notes, "--out", join(scratch(), "q.jsonl")]);
    expect(stdout).toContain("1 query from 1 note (logseq)\n  titles by name: 1 name\n  files left out: 2 ignored\n");
  });
});

test("a wiki's page may have a # in its name", async () => {
  const pages = { "_Sidebar.md": "", "Home.md": "Use the [[C# client]].\n", "C.md": "A.\n", "C#-client.md": "B.\n" };
  const { records, masked } = await linksOf(pages);
  expect([records[0].expected_notes, masked("Home.md")]).toEqual([["C#-client.md"], "Use the C# client.\n"]);
});
