import { expect, test } from "vitest";
import { EXAMPLE_VAULT, read, snapshot } from "../support/cli.ts";
import { queriesOf } from "../support/vaults.ts";

test("alias: not the title, an old path, or another note's name", async () => {
  const files = {
    "Kiln.md": "---\naliases: [Pottery Oven, kiln, old/kiln, Wheel, Cones, Both]\n---\n",
    "Wheel.md": "---\nalias: both\n---\n#### Cones\n",
  };
  expect((await queriesOf(files, { kinds: ["alias"] })).texts).toEqual(["pottery oven"]);
});

test("keywords: a Korean verb gives its noun or nothing", async () => {
  const { texts } = await queriesOf(
    { "a.md": "가마를 냉각하는 동안 유약이 있습니다 균열되므로 만듭니다 온도계 입니다.", "b.md": "물레" },
    { kinds: ["keywords"] },
  );
  expect(texts).toHaveLength(1);
  expect(["가마", "냉각", "동안", "유약", "균열", "온도계"]).toEqual(expect.arrayContaining(texts[0].split(" ")));
});

test("anchor: a label that names the whole note and nothing else, with its linking notes ignored", async () => {
  const { records } = await queriesOf(
    {
      "Kiln.md": "An electric oven for pots.\n",
      "Wheel.md": "It spins.\n",
      "a.md":
        "[[Kiln|**Electric** oven]], [[Kiln|here]], [[Kiln|previous years]], [[Kiln|kiln]], [[Kiln#Top|kiln shelf]], [[Kiln|pots]]",
      "b.md": "[electric oven](Kiln.md), [[Kiln|electric oven]], [[Wheel|pots]], [[Kiln|purple monkey]]",
    },
    { kinds: ["anchor"] },
  );
  expect(records).toMatchObject([
    { query: "electric oven", expected_notes: ["Kiln.md"], ignore_notes: ["a.md", "b.md"] },
  ]);
});

const OVEN = "An electric oven for pots.\n";

test("anchor: a label may be a heading of its own note, but of no other", async () => {
  const ask = async (files) =>
    (await queriesOf({ "a.md": "[[Kiln|electric oven]]", "Kiln.md": OVEN, ...files }, { kinds: ["anchor"] })).texts;
  expect(await ask({ "Kiln.md": "## Electric oven\n" })).toEqual(["electric oven"]);
  expect(await ask({ "b.md": "## Electric oven\n" })).toEqual([]);
});

test.each([
  [
    "a root that only the links tell",
    {
      "a.md": "[electric oven](/docs/kiln.md) [b](/docs/b.md) [c](/docs/c.md)",
      "kiln.md": OVEN,
      "b.md": "",
      "c.md": "",
    },
    {},
    ["kiln.md"],
  ],
  [
    "a page by Hugo's ref",
    { "a/a.md": '[electric oven]({{< ref "kiln" >}})', "tools/kiln.md": OVEN },
    { dialect: "hugo" },
    ["tools/kiln.md"],
  ],
  [
    "another vault of Dendron's",
    { "home/a.md": "[[electric oven|dendron://work/kiln]]", "home/kiln.md": OVEN, "work/kiln.md": OVEN },
    { dialect: "dendron" },
    ["work/kiln.md"],
  ],
  ["the web too", { "a.md": "[[Kiln|electric oven]] [electric oven](https://example.com)", "Kiln.md": OVEN }, {}, []],
])("anchor: a label whose link goes to %s", async (_, files, options, answers) => {
  const { records } = await queriesOf(files, { kinds: ["title", "anchor"], ...options });
  expect(records.filter(({ kind }) => kind === "anchor").flatMap(({ expected_notes }) => expected_notes)).toEqual(
    answers,
  );
});

test("keywords: three or four words of the span that no other note holds all of, in every script", async () => {
  const texts = Object.keys(snapshot(EXAMPLE_VAULT)).map((note) => [note, read(EXAMPLE_VAULT, note).toLowerCase()]);
  const { records } = await queriesOf(EXAMPLE_VAULT, { kinds: ["keywords"] });
  expect(new Set(records.map(({ language }) => language))).toEqual(new Set(["en", "ja", "ko", "zh"]));
  for (const { query, expected_notes, expected_spans } of records) {
    const words = query.split(" ");
    const holdsAll = (text) => words.every((word) => new RegExp(`(?<![a-z])${word}(?![a-z])`).test(text));
    expect([3, 4]).toContain(words.length);
    expect(holdsAll(expected_spans[0].text.toLowerCase()), query).toBe(true);
    expect(texts.filter(([, text]) => holdsAll(text)).map(([note]) => note)).toEqual(expected_notes);
  }
});

