import { createHash } from "node:crypto";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT, read } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { queriesOf } from "../support/vaults.ts";

const ALL_HEADINGS = { includeHeaders: true, maxPerNote: 99 };
const titled = (title, body = "Text.") => `---\ntitle: "${title}"\n---\n${body}\n`;

test("a record has the documented fields, and its span counts from the start of the file", async () => {
  const { records } = await queriesOf(
    { "a/Kiln.md": "---\nx: 1\n---\n## Why fire? ##\r\n" },
    { includeHeaders: true, seed: 7 },
  );
  const id = (topic) => `q-${createHash("sha1").update(`a/Kiln.md|${topic}|7|0`).digest("hex")}`;
  const shared = { answerable: true, expected_notes: ["a/Kiln.md"], language: "en", tags: [] };
  const span = { note_path: "a/Kiln.md", start: 13, end: 28, text: "## Why fire? ##" };
  expect(records).toEqual([
    { ...shared, id: id("Kiln"), query: "What is Kiln?", kind: "title", topic: "Kiln" },
    {
      ...shared,
      id: id("Why fire?"),
      query: "Why fire?",
      kind: "heading",
      topic: "Why fire?",
      expected_spans: [span],
    },
  ]);
});

test("headings are skipped for a counted reason", async () => {
  const body = "# KILN\n## Overview\n## 🔥🔥\n## Cones\n## cones:\n## {{date}}\n#### Deep\n## Notes:\n";
  const { records, summary } = await queriesOf({ "Kiln.md": body }, ALL_HEADINGS);
  expect(records.map(({ topic }) => topic)).toEqual(["Kiln", "Cones"]);
  expect(summary.skipped).toEqual({ duplicate: 2, placeholder: 1, stoplist: 2, "too-short": 1 });
});

test("the sample is the title and the lowest ids, in document order, with every template in use", async () => {
  const files = { "a.md": Array.from({ length: 40 }, (_, n) => `## Part ${n}\n`).join("") };
  const all = await queriesOf(files, ALL_HEADINGS);
  const lowest = all.records
    .slice(1)
    .map(({ id }) => id)
    .sort()
    .slice(0, 2);
  expect((await queriesOf(files, { includeHeaders: true })).records).toEqual(
    all.records.filter(({ id, kind }) => kind === "title" || lowest.includes(id)),
  );
  expect(new Set(all.texts.map((text) => text.split(" ")[0]))).toEqual(
    new Set(["What", "Explain", "How", "Summarize"]),
  );
});

test("--span section runs to the next heading of the same or a higher level", async () => {
  const text = "# One\n## Two\n#### Four\nx\n# Last\ny";
  const { records } = await queriesOf({ "a.md": text }, { ...ALL_HEADINGS, span: "section" });
  const spans = records.flatMap(({ expected_spans = [] }) => expected_spans);
  expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual([
    "# One\n## Two\n#### Four\nx\n",
    "## Two\n#### Four\nx\n",
    "# Last\ny",
  ]);
  expect(spans.some((span) => "text" in span)).toBe(false);
});

test.each([
  ["Potter's slip-cast_mug", "What is Potter's slip-cast_mug?"],
  ["Cones, explained", "Explain Cones, explained."],
  ["Steps:", "Explain Steps."],
  ["Fire it!", "Fire it!"],
  ["Yahoo!", "Explain Yahoo!"],
  ["Requirements", "Explain Requirements."],
  ["Limits of heat", "Explain Limits of heat."],
  ["Push and pull", "Explain Push and pull."],
  ["Setting up a kiln", "Explain Setting up a kiln."],
  ["Glass", "What is Glass?"],
  ["Glaze analysis", "What is Glaze analysis?"],
  ["Wedging", "What is Wedging?"],
  ["What is raku?", "What is raku?"],
  ["How to wedge clay", "How to wedge clay"],
  ["Clay is not dirt", "Clay is not dirt"],
  ["Warm the kiln", "Warm the kiln"],
  ["Glazes run when hot.", "Glazes run when hot."],
  ["如何烧窑", "如何烧窑"],
  ["楽焼とは", "楽焼とは"],
  ["Как обжигать глину", "Как обжигать глину"],
  ["2.1.0", "What changed in 2.1.0?"],
  ["slip-casting-jig", "What is slip-casting-jig?"],
  ["$& {topic}", "Explain $& {topic}."],
])("the title %j is asked as %j", async (title, query) => {
  expect((await queriesOf({ "a.md": titled(title) })).texts).toEqual([query]);
});

