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

const targetsOf = async (files) => (await linksOf(files)).records.map((r) => [r.anchor, r.expected_notes[0]]);

test.each([
  [
    "a translation's",
    "const zh = { title: '陶艺' };\nexport default defineConfig({ title: 'Pottery', locales: { zh } });",
  ],
  ["the theme's", "const config = { themeConfig: { notFound: { title: 'Gone {' } }, title: 'Pottery' };"],
  ["another language's", "export default { locales: { zh: { title: '陶艺' }, root: { title: 'Pottery' } } };"],
  ["a menu's", "const nav = [{ title: 'Menu' }];\nexport default async () => { return { 'title': 'Pottery', nav } };"],
])("the front page has the site's title, and not %s", async (_, config) => {
  const { records } = await queriesOf({ ".vitepress/config.ts": config, "index.md": "Welcome.\n" });
  expect(records.map(({ topic }) => topic)).toEqual(["Pottery"]);
});

test.each([
  ["", []],
  ["base: '/api', ", [["the API", "src/content/docs/index.md"]]],
])("only the site's own base is its base: %j", async (base, links) => {
  const files = {
    "astro.config.mjs": `export default { ${base}integrations: [starlight({ plugins: [openApi([{ base: 'api' }])] })] }`,
    "src/content/docs/index.md": "# Home\n",
    "src/content/docs/kiln.md": "# Kiln\n\nSee [the API](/api/).\n",
  };
  expect(await targetsOf(files)).toEqual(links);
});

test("a folder's index and the page of that name are told apart by the address", async () => {
  const links = "[a](/guide/) [b](./) [c](/guide) [d](../guide.md) [e](index.md) [f](/guide.html)\n";
  const files = { ".vitepress/config.ts": "", "guide.md": "# A\n", "guide/index.md": "# B\n", "guide/kiln.md": links };
  const [index, page] = ["guide/index.md", "guide.md"];
  expect((await targetsOf(files)).map(([, note]) => note)).toEqual([index, index, page, page, index, page]);
});

test("a link to a .md file follows VitePress' rewrites", async () => {
  const files = {
    ".vitepress/config.ts": "{ rewrites: { 'en/:rest*': ':rest*' } }",
    "en/start.md": "# Start\n",
    "guide/kiln.md": "First [start](/start.md), and not [clay](/clay.md).\n",
    "en/clay/index.md": "# Clay\n",
  };
  expect(await targetsOf(files)).toEqual([
    ["start", "en/start.md"],
    ["clay", undefined],
  ]);
});

test("Markdown in a string that a page exports is none of its text", async () => {
  const page =
    "# Kiln\n\nexport const tick = '`';\n\nexport const sample = `\n\\`a\\`\n\n## Sample heading\n\n[no](clay)\n`;\n\n## Cone chart\n\n[yes](clay)\n";
  const files = { "kiln.mdx": page, "clay.mdx": "# Clay\n" };
  expect((await queriesOf(files, { kinds: ["heading"], wording: "bare" })).texts).toEqual(["Cone chart"]);
  expect(await targetsOf(files)).toEqual([["yes", "clay.mdx"]]);
});

test.each([
  ["MkDocs", "mkdocs.yml", "docs/"],
  ["GitBook", ".gitbook.yaml", ""],
  ["VitePress", ".vitepress/config.js", ""],
])(
  "in %s, a title or heading that the site fills in is not asked, unless its braces are code",
  async (_, marker, folder) => {
    const page = "# About {{ product }}\n\n## Install {{ product }} on Linux\n\n## Writing `{{ product }}` yourself\n";
    const { records } = await queriesOf({ [marker]: "", [`${folder}Kilns.md`]: page }, { includeHeaders: true });
    expect(records.map(({ topic }) => topic)).toEqual(["Kilns", "Writing {{ product }} yourself"]);
  },
);

test("Hugo's aliases make no query if they could be addresses", async () => {
  const page = "---\ntitle: Gas kilns\naliases: [old-kiln-post, big burner]\n---\nText.\n";
  const topicsIn = async (files) => (await queriesOf(files, { kinds: ["alias"] })).texts;
  expect(await topicsIn({ "hugo.toml": "", "content/gas.md": page })).toEqual(["big burner"]);
  expect(await topicsIn({ "gas.md": page })).toEqual(["old-kiln-post", "big burner"]);
});
