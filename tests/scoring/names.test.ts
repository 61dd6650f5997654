import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, jsonLines, ROOT, read } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { datasetOf } from "../support/vaults.ts";

const HIVE = "Bee Yard/Hive Log.md";
const titled = (title, more = "") => `---\ntitle: ${title}\n${more}---\nText.\n`;
const FILES = {
  [HIVE]: titled("Inspections", "aliases: [Frames]\n"),
  "index.md": "",
  "log.md": "",
  "page.md": "",
  "guide/index.md": "",
  "guide/page.md": "",
  "guide/setup.md": titled("Getting started"),
  "admin/setup.md": titled("Getting started"),
  "admin/README.md": "",
  "lang/C.md": "",
  "lang/C#.md": "",
  "lang/C++.md": "",
  "50%25.md": "",
  "50%.md": "",
  "Crème brûlée (2).md": "",
  "Q&A: kilns?.md": "",
  "蜂/日誌.md": "",
  "twins/A b.md": "",
  "twins/A_b.md": "",
  "Borrowed.md": titled("page.md"),
};
const notes = scratch(FILES);

/** The document that each name counts as, or the name itself for a miss. */
async function identify(names, corpus = { notes }, known = HIVE) {
  const all = [known, ...names];
  const dataset = datasetOf(all.map((_, id) => ({ id, query: "x", expected_notes: [known] })));
  const { items } = await scoreSearch({ dataset, ...corpus, system: () => (request) => [all[request.id]] });
  return items.slice(1).map(({ results }) => results[0]);
}

async function expectNamed(cases, ...corpus) {
  const found = await identify(Object.keys(cases), ...corpus);
  expect(Object.fromEntries(Object.keys(cases).map((name, index) => [name, found[index]]))).toEqual(cases);
}

test("every example in the manual names its note", async () => {
  const rows = read(ROOT, "docs/names.md").match(/^\| .*`.*$/gm);
  const examples = rows.flatMap((row) => [...row.matchAll(/`(.+?)`/g)].map(([, name]) => name));
  expect(examples.length).toBeGreaterThan(15);
  await expectNamed(Object.fromEntries(examples.map((name) => [name, HIVE])));
});

test("a URL or URI names the note whose path ends it", () =>
  expectNamed({
    "https://host/guide/page.html": "guide/page.md",
    "https://host:8080/en/latest/guide/page/index.html?q=a/b#top": "guide/page.md",
    "host.example/guide/page": "guide/page.md",
    "/guide/page/": "guide/page.md",
    "https://host/page/": "page.md",
    "https://host/#/guide/page?id=top": "guide/page.md",
    "https://host/": "index.md",
    "https://host/guide/latest/index.html": "index.md",
    "https://host/archive/v2/index.html": "index.md",
    "https://host/Bee+Yard/Hive+Log": HIVE,
    "https://host/docs/guide/": "guide/index.md",
    "https://host/docs/admin/index.html": "admin/README.md",
    "https://github.com/me/notes/blob/main/guide/setup.md#L3": "guide/setup.md",
    "https://host/%E8%9C%82/%E6%97%A5%E8%AA%8C": "蜂/日誌.md",
    "https://host/lang/C%23.html": "lang/C#.md",
    "s3://guide/page.md": "guide/page.md",
    "obsidian://open?vault=v&file=Bee%20Yard%2FHive%20Log": HIVE,
    "logseq://graph/index?page=Bee%20Yard%2FHive%20Log": HIVE,
    "C:\\Users\\me\\vault\\guide\\page.md": "guide/page.md",
    "guide%2Fpage.md": "guide/page.md",
    [pathToFileURL(join(notes, "lang/C#.md")).href]: "lang/C#.md",
    [`file://${notes}/lang/C#.md`]: "lang/C#.md",
  }));

test("slugs, titles and places name a note", () =>
  expectNamed({
    "creme-brulee-2": "Crème brûlée (2).md",
    "crème-brûlée-2.md#3": "Crème brûlée (2).md",
    "q-a-kilns.md": "Q&A: kilns?.md",
    "Q&A: kilns?": "Q&A: kilns?.md",
    "inspections#May": HIVE,
    Frames: HIVE,
    "[[Hive Log|the log]]": HIVE,
    "lang/C#.md#3": "lang/C#.md",
    "C#.md:12": "lang/C#.md",
    "lang/C#.md_chunk_2": "lang/C#.md",
    "obsidian://open?file=Hive%20Log%23May": HIVE,
    "obsidian://open?file=C%23.md%23Loops": "lang/C#.md",
    "guide/page.md#a/b": "guide/page.md",
    "guide/page.md#": "guide/page.md",
    "guide/page.md#Two words": "guide/page.md",
  }));