test.each([
  ["what-is-raku", "what is raku"],
  ["slip_casting", "What is slip casting?"],
  ["2031-04-09-kiln-log", "What is 2031-04-09 kiln log?"],
  ["e-mail", "What is e-mail?"],
  ["UTF-8", "What is UTF-8?"],
  ["20310102030405 Wood ash", "What is Wood ash?"],
])("the file name %j is asked as %j, and stays the topic", async (name, query) => {
  expect((await queriesOf({ [`${name}.md`]: "Text." })).records).toMatchObject([{ topic: name, query }]);
});

test("a changelog's heading is asked by its version alone", async () => {
  const { texts } = await queriesOf(
    { "Log.md": "## [1.2.0] - 2031-04-09\n## 1.1.0 <small>May 8, 2030</small>\n" },
    ALL_HEADINGS,
  );
  expect(texts.slice(1)).toEqual(["What changed in 1.2.0?", "What changed in 1.1.0?"]);
});

test("a title that is only an id is tagged, and can be skipped", async () => {
  const ids = ["0a1b2c3d4e5f40718293a4b5c6d7e8f9", "17", "203101020304/README", "20310102030405"];
  const files = Object.fromEntries([...ids, "1984", "20310102", "Cone 10"].map((name) => [`${name}.md`, "Text."]));
  const tagged = (await queriesOf(files)).records.filter(({ tags }) => tags.includes("id-title"));
  expect(tagged.map(({ expected_notes }) => expected_notes[0])).toEqual(ids.map((name) => `${name}.md`));
  expect((await queriesOf(files, { skip: ["id-title"] })).summary.queries).toBe(3);
});

test.each([
  ["İznik IŞIĞI", "iznik ışığı"],
  ["KAĞIT", "kağıt"],
  ["I\u0307znik çini", "iznik çini"],
  ["سفال\u200cگری", "سفال\u200cگری"],
  ["क्\u200dषत्रिय मिट्टी", "क्\u200dषत्रिय मिट्टी"],
])("the words of %j survive in keywords", async (written, words) => {
  const { texts } = await queriesOf({ "a.md": `${written} porcelain stoneware\n` }, { kinds: ["keywords"] });
  const known = [...words.split(" "), "porcelain", "stoneware"];
  expect(texts).toHaveLength(1);
  expect(texts[0].split(" ").filter((word) => !known.includes(word))).toEqual([]);
});

