import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, EXAMPLE_VAULT } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { linksOf, queriesOf } from "../support/vaults.ts";

test("bare asks the topic alone, and keeps what tells two topics apart", async () => {
  const files = { "Kiln.md": "## Cooling down:\n\n## Cleaning\n", "Wheel.md": "## Cleaning\n" };
  const { texts } = await queriesOf(files, { includeHeaders: true, wording: "bare" });
  expect(texts).toEqual(["Kiln", "Cooling down", "Cleaning in Kiln", "Wheel", "Cleaning in Wheel"]);
});

test("mixed asks each record in one of the two ways, and its tag says which", async () => {
  const make = (wording) => queriesOf(EXAMPLE_VAULT, { kinds: "all", wording });
  const [question, bare, mixed] = [await make("question"), await make("bare"), await make("mixed")];
  const queryIn = ({ records }, id) => records.find((record) => record.id === id).query;
  for (const { id, query, kind, tags } of mixed.records) {
    const wordings = tags.filter((tag) => tag.startsWith("wording-"));
    expect(wordings).toHaveLength(kind === "title" || kind === "heading" ? 1 : 0);
    expect(query).toBe(queryIn(wordings[0] === "wording-bare" ? bare : question, id));
  }
  const { json } = cli(["search", "--dataset", mixed.dataset, "--notes", EXAMPLE_VAULT, "--system", "bm25", "--json"]);
  expect(JSON.stringify(json.slices)).toMatch(/wording-bare[\s\S]*wording-question/);
});

test("another wording is an error that lists the three", async () => {
  await expect(queriesOf({ "a.md": "" }, { wording: "terse" })).rejects.toThrow(/--wording.*question.*bare.*mixed/);
});

test("on a site, a heading of one Chinese, Japanese or Korean word is asked with its page's title", async () => {
  const page = (title, ...headings) => [`# ${title}`, ...headings.map((text) => `## ${text}`)].join("\n\n");
  const { records } = await queriesOf(
    {
      "a.md": page("柴窑", "技术细节", "如何控制窑内的温度"),
      "b.md": page("釉薬", "チェック"),
      "c.md": page("가마", "세부사항"),
    },
    { dialect: "mkdocs", kinds: ["heading"] },
  );
  const qualified = records.filter(({ tags }) => tags.includes("qualified")).map(({ topic }) => topic);
  expect([qualified, records.length]).toEqual([["技术细节", "チェック", "세부사항"], 4]);
});

test.each([
  [":fire: Cone chart", "Cone chart"],
  ["©️ Cone chart", "Cone chart™"],
  ["Развёртывание печи", "Развертывание печи"],
  ["가마 온도계", "가마 온도 계".normalize("NFD")],
  ["バーナー設定", "バーナ設定"],
  ["v0.1.2 / 2031-04-09", "0.1.2 (2031-05-01)"],
])("the headings %j and %j are one topic, so each is asked with its note's title", async (first, second) => {
  const { records } = await queriesOf(
    { "Kiln.md": `## ${first}\n`, "Clay.md": `## ${second}\n` },
    { kinds: ["heading"] },
  );
  expect(records.map(({ tags }) => tags)).toEqual([["qualified"], ["qualified"]]);
});

test.each([
  ["窯の安全について", "窯はとても熱くなります。"],
  ["가마의 안전에 대하여", "가마는 매우 뜨겁다."],
])('a topic that says "about" is asked as it stands: %s', async (title, body) => {
  expect((await queriesOf({ [`${title}.md`]: body })).texts).toEqual([title]);
});

test("a word in colons is no emoji in the middle of a title", async () => {
  const { texts } = await queriesOf(
    { "a.md": "---\ntitle: 'The :ref: role'\n---\n", "b.md": "---\ntitle: 'The :doc: role'\n---\n" },
    { wording: "bare" },
  );
  expect(texts).toEqual(["The :ref: role", "The :doc: role"]);
});

test("converted pages are asked without permalinks and lines of contents, and a page's number is an id", async () => {
  const { records, summary } = await queriesOf(
    {
      "page_001.md": "## Glazes . . . . . . . 17\n\n## Firing in C#\n",
      "kiln.md": '## Loading¶\n\n## Cooling[¶](#cooling "Permalink")\n',
    },
    { includeHeaders: true, skip: ["id-title"], wording: "bare" },
  );
  expect([records.map(({ query }) => query), summary.skipped.contents]).toEqual([["kiln", "Loading", "Cooling"], 1]);
});

test("a MyST label hides no title, and a slide's fields are no heading", async () => {
  const files = {
    "a.md": "(gas-kilns)=\n# Gas kilns\n\n---\nlayout: cover\nclass: wide\n---\n\nnpm: a guide\n---\n",
  };
  const { texts, summary } = await queriesOf(files, { includeHeaders: true, titles: "heading", wording: "bare" });
  expect([texts, summary.skipped.metadata]).toEqual([["Gas kilns", "npm: a guide"], 1]);
});

test("a drawing gives what its author wrote, and none of its plug-in's headings or links", async () => {
  const data = "%%\n# Excalidraw Data\n## Element Links\nhT5y: [[Kiln|table]]\n%%\n";
  const files = {
    "Plan.md": `---\n\nexcalidraw-plugin: parsed\n\n---\n## Vents\nNear the [[Kiln|oven]].\n\n${data}`,
    "Kiln.md": "Hot.",
    "Wheel.md": "---\nexcalidraw-plugin: raw\n---\n# Text Elements\nSpin\n",
  };
  const { texts } = await queriesOf(files, { kinds: ["heading"], wording: "bare", span: "section" });
  expect([texts, (await linksOf(files)).records.map(({ anchor }) => anchor)]).toEqual([["Vents"], ["oven"]]);
});

test("an engine that fails on the question around each title is told of the bare wording", async () => {
  const advice = async (wording, system) => {
    const { dataset } = await queriesOf(EXAMPLE_VAULT, { wording });
    const { stdout } = cli(["search", "--dataset", dataset, "--notes", EXAMPLE_VAULT, "--system", system]);
    return stdout.match(/It missed (\d+) of the \1 titles.*--wording bare/)?.length;
  };
  const finder = join(scratch({ "none.mjs": "export default () => () => [];" }), "none.mjs");
  expect(await advice("question", `module:${finder}`)).toBeDefined();
  expect(await advice("bare", `module:${finder}`)).toBeUndefined();
  expect(await advice("question", "bm25")).toBeUndefined();
});
