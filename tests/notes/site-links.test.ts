// Each target here is where the generator's own build leads.
import { expect, test } from "vitest";
import { linksOf, queriesOf } from "../support/vaults.ts";

/** Where a link leads from `source`, in a site with these settings and pages. */
async function follow(settings, pages, source, address) {
  const files = Object.fromEntries(pages.map((page) => [page, "---\ntitle: Go - a v1.2 tour\n---\n"]));
  const { records } = await linksOf({ ...files, ...settings, [source]: `See [this](${address}).\n` });
  return records[0]?.expected_notes[0];
}

const ref = (path) => `{{< ref "${path}" >}}`;

test.each([
  ["docs/clay/index.md", ref("kiln"), "docs/kiln.md"],
  ["docs/clay/index.md", ref("./kiln.md"), "docs/kiln.md"],
  ["docs/clay/index.md", ref("../kiln"), "kiln.md"],
  ["docs/clay/index.md", ref("../kiln.md"), "docs/kiln.md"],
  ["docs/clay.de.md", ref("/docs"), "docs/_index.de.md"],
  ["docs/clay.de.md", ref("wheel"), "docs/wheel/index.de.md"],
  ["clay.de.md", ref("wheel"), "docs/wheel/index.de.md"],
  ["docs/clay.de.md", "kiln.md", "docs/kiln.de.md"],
  ["docs/clay.md", "kiln.md", "docs/kiln.md"],
  ["docs/clay.md", "/log/go-a-v1.2-tour/", "posts/a.md"],
])("in Hugo, from %s, %s leads to %s", async (source, address, target) => {
  const settings = { "hugo.toml": "[permalinks]\nposts = '/log/:title/'\n[languages.en]\n[languages.de]\n" };
  const translated = ["docs/kiln", "docs/_index", "docs/wheel/index"].flatMap((page) => [page, `${page}.de`]);
  const pages = ["kiln", "posts/a", ...translated].map((page) => `content/${page}.md`);
  expect(await follow(settings, pages, `content/${source}`, address)).toBe(`content/${target}`);
});

const languages = "[{ locale: de }, { locale: en, default: true }]";

test.each([
  ["suffix", "clay.de.md", "kiln.md", "kiln.de.md"],
  ["suffix", "clay.de.md", "../kiln/", "kiln.de.md"],
  ["suffix", "clay.de.md", "wheel.md", "wheel.en.md"],
  ["suffix", "clay.de.md", "wheel.en.md", "wheel.en.md"],
  ["suffix", "clay.md", "kiln.md", "kiln.md"],
  ["suffix", "clay.md", "/de/", "index.de.md"],
  ["folder", "de/clay.md", "kiln.md", "de/kiln.md"],
  ["folder", "de/clay.md", "wheel.md", "en/wheel.md"],
  ["folder", "de/clay.md", "../en/kiln.md", "en/kiln.md"],
  ["folder", "en/clay.md", "/kiln/", "en/kiln.md"],
])("in MkDocs with a %s for each language, from %s, %s leads to %s", async (structure, source, address, target) => {
  const settings = { "mkdocs.yml": `plugins:\n  - i18n: { docs_structure: ${structure}, languages: ${languages} }\n` };
  const pages =
    structure === "suffix" ? ["kiln", "kiln.de", "wheel.en", "index", "index.de"] : ["en/kiln", "de/kiln", "en/wheel"];
  const files = pages.map((page) => `docs/${page}.md`);
  expect(await follow(settings, files, `docs/${source}`, address)).toBe(`docs/${target}`);
});

const [V1, V2] = ["versioned_docs/version-1.0", "versioned_docs/version-2.0"];
const FRENCH = "i18n/fr/docusaurus-plugin-content-docs";