test("keywords: a word of more than a thousand notes still tells two notes apart", async () => {
  const twice = (words) => `We mix the ${words}, and then the ${words} again.\n`;
  const files = { "a.md": twice("glaze, frit and oxide"), "b.md": twice("frit, oxide and slip") };
  for (let n = 0; n < 2400; n++) files[`n${n}.md`] = n < 1100 ? "glaze" : "clay";
  const ask = async (more) => (await queriesOf({ ...files, ...more }, { kinds: ["keywords"] })).texts;
  expect(await ask()).toEqual(["glaze frit oxide"]);
  expect(await ask({ "c.md": "frit glaze", "d.md": "oxide glaze" })).toEqual(["glaze frit oxide"]);
  expect(await ask({ "c.md": "oxide glaze frit" })).toEqual([]);
});

test("keywords: no other paragraph of the note holds all of them", async () => {
  const ask = async (...paragraphs) =>
    (await queriesOf({ "a.md": paragraphs.join("\n\n") }, { kinds: ["keywords"] })).texts;
  const mixed = "It is a glaze of frit and oxide.";
  const filler = Array(1500).fill("So it is.");
  expect(await ask(mixed, "A glaze.", "The frit and the oxide.")).toEqual(["glaze frit oxide"]);
  expect(await ask(mixed, "The oxide is in the frit, as is the glaze.")).toEqual([]);
  expect(await ask("- Oxide, frit, glaze", ...filler, mixed)).toEqual([]);
  expect(await ask(mixed, ...filler, "> Oxide frit glaze")).toEqual([]);
  expect(await ask("陶瓷釉料，窑炉温度，烧制时间，就是这样。", "烧制时间和陶瓷釉料和窑炉温度")).toEqual([]);
});

test("keywords: the marks on a function word are no word", async () => {
  const files = { "a.md": "陶瓷釉料的\u0301\u0302，窑炉温度，烧制时间，就是这样。" };
  expect((await queriesOf(files, { kinds: ["keywords"] })).texts).toEqual(["陶瓷釉料 窑炉温度 烧制时间"]);
});

test("keywords: never from code, comments or the names of linked notes", async () => {
  const body =
    "So `alpha bravo charlie` %%delta echo foxtrot%% [[golf hotel india]] https://example.com/juliet/kilo\n\n```\nlima mike november oscar\n```\n";
  expect((await queriesOf({ "a.md": body }, { kinds: ["keywords"] })).texts).toEqual([]);
});

test("typo: one slip, and none where another title is as near", async () => {
  const files = { "Porcelain.md": "", "Raku.md": "", "a/Stoneware.md": "", "b/Stoneware.md": "", "2031-04-09.md": "" };
  const oneSlipAway = [..."porcelain"].flatMap((letter, at, letters) => {
    const [before, after] = [letters.slice(0, at).join(""), letters.slice(at + 1).join("")];
    return [before + after, before + letter + letter + after, before + after.slice(0, 1) + letter + after.slice(1)];
  });
  for (let seed = 0; seed < 10; seed++) {
    const { texts } = await queriesOf(files, { kinds: ["typo"], seed });
    expect(texts).toHaveLength(1);
    expect(oneSlipAway.filter((slip) => slip !== "porcelain")).toContain(texts[0]);
  }
});

test("the title comes first, the other kinds take turns, and the cap covers them all", async () => {
  const { records, summary } = await queriesOf(EXAMPLE_VAULT, { kinds: "all" });
  const kinds = records
    .filter(({ expected_notes }) => expected_notes[0] === "firing/Bisque firing.md")
    .map(({ kind }) => kind);
  expect(kinds[0]).toBe("title");
  expect(kinds.toSorted()).toEqual(["alias", "anchor", "heading", "keywords", "title", "typo"]);
  expect(new Set(records.map(({ query }) => query.toLowerCase())).size).toBe(summary.queries);
  expect((await queriesOf(EXAMPLE_VAULT, { kinds: "all", maxPerNote: 1 })).summary.by_kind).toEqual({
    title: summary.notes_processed,
  });
});
