import { join } from "node:path";
import { scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { queriesOf } from "../support/vaults.ts";

const answersOf = async (files) => (await queriesOf(files)).records.map(({ expected_notes }) => expected_notes[0]);

test("a headless bundle of Hugo's has no page, at any depth", async () => {
  const titled = (title, more = "") => `+++\ntitle = "${title}"\n${more}+++\nText.\n`;
  const answers = await answersOf({
    "hugo.toml": "",
    "content/kiln/index.md": `${titled("Kiln")}headless = true\n`,
    "content/parts/index.md": titled("Parts", "headless = true\n"),
    "content/parts/warning.md": titled("Warning"),
    "content/parts/more/footer.md": titled("Footer"),
  });
  expect(answers).toEqual(["content/kiln/index.md"]);
});

test("Jekyll ignores what starts with _, unless its settings or --notes name it", async () => {
  const pages = [
    "_docs/_gas/kiln.md",
    "_pages/glaze.md",
    "_posts/2031-04-09-raku.md",
    "en/_pages/slip.md",
    "testing.md",
  ];
  const site = Object.fromEntries(
    [...pages, "_old/clay.md", "_pages/old.md", "_wheel.md", "test.md"].map((page) => [page, `# ${page}\n`]),
  );
  const root = scratch({
    "_config.yml": "include: [_p*, testing.md]\nexclude: [test, _pages/old.md]\ncollections: [docs]\n",
    ...site,
  });
  expect(await answersOf(root)).toEqual(pages);
  expect((await queriesOf(join(root, "_old"))).summary).toMatchObject({ dialect: "jekyll", queries: 1 });
});

test("a README is no page of MkDocs' beside an index", async () => {
  const site = { "docs/README.md": "# Old\n", "docs/index.md": "# Home\n", "docs/kiln/README.md": "# Kiln\n" };
  expect(await answersOf({ "mkdocs.yml": "", ...site })).toEqual(["docs/index.md", "docs/kiln/README.md"]);
});

test("snippets are no pages where pages import them as Mintlify's do", async () => {
  const site = (line) => ({ "kiln.mdx": `${line}\n\n# Kiln\n`, "snippets/warning.mdx": "It is hot.\n" });
  expect(await answersOf(site('import Warning from "/snippets/warning.mdx";'))).toEqual(["kiln.mdx"]);
  expect(await answersOf(site(""))).toEqual(["kiln.mdx", "snippets/warning.mdx"]);
});

test.each([
  ["MkDocs' drafts", "docs/", { "mkdocs.yml": "draft_docs: |\n  parts/\n  todo.md\n" }],
  [
    "VitePress' srcExclude",
    "src/",
    { ".vitepress/config.ts": "{ srcDir: './src', srcExclude: [\n'**/todo.md',\n// 'kiln.md',\n\"parts/**\"] }" },
  ],
  [
    "Docusaurus' exclude",
    "docs/",
    { "docusaurus.config.js": "{ docs: { exclude: ['**/_*.{md,mdx}', '**/parts/**', '*/todo.md', 'kiln.md'] } }" },
  ],
  ["MkDocs' exceptions", "docs/", { "mkdocs.yml": "exclude_docs: |\n  /parts/\n  /guide/\n  !/guide/kiln.md\n" }],
  [
    "VitePress' alternatives",
    "",
    { ".vitepress/config.ts": "{ srcExclude: ['**/{todo,notes}.md', '(parts|old)/**'] }" },
  ],
  [
    "VitePress' settings beside the content",
    "content/",
    { "docs/.vitepress/config.ts": "{ srcDir: '../content', srcExclude: ['parts', '**/todo.md'] }" },
  ],
  ["Jekyll's starts of paths", "", { "_config.yml": "title: Pots\nexclude: [par, guide/todo]\n" }],
  ["Jekyll's stars in a folder", "", { "_config.yml": "title: Pots\nexclude: ['p*.md', 'g*do.md']\n" }],
  ["Jekyll's globs", "", { "_config.yml": "title: Pots\nexclude: ['parts/*', '*do.md', 'kiln*']\n" }],
])("%s leave their files out", async (_, folder, settings) => {
  const pages = ["guide/kiln.md", "guide/todo.md", "parts/warning.md"].map((page) => [folder + page, `# ${page}\n`]);
  const { records, summary } = await queriesOf({ ...settings, ...Object.fromEntries(pages) });
  expect(records.map(({ expected_notes }) => expected_notes[0])).toEqual([`${folder}guide/kiln.md`]);
  expect(summary.left_out).toEqual({ "not-a-page": 2 });
});

test.each([
  ["mkdocs", 1],
  ["obsidian", 3],
])("notes beside a site's content are counted, when the folder reads as %s", async (dialect, count) => {
  const others = Array.from({ length: count }, (_, n) => [`design/plan ${n}.md`, "A plan.\n"]);
  const site = { "mkdocs.yml": "", "README.md": "", "docs/a.md": "# Kiln\n", "docs/b.md": "# Clay\n" };
  const { notes, summary } = await queriesOf({ ...site, ...Object.fromEntries(others) });
  expect(summary).toMatchObject({ dialect, outside_site: { count: count + 1, example: "design/plan 0.md" } });
  const { stdout } = cli(["generate-queries", "--notes", notes, "--out", "q.jsonl", "--dry-run"]);
  expect(stdout).toContain(`outside the site's content: ${count + 1}, such as design/plan 0.md`);
  expect((await queriesOf(site)).summary.outside_site).toBeUndefined();
});

test("an answer that is left out of the notes is named, unless the system returns it", async () => {
  const root = scratch({
    "vault/.obsidian/app.json": '{"userIgnoreFilters": ["Archive/"]}',
    "vault/Archive/Raku.md": "Raku is fired fast.\n",
    "vault/Kiln.md": "A kiln is fired slowly.\n",
    "q.jsonl": [
      '{"id": "a", "query": "fired fast", "expected_notes": ["Archive/Raku.md"]}',
      '{"id": "b", "query": "glaze", "expected_notes": ["Kiln.md"]}',
    ].join("\n"),
  });
  const options = { dataset: join(root, "q.jsonl"), notes: join(root, "vault") };
  expect((await scoreSearch(options)).warnings).toEqual([
    { code: "left-out-answer", file: "Archive/Raku.md", message: expect.stringContaining("(ignored)") },
  ]);
  expect((await scoreSearch({ ...options, system: () => () => ["Archive/Raku.md"] })).warnings).toEqual([]);
});