describe("no query has two answers", () => {
  test("a question is qualified from outside, and can't repeat another title's query", async () => {
    const files = { "Kiln.md": "## Why fire?\n## What is Wheel?\n", "Wheel.md": "## Why fire?\n" };
    expect((await queriesOf(files, ALL_HEADINGS)).texts).toEqual([
      "What is Kiln?",
      "Kiln: Why fire?",
      "What is Wheel?",
      "Wheel: Why fire?",
    ]);
  });

  test("an export's id never qualifies a title", async () => {
    const [shop, home] = ["a", "b"].map((digit) => digit.repeat(32));
    const files = { [`Shop ${shop}/Log ${shop}.md`]: "# Log\n", [`Home ${home}/Log ${home}.md`]: "# Log\n" };
    expect((await queriesOf(files)).texts).toEqual(["What is Log in Home?", "What is Log in Shop?"]);
  });

  test("a shared heading is qualified, and sampled last", async () => {
    const files = { "Kiln.md": "## Setup\n## Only here\n", "Wheel.md": "## SETUP\n## Kiln\n" };
    const { records } = await queriesOf(files, ALL_HEADINGS);
    const qualified = records.filter(({ tags }) => tags.includes("qualified")).map(({ query }) => query);
    expect(qualified).toEqual(["Explain Setup in Kiln.", "Explain SETUP in Wheel.", "Explain Kiln in Wheel."]);
    expect((await queriesOf(files, { includeHeaders: true, maxPerNote: 2 })).records[1].topic).toBe("Only here");
  });

  test("so is one whose singular or plural another note has, but not its own", async () => {
    const files = {
      "Kiln.md": "## Caveat\n## Wheels\n## Kilns\n## Shelf mark\n## Shelf marks\n",
      "Wheel.md": "## Caveats\n",
    };
    const { records } = await queriesOf(files, ALL_HEADINGS);
    const qualified = records.filter(({ tags }) => tags.includes("qualified")).map(({ query }) => query);
    expect(qualified).toEqual(["Explain Caveat in Kiln.", "Explain Wheels in Kiln.", "Explain Caveats in Wheel."]);
  });

  test("a heading in more than ten notes is dropped, unless topics are kept", async () => {
    const files = (count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`n${n}.md`, "## Agenda\n"]));
    expect((await queriesOf(files(10), ALL_HEADINGS)).summary.by_kind.heading).toBe(10);
    expect((await queriesOf(files(11), ALL_HEADINGS)).summary.skipped).toEqual({ boilerplate: 11 });
    expect((await queriesOf(files(11), { ...ALL_HEADINGS, sharedTopics: "keep" })).summary).toMatchObject({
      by_kind: { heading: 11 },
      by_tag: {},
    });
  });

  test("a heading that is its note's title doesn't count toward a template's", async () => {
    const titled = Object.fromEntries(Array.from({ length: 10 }, (_, n) => [`${n}/a.md`, "# Agenda\n"]));
    const { records } = await queriesOf(
      { ...titled, "b.md": "# Kilns\n## Agenda\n" },
      { ...ALL_HEADINGS, titles: "heading" },
    );
    expect(records.filter(({ kind }) => kind === "heading")).toMatchObject([{ expected_notes: ["b.md"] }]);
  });

  test("a shared title takes the shortest end of its path that tells it apart", async () => {
    const files = {
      "Log.md": "x",
      "a/x/Log.md": "x",
      "b/x/log.md": "x",
      "shop/Log.md": "x",
      "y/one.md": titled("Log"),
      "y/two.md": titled("Log"),
    };
    expect((await queriesOf(files)).texts).toEqual([
      "Explain Log in Log.md.",
      "Explain Log in a/x.",
      "Explain log in b/x.",
      "What is Log in shop?",
      "What is Log in one?",
      "What is Log in two?",
    ]);
  });

  test("a heading that equals a qualified query is dropped", async () => {
    const { texts, summary } = await queriesOf(
      { "Kiln.md": "## Setup\n", "Wheel.md": "## Setup\n## Setup in Kiln\n" },
      ALL_HEADINGS,
    );
    expect(texts).toEqual(["What is Kiln?", "What is Wheel?", "Explain Setup in Wheel."]);
    expect(summary.skipped).toEqual({ ambiguous: 2 });
  });
});

test("empty and dated notes are tagged, and can be skipped", async () => {
  const files = {
    "2031-04-09.md": "x",
    "a.md": titled("Apr 9th, 2031"),
    "b.md": "---\nx: 1\n---\n \n",
    "c 2031.md": "x",
  };
  expect((await queriesOf(files)).records.map(({ tags }) => tags)).toEqual([
    ["date-title"],
    ["date-title"],
    ["empty-note"],
    [],
  ]);
  expect((await queriesOf(files, { skip: ["date-title", "empty-note"] })).texts).toEqual(["What is c 2031?"]);
});