test("an exact path wins over every other reading", () =>
  expectNamed({
    "page.md": "page.md",
    "50%25.md": "50%25.md",
    "50%.md": "50%.md",
    "lang/C#": "lang/C#.md",
    "C#": "lang/C#.md",
    "c++": "lang/C++.md",
    "lang/C": "lang/C.md",
    "twins/A_b.md": "twins/A_b.md",
  }));

test("a name that fits several notes or none stays as it came", async () => {
  const misses = [
    "setup.md",
    "Getting started",
    "https://host/setup.html",
    "twins/a-b.md",
    "admin/log.md",
    "https://host/other/setup/",
    "https://host/guide/gone/",
    "https://host/lang/index.html",
    "https://host/blog/page/2/index.html",
    "https://host/tags/glaze/index.html",
    "https://host/blog/archive/2031/index.html",
    "https://host/log-chunk-512",
    "obsidian://open?file=C%23%20basics",
    "logseq://graph/notes?page=log%23May",
    "log#.md",
    "https://host/guide/page.pdf",
    "https://host/?p=12",
    "Hive",
    "Hive Logs",
    "uide/setup.md",
    "#3",
    "...",
  ];
  expect(await identify(misses)).toEqual(misses);
});

test("a site's page answers to the address at which it is published", () =>
  expectNamed(
    { "https://host/docs/start/install": "docs/01-start/02-install.md", "/docs/hello/": "docs/intro.md" },
    {
      notes: scratch({
        "docusaurus.config.js": "export default {};",
        "docs/01-start/02-install.md": "# Installing\n",
        "docs/intro.md": "---\nslug: /hello\n---\n# Introduction\n",
      }),
    },
    "docs/intro.md",
  ));

const pagesOf = (paths) => Object.fromEntries(paths.map((path) => [path, "Text."]));

test.each([
  ["suffix", { "/kiln/": "kiln.md", "/de/kiln/": "kiln.de.md", "/de/glaze/": "glaze/index.de.md" }],
  ["folder", { "/kiln/": "en/kiln.md", "/de/kiln/": "de/kiln.md", "/glaze/": "en/glaze/index.md" }],
])("with a %s for each language, a translation answers to its own address", (structure, cases) => {
  const languages = "[{ locale: en, default: true }, { locale: de }]";
  const site = scratch({
    "mkdocs.yml": `plugins:\n  i18n: { docs_structure: ${structure}, languages: ${languages} }\n`,
    ...pagesOf(Object.values(cases).map((page) => `docs/${page}`)),
  });
  return expectNamed(cases, { notes: join(site, "docs") }, cases["/kiln/"]);
});

test("a post answers to its name, title or slug after a date", () =>
  expectNamed(
    {
      "/blog/2031/04/09/raku/": "docs/blog/posts/raku.md",
      "https://host/2031/04/were-moving-house.html": "docs/blog/posts/move.md",
      "/blog/2031/04/09/hello/index.html": "docs/blog/posts/first.md",
      "/blog/old/raku/": "/blog/old/raku/",
    },
    {
      notes: scratch({
        "mkdocs.yml": "site_name: Studio\n",
        "docs/blog/posts/raku.md": "# Smoke\n",
        "docs/blog/posts/move.md": "# We're moving house\n",
        "docs/blog/posts/first.md": "---\nslug: hello\n---\n# Opening\n",
      }),
    },
    "docs/blog/posts/raku.md",
  ));

test("a translation of a Docusaurus site is named by its language, and never stands for its original", async () => {
  const french = "i18n/fr/docusaurus-plugin-content-docs/current/kiln.md";
  const about = "i18n/fr/docusaurus-plugin-content-pages/about.md";
  const site = scratch({
    "docusaurus.config.js": "export default {};",
    ...pagesOf([
      "docs/kiln.md",
      "docs/clay.md",
      "src/pages/about.md",
      french,
      about,
      "i18n/en/docusaurus-plugin-content-blog/options.json",
    ]),
  });
  const whole = { "/docs/kiln/": "docs/kiln.md", "/fr/docs/kiln/": french, "/fr/docs/clay/": "docs/clay.md" };
  await expectNamed({ ...whole, "/fr/about/": about }, { notes: site }, "docs/kiln.md");
  const english = {
    "/en/v2/docs/kiln/": "kiln.md",
    "/srv/fr/docs/kiln.md": "kiln.md",
    "/fr/docs/kiln/": "/fr/docs/kiln/",
  };
  await expectNamed({ ...english, "/fr/2031/04/kiln/": "/fr/2031/04/kiln/" }, { notes: join(site, "docs") }, "kiln.md");
});