test.each([
  ["", "docs", "/docs/kiln", `${V2}/kiln.md`],
  ["", "docs", "kiln", "docs/kiln.md"],
  ["", "blog", "/docs/next/kiln", "docs/kiln.md"],
  ["", "blog", "/docs/1.0/kiln", `${V1}/kiln.md`],
  ["lastVersion: 'current'", "blog", "/docs/kiln", "docs/kiln.md"],
  ["versions: { '1.0': { path: 'old' } }", "blog", "/docs/old/kiln", `${V1}/kiln.md`],
  ["lastVersion: chosen", "docs", "/docs/kiln", "docs/kiln.md"],
  ["disableVersioning: true", "docs", "/docs/kiln", "docs/kiln.md"],
  ["", "docs", "/studio/draft/team", "studio/team.md"],
  ["", "docs", "/studio/team", "studio_versioned_docs/version-1.0/team.md"],
  ["", "docs", "/news/opening", "blog/2031-04-09-first/index.md"],
  ["", `${FRENCH}/current`, "/docs/kiln", `${FRENCH}/version-2.0/kiln.md`],
  ["", `${FRENCH}/current`, "kiln.md", "docs/kiln.md"],
])("in Docusaurus with %j, from %s, %s leads to %s", async (options, folder, address, target) => {
  const settings = {
    "docusaurus.config.js": `export default { presets: [['classic', { docs: { ${options} }, blog: { routeBasePath: 'news' } }]],
      plugins: [['content-docs', { id: 'studio', path: 'studio', routeBasePath: 'studio', versions: { current: { path: 'draft' } } }]] };`,
    "versions.json": '["2.0", "1.0"]',
    "studio_versions.json": '["1.0"]',
    "blog/2031-04-09-first/index.md": "---\nslug: opening\n---\n",
  };
  const kilns = ["docs", V1, V2, `${FRENCH}/version-2.0`].map((docs) => `${docs}/kiln.md`);
  const pages = [...kilns, "studio/team.md", "studio_versioned_docs/version-1.0/team.md"];
  expect(await follow(settings, pages, `${folder}/clay.md`, address)).toBe(target);
});

test.each([
  [
    "'@docusaurus/plugin-content-docs', /** @type {import('a/b').Options} */ ({ lastVersion: 'current' })",
    "/docs/kiln",
    "docs/kiln.md",
  ],
  [
    "require.resolve('@docusaurus/plugin-content-blog'), { path: 'news', routeBasePath: 'blog' }",
    "/blog/kiln",
    "news/kiln.md",
  ],
  [
    "'content-docs', { exclude: ['api/**'] }], ['content-docs', { id: 'api', path: 'docs/api', routeBasePath: 'api' }",
    "docs/api/kiln.md",
    "docs/api/kiln.md",
  ],
])("with Docusaurus' plug-in %s, %s leads to %s", async (plugin, address, target) => {
  const settings = { "docusaurus.config.js": `export default { plugins: [[${plugin}]] };`, "versions.json": '["1.0"]' };
  const pages = ["docs", "docs/api", "news", V1].map((folder) => `${folder}/kiln.md`);
  expect(await follow(settings, pages, "src/pages/clay.md", address)).toBe(target);
});

test("a further set of Docusaurus' docs has its own exclusions", async () => {
  const config = "export default { plugins: [['docs', { path: 'api', routeBasePath: 'api', exclude: ['old/**'] }]] };";
  const { texts } = await queriesOf({
    "docusaurus.config.js": config,
    "api/kiln.md": "# Kiln\n",
    "api/old/a.md": "# A\n",
  });
  expect(texts).toEqual(["What is Kiln?"]);
});

test.each([
  ["index.md", "src/guide/README.md"],
  ["../index.md", "src/README.md"],
  ["kiln/index.md", undefined],
])("in mdBook, %s leads to %s", async (address, target) => {
  const pages = ["src/README.md", "src/guide/README.md"];
  expect(await follow({ "book.toml": "" }, pages, "src/guide/kiln.md", address)).toBe(target);
});