describe("locales", () => {
  test.each([
    ["가마", "불을 땐다.", "가마란 무엇인가요?"],
    ["유약", "그릇에 바른다.", "유약이란 무엇인가요?"],
    ["窯", "器を焼くための設備です。", "窯とは何ですか？"],
    ["窑", "烧制陶器的设备，用 `a lot of code words here` https://example.com/a/b/c/d/e/f/g/h/i/j の", "什么是窑？"],
    ["Ofen", "Der Ofen ist heiß und wird mit Holz gefeuert.", "Was ist Ofen?"],
    ["Horno", "El horno es una cámara para cocer las piezas.", "¿Qué es Horno?"],
    ["Four", "Le four est une enceinte pour cuire les pièces.", "Qu'est-ce que Four ?"],
    ["Forno", "O forno é uma câmara que não pode ser aberta com as peças quentes.", "O que é Forno?"],
    ["Печь", "Печь нужна для обжига.", "Что такое Печь?"],
    ["Versions", "Shows os/version, os/kernel, os/type, os/arch.", "Explain Versions."],
    ["Keypad", "Press e, o or a. Try de la Rue's 窯 in the yard.", "What is Keypad?"],
  ])("%s is detected", async (title, body, query) => {
    expect((await queriesOf({ "a.md": titled(title, body) })).texts).toEqual([query]);
  });

  test.each([
    ["badges", '<img src="https://example.com/badge.svg">\n'.repeat(80)],
    ["linked badges", "[![build status](https://example.com/a/long/way/down/to/badge.svg)][build]\n".repeat(80)],
    ["code", `\`\`\`\n${"fire(kiln)\n".repeat(300)}\`\`\`\n`],
  ])("the prose below %s is what counts", async (_, opening) => {
    const files = {
      "Ofen.md": `${opening}\nDer Ofen ist heiß und wird mit Holz gefeuert.`,
      "Kama.md": `${opening}\n器を焼くための設備です。`,
    };
    expect((await queriesOf(files)).texts).toEqual(["Kamaとは何ですか？", "Was ist Ofen?"]);
  });

  const threeOf = (body) => ({ "x.md": body, "y.md": body, "z.md": body });
  test.each([
    ["Der Ofen ist heiß und wird mit Holz gefeuert.", "- Ton\n- Holz, in Scheiten", "de"],
    ["Der Ofen ist heiß und wird mit Holz gefeuert.", "Buy clay and wood for the kiln.", "en"],
    ["器を焼くための設備です。", "目的：確定申告の書類、源泉徴収票、提出完了", "ja"],
    ["器を焼くための設備です。", "这是烧制陶器的设备。", "zh"],
    ["器を焼くための設備です。", "柴窑的温度", "zh"],
    ["Der Ofen ist heiß und wird mit Holz gefeuert.", "Piec jest bardzo gorący. ".repeat(12), "en"],
    ["这是烧制陶器的设备。", "- clay\n- wood", "en"],
  ])("among notes such as %j, %j is taken for %s", async (usual, body, language) => {
    const { records } = await queriesOf({ "a.md": body, ...threeOf(usual) });
    expect(records[0]).toMatchObject({ expected_notes: ["a.md"], language });
  });

  test("a few notes in one language don't decide for as many short ones", async () => {
    const short = { "a.md": "Clay", "b.md": "Wood", "c.md": "Ash" };
    const { records } = await queriesOf({ ...short, ...threeOf("Der Ofen ist heiß und wird mit Holz gefeuert.") });
    expect(records.map(({ language }) => language)).toEqual(["en", "en", "en", "de", "de", "de"]);
  });

  test("front matter beats detection, --locale beats both, and the English stoplist always applies", async () => {
    const files = { "Ofen.md": "---\nlang: de-AT\n---\nThe kiln is hot.\n## Übersicht\n## Todo\n" };
    expect((await queriesOf(files, ALL_HEADINGS)).texts).toEqual(["Was ist Ofen?"]);
    expect((await queriesOf(files, { locale: "es" })).texts).toEqual(["¿Qué es Ofen?"]);
  });

  test("--locale-file adds a locale, and a faulty one names its field", async () => {
    const english = JSON.parse(read(ROOT, "locales/en.json"));
    const swedish = { templates: { ...english.templates, title: "Vad är {topic}?" }, common_words: ["och", "är"] };
    const folder = scratch({ "sv.json": JSON.stringify(swedish), "bad.json": '{"templates": {"title": "x"}}' });
    expect(
      (await queriesOf({ "Ugn.md": "Ugnen är stor och het." }, { localeFile: join(folder, "sv.json") })).texts,
    ).toEqual(["Vad är Ugn?"]);
    await expect(queriesOf({ "a.md": "" }, { localeFile: join(folder, "bad.json") })).rejects.toThrow(
      /"templates.title".*\{topic\}/,
    );
  });
});

test.each([
  ["Multi Vault Support", "Multi-vault support", true],
  ["Workspace Sync", "Workspace: Sync", true],
  ["Welcome home 🌲", "Welcome home", true],
  ["三十岁 kiln 日记", "三十岁kiln日记", true],
  ["Cone 1-2", "Cone 1 2", false],
  ["C++ basics", "C basics", false],
])("the title %s and another note's heading %s are one topic: %s", async (title, heading, isShared) => {
  const vault = { "a.md": titled(title, "Text."), "b.md": `## ${heading}\n\nText.\n` };
  const { records } = await queriesOf(vault, { includeHeaders: true });
  expect(records.find(({ kind }) => kind === "heading").tags.includes("qualified")).toBe(isShared);
});

test.each([
  ["读书笔记 2024", "读书笔记-2024"],
  ["机器学习 入门", "机器学习_入门"],
  ["周报-2024", "周报 2024"],
])("the alias %s is not asked beside a note called %s", async (alias, name) => {
  const vault = { "书单.md": `---\naliases: [${alias}, 藏书目录]\n---\n正文。\n`, [`${name}.md`]: "正文。\n" };
  expect((await queriesOf(vault, { kinds: ["alias"] })).texts).toEqual(["藏书目录"]);
});