test("a page of a generator without a dialect answers to its permalink, and to the route of its path", () => {
  const routes = {
    "/guide/setup": "1.guide/2.setup.md",
    "/guide/": "1.guide/1.index.md",
    "/reference/api": "app/(docs)/reference/api/page.mdx",
    "/shop/hours": "src/routes/shop/hours/+page.md",
    "/site/2031/04/09/setup/": "_posts/setup.md",
    "/site/2031/04/09/linux/boot/": "_posts/linux/boot.md",
    "/site/setup/": "setup.md",
  };
  const notes = scratch({ ...pagesOf(Object.values(routes)), "x.md": "---\npermalink: /blog/setup/\n---\n" });
  return expectNamed({ ...routes, "/site/blog/setup/": "x.md" }, { notes }, "setup.md");
});

test("a real path comes before a post, a permalink and a route", () => {
  const real = {
    "/data/vault/2024/05/trip.md": "2024/05/trip.md",
    "https://host/garden/2024/05/trip/": "2024/05/trip.md",
    "[[setup]]": "Guides/Setup.md",
    "https://host/Glaze": "Glaze.md",
    "/setup": "Guides/Setup.md",
  };
  const others = pagesOf(["posts/trip.md", "(Archive)/Glaze.md", "1.Setup.md"]);
  const notes = scratch({ ...pagesOf(Object.values(real)), ...others, "x.md": "---\npermalink: setup\n---\n" });
  return expectNamed({ ...real, "/data/2031/04/trip.md": "/data/2031/04/trip.md" }, { notes }, "Glaze.md");
});

test("a date leads to no note but a post without one", () => {
  const notes = scratch(pagesOf(["journal/2023/01/review.md", "posts/2023/01/raku.md", "guide/kiln.md"]));
  const missing = ["/journal/2024/05/review/", "/2021/01/raku/", "/blog/2021/03/kiln/"];
  return expectNamed(Object.fromEntries(missing.map((url) => [url, url])), { notes }, "guide/kiln.md");
});

test("a chunk's id names its note", () => {
  const ids = [
    "kiln.md_chunk_0",
    "kiln.md_0",
    "kiln.md-12",
    "kiln.md::3",
    "kiln-chunk3",
    "https://host/kiln.html_chunk_3",
  ];
  return expectNamed(
    Object.fromEntries(ids.map((id) => [id, "kiln.md"])),
    { notes: scratch({ "kiln.md": "" }) },
    "kiln.md",
  );
});

test("a name that fits several notes is told so", async () => {
  const notes = scratch({ "a/index.md": "", "b/index.md": "" });
  const dataset = datasetOf([{ id: "q", query: "x", expected_notes: ["a/index.md"] }]);
  const { warnings } = await scoreSearch({ notes, dataset, system: () => () => ["index.md", "a/index.md"] });
  expect(warnings).toMatchObject([{ code: "unknown-note", message: expect.stringContaining("fits 2 notes") }]);
});

test("a source file answers to its URI and its file name", () =>
  expectNamed(
    {
      "file:///build/glazes/recipe.py#L3": "glazes/recipe.py",
      "recipe.py:12:4": "glazes/recipe.py",
      "glazes/recipe.py:12:    # see a/b#c": "glazes/recipe.py",
      "glazes/recipe.py::Recipe.scale": "glazes/recipe.py",
      ["x".repeat(300)]: expect.stringMatching(/^x+…/),
      "glazes/recipe.rb": "glazes/recipe.rb",
    },
    { source: join(ROOT, "examples/code") },
    "glazes/recipe.py",
  ));

test("a note's URL names it, whatever the prefix and the section", async () => {
  const paths = Object.keys(FILES);
  const word = fc.stringMatching(/^x[a-z\d-]{0,8}$/);
  const parts = fc.tuple(
    fc.constantFrom(...paths),
    fc.array(word, { maxLength: 3 }),
    fc.constantFrom(".md", ".html"),
    word,
  );
  const cases = fc.sample(parts, { seed: 1, numRuns: 300 }).map(([path, prefix, extension, section]) => {
    const segments = [...prefix, ...path.replace(/\.md$/, extension).split("/")];
    return [`https://host/${segments.map(encodeURIComponent).join("/")}#${section}`, path];
  });
  await expectNamed(Object.fromEntries(cases));
});

test("a run file's URLs score, and chunks of one note count once", () => {
  const dataset = datasetOf([{ id: "q", query: "x", expected_notes: [HIVE] }]);
  const results = ["/guide/page/#1", "/guide/page/#2", "qmd://vault/bee-yard/hive-log.md"];
  const run = join(scratch({ "run.jsonl": jsonLines([{ id: "q", results }]) }), "run.jsonl");
  const { json } = cli(["search", "--dataset", dataset, "--notes", notes, "--system", `run:${run}`, "--json"]);
  expect(json.metrics.mrr.mean).toBe(0.5);
});
