import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { exportDataset, generateCodeQueries, scoreSearch, validateDataset, writeReports } from "gigamind-eval";
import { describe, expect, test } from "vitest";
import { cli, read, readRecords, snapshot } from "../support/cli.ts";
import { codeQueriesOf } from "../support/code-queries.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { datasetOf } from "../support/vaults.ts";

/** Each file, its copy, and each query with its span's text. */
const FIVE_LANGUAGES = {
  "kiln.py": [
    '@cached\ndef fire(cone):\n    """Heat the kiln to a cone. Then wait.\n\n    More.\n    """\n    return cone\n',
    "@cached\ndef fire(cone):\n    return cone\n",
    { "Heat the kiln to a cone.": "def fire(cone):\n    return cone" },
  ],
  "Shelf.java": [
    "/** Holds jars while they dry. */\nclass Shelf {\n  /**\n   * Counts the jars on it.\n   * @return how many\n   */\n  int count() { return 0; }\n}\n",
    "class Shelf {\n  int count() { return 0; }\n}\n",
    {
      "Holds jars while they dry.": "class Shelf {\n  int count() { return 0; }\n}",
      "Counts the jars on it.": "int count() { return 0; }",
    },
  ],
  "wheel/spin.go": [
    "package wheel\n\n// Spin turns the wheel\n// at a steady speed.\n//\n//go:noinline\nfunc Spin() {}\n",
    "package wheel\n\n//go:noinline\nfunc Spin() {}\n",
    { "Spin turns the wheel at a steady speed.": "func Spin() {}" },
  ],
  "glaze.ts": [
    "/** Blends two recipes by weight. */\nexport const mix = (a: number) => a;\n/** The melting point in degrees. */\nconst MELT = 1;\n",
    "export const mix = (a: number) => a;\n/** The melting point in degrees. */\nconst MELT = 1;\n",
    { "Blends two recipes by weight.": "export const mix = (a: number) => a" },
  ],
  "fees.js": [
    "class Till {\n  /** Adds tax to a price. */ total(price) {}\n}\n",
    "class Till {\n  total(price) {}\n}\n",
    { "Adds tax to a price.": "total(price) {}" },
  ],
};
const column = (index, change = (text) => text) =>
  Object.fromEntries(Object.entries(FIVE_LANGUAGES).map(([file, row]) => [file, change(row[index])]));
const SOURCES = column(0);

describe("the copy", () => {
  test.each([
    ["LF", (text) => text],
    ["CRLF and a byte order mark", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ])("lacks each comment that became a query, and spans point into it: %s", async (_, save) => {
    const { records, copy } = await codeQueriesOf(column(0, save));
    for (const [file, [, masked, spans]] of Object.entries(FIVE_LANGUAGES)) {
      expect(read(copy, file)).toBe(save(masked));
      const found = records
        .filter(({ expected_notes }) => expected_notes[0] === file)
        .map(({ query, expected_spans: [{ start, end }] }) => [query, read(copy, file).slice(start, end)]);
      expect(found.map(([query, text]) => [query, text.replaceAll("\r", "")])).toEqual(Object.entries(spans));
    }
  });

  test.each([
    ["an empty body", 'def f():\n    """DOC"""\nx = 1\n', "def f():\n    pass\nx = 1\n"],
    ["a body of comments", 'class A:\n    """DOC"""\n    # soon\n', "class A:\n    pass\n    # soon\n"],
    ["one line", 'def f(): "DOC"\n', "def f(): pass\n"],
    ["a semicolon", 'def f(): "DOC"; return 1\n', "def f(): return 1\n"],
    ["a second string", 'def f():\n    "DOC"\n    "next"\n', 'def f():\n    pass\n    "next"\n'],
    ["parentheses", 'def f():\n    ("DOC"\n     " More.")\n    return 1\n', "def f():\n    return 1\n"],
  ])("is still Python with %s", async (_, source, masked) => {
    const { copy } = await codeQueriesOf({ "a.py": source.replace("DOC", "Heat the kiln slowly.") });
    expect(read(copy, "a.py")).toBe(masked);
  });

  test("keeps a line break that ends a statement", async () => {
    const { copy } = await codeQueriesOf({ "a.js": "let a = 1 /** Heat the kiln\n slowly. */ function f() {}\n" });
    expect(read(copy, "a.js")).toBe("let a = 1 \n function f() {}\n");
  });

  test.each([
    ["latin1", (text) => Buffer.from(`# coding: latin-1\n${text}`, "latin1")],
    ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("keeps a file in %s", async (_, save) => {
    const { copy, queries } = await codeQueriesOf({
      "a.py": save('é = "é"\ndef f():\n    "Chauffe le four à café."\n    return "ü"\n'),
    });
    expect(queries).toEqual(["Chauffe le four à café."]);
    expect(readFileSync(join(copy, "a.py"))).toEqual(save('é = "é"\ndef f():\n    return "ü"\n'));
  });

  test("has every other file as it was, but none that is ignored", async () => {
    const others = { "go.mod": "module a\n", "logo.png": "\x89\0", "broken.py": 'def f(:\n    "Never read at all."\n' };
    const ignored = { ".gitignore": "build/\n", "build/kiln.py": SOURCES["kiln.py"], "node_modules/a/a.js": "" };
    const { copy, summary } = await codeQueriesOf({ ...SOURCES, ...others, ...ignored });
    for (const [file, content] of Object.entries(others)) expect(read(copy, file)).toBe(content);
    expect(["build", "node_modules"].filter((folder) => existsSync(join(copy, folder)))).toEqual([]);
    expect(summary).toMatchObject({ queries: 6, warnings: [{ code: "syntax-error", file: "broken.py" }] });
  });
});

describe("a query", () => {
  const FULL_LINE = "Dry all that stands by the kiln, in the order of its";
  const FULL_CHINESE_LINE = "把窑旁边所有还没有干透的黏土都按照大小顺序放在架子上";
  const python = (docstring) => ({ "a.py": `def f():\n    """${docstring}"""\n` });
  const java = (comment) => ({ "A.java": `/** ${comment} */\nclass A {}\n` });
  const script = (comment) => ({ "a.ts": `/** ${comment} */\nfunction f() {}\n` });
  const go = (comment) => ({ "a.go": `package a\n\n// ${comment}\nfunc F() {}\n` });

  test.each([
    [python("Dry the clay, e.g. by a fan. Then wait."), "Dry the clay, e.g. by a fan."],
    [python("Dry the clay\n    Args:\n        hours: how long"), "Dry the clay"],
    [python("Dry the clay\n    :param hours: how long"), "Dry the clay"],
    [python("Dry the clay\n    If it is wet, wait."), "Dry the clay"],
    [python("dry(clay) -> None\n\n    Dry a :class:`~pots.Jar` in ``air``."), "Dry a Jar in air."],
    [python(`${FULL_CHINESE_LINE}\n    晾干。然后等待。`), `${FULL_CHINESE_LINE}晾干。`],
    [go(`F ${FULL_CHINESE_LINE}\n// If it is wet, wait.`), `F ${FULL_CHINESE_LINE}`],
    [python("粘土を棚に運び\n    ゆっくり乾かす。"), "粘土を棚に運びゆっくり乾かす。"],
    [python("把黏土放在窑旁边的\n    架子上。"), "把黏土放在窑旁边的架子上。"],
    [python("晾干所有黏土\n    详情请参考\n    https://example.com/clay"), "晾干所有黏土"],
    [go("F 晾干所有黏土\n// hours 是晾干的时间。"), "F 晾干所有黏土"],
    [python("Dry the clay by a fan\n    https://example.com/api/doc/90000/90135"), "Dry the clay by a fan"],
    [script("Sorts all the jars\n * ```ts\n * sort(jars)\n * ```"), "Sorts all the jars"],
    [script("Sorts all the ```jars``` by ``size```."), "Sorts all the jars by size."],
    [
      java(
        '查询窑炉的温度\n * 窑炉冷却之后返回零。\n * 见：<a href="https://example.com/api/doc/90000/90135">说明</a>',
      ),
      "查询窑炉的温度",
    ],
    [java("把窑炉的温度写成短文本，例如:\n * <pre>12K</pre>"), "把窑炉的温度写成短文本"],
    [java("把窑炉的温度写成短文本，格式如下：\n * <pre>12K</pre>"), "把窑炉的温度写成短文本"],
    [python("Sort all the :class:`Jar`\\\\s by size."), "Sort all the Jars by size."],
    [java("Expands $HOME\\Documents and $USER in a path."), "Expands $HOME\\Documents and $USER in a path."],
    [java("Picks the kiln for a jar, no matter which"), "Picks the kiln for a jar, no matter which"],
    [go("F gives an hour like 13.\n// 获取当前小时"), "F gives an hour like 13."],
    [java("Counts the jars from 0 to n-1. Initially none is dry."), "Counts the jars from 0 to n-1."],
    [java("Writes the label in UTF-8. Returns its length."), "Writes the label in UTF-8."],
    [
      { "a.go": "package a\n\n/**\n * F dries the clay\n * by a fan.\n */\nfunc F() {}\n" },
      "F dries the clay by a fan.",
    ],
    [go("F dries the clay\n/**\n* @param hours how long\n*/"), "F dries the clay"],
    [python("dry(clay) -- dry it by a fan"), "dry it by a fan"],
    [python("Dry the clay by a fan. hours must be positive."), "Dry the clay by a fan."],
    [python("Dry the clay if it isn't. Then wait."), "Dry the clay if it isn't."],
    [python("Count the jars, or give -1. The shelf may be gone."), "Count the jars, or give -1."],
    [python("Dry jars, bowls etc. by a fan."), "Dry jars, bowls etc. by a fan."],
    [python("Dry a jar of type T. The shelf may be gone."), "Dry a jar of type T."],
    [python("Dry jars, bowls etc. If they are wet, wait."), "Dry jars, bowls etc."],
    [python("Dry the jar behind a ref. Return it when hard."), "Dry the jar behind a ref."],
    [python("Dry the jars as Dr. Potter does."), "Dry the jars as Dr. Potter does."],
    [python("Find the shelf that a jar belongs to"), "Find the shelf that a jar belongs to"],
    [python("Dry the jars in two steps:\n\n    1. Air"), "Dry the jars in two steps"],
    [python("Dry the jars in row n. n must be positive."), "Dry the jars in row n."],
    [python("Dry the jars (all of them). 'hours' must be positive."), "Dry the jars (all of them)."],
    [python("Dry the clay, ie. make it hard."), "Dry the clay, ie. make it hard."],
    [python("Dry the clay, e. g. by a fan."), "Dry the clay, e. g. by a fan."],
    [python("Trocknet den Ton, z. B. Teller."), "Trocknet den Ton, z. B. Teller."],
    [python("Name the jar, e.g. The Blue One."), "Name the jar, e.g. The Blue One."],
    [python("Dry the clay as on p. 78 of J. Potter's book."), "Dry the clay as on p. 78 of J. Potter's book."],
    [
      python("Dry C{{1: 2}} L{jars<pots.Jar>} B{in C{*air*}} by U{fans <http://a.b>}."),
      "Dry {1: 2} jars in *air* by fans.",
    ],
    [python("Dry a [jar][pots.Jar] or [`Bowl`][] on a [`~pots.Shelf`]."), "Dry a jar or Bowl on a Shelf."],
    [python("Dry the jars[row][column] named [a-z][0-9] today."), "Dry the jars[row][column] named [a-z][0-9] today."],
    [python("Dry the clay\n    !!! note\n        It shrinks."), "Dry the clay"],
    [script("Sorts each [[Jar]] by size. <warn>this is slow.</warn>"), "Sorts each Jar by size."],
    [python(`${FULL_LINE}\n    arguments: jars first.`), `${FULL_LINE} arguments: jars first.`],
    [python(`${FULL_LINE}\n    Arguments: jars first.`), FULL_LINE],
    [python(`${FULL_LINE}\n    args:\n        jars first`), FULL_LINE],
    [python("Dry the clay\n    hours -- how long"), "Dry the clay"],
    [java(`${FULL_LINE}\n * {@code @Fragile} mark.`), `${FULL_LINE} @Fragile mark.`],
    [java(`${FULL_LINE} shelf\n * @Author a potter`), `${FULL_LINE} shelf`],
    [python("计算两个数的和"), "计算两个数的和"],
    [
      java("Sorts a {@code List<Jar>} by {@link Jar#size() size} &amp; <em>age</em>."),
      "Sorts a List<Jar> by size & age.",
    ],
    [java("{@return the heaviest {@link Jar}}"), "Returns the heaviest Jar."],
    [java("<p>Sorts all the jars<p>Slowly"), "Sorts all the jars"],
    [script("Sorts **all** the `jars` [by size](https://example.com).\n * @param a b"), "Sorts all the jars by size."],
    [script("Sorts all the jars @param a the jars"), "Sorts all the jars"],
    [script("@description Sorts all the jars."), "Sorts all the jars."],
    [script("@name sort\n * @category Shelves\n * @summary Sorts all the jars."), "Sorts all the jars."],
    [script("Sorts each {@link module:pots/Jar~Jar} by size."), "Sorts each Jar by size."],
    [
      java('Fires the <a\n * href="https://example.com/a/long/address">soda\n * Kiln</a> at night.'),
      "Fires the soda Kiln at night.",
    ],
    [java('Fires the <a href="kiln.html">kiln</a> at night</a>.'), "Fires the kiln at night."],
    [java('Fires the <a name="k">kiln</a> at <a target="_top" href="n.html">night</a>.'), "Fires the kiln at night."],
    [java('Fires the <b>kiln <a href="k.html">shelf</a></b> at night.'), "Fires the kiln shelf at night."],
    [python("Dry a `~.pots.Jar` on a `.Shelf` as `.env` says."), "Dry a Jar on a Shelf as .env says."],
    [
      python("Dry the *wet_jars* and keep _all_ the wet_lid_rings."),
      "Dry the wet_jars and keep all the wet_lid_rings.",
    ],
    [python("Dry a `Jar <pots.Jar>` as `dry <hours>` does."), "Dry a Jar as dry <hours> does."],
    [go("F drains an [io.Reader] slowly."), "F drains an io.Reader slowly."],
    [go("F dries the clay\n// +kubebuilder:object:root=true"), "F dries the clay"],
    [go("F dries the clay\n// nolint:funlen"), "F dries the clay"],
    [go("F dries the clay\n// swagger:model clay"), "F dries the clay"],
    [python("Read a list of\n    shelf:jar pairs."), "Read a list of shelf:jar pairs."],
    [python("Dry the clay  # noqa: E501"), "Dry the clay"],
    [python("Summary:\n        Dry the clay by a fan."), "Dry the clay by a fan."],
    [java("@brief Dries the clay by a fan."), "Dries the clay by a fan."],
    [java("功能描述：把黏土放在架子上晾干"), "把黏土放在架子上晾干"],
    [java("<summary>Dries the clay</summary>\n * <returns>the clay</returns>"), "Dries the clay"],
    [java('Dries the <font color="red">wet</font> clay <img src="fan.png">'), "Dries the wet clay"],
    [script("<zh/> 把黏土放在架子上晾干\n * <en/> Dries the clay"), "把黏土放在架子上晾干"],
    [script("![fan](fan.png) Dries the clay."), "Dries the clay."],
  ])("is the opening sentence in plain words: %j", async (files, query) => {
    expect((await codeQueriesOf(files)).queries).toEqual([query]);
  });

  const dry = python("Dry the clay slowly.");
  test.each([
    ["boilerplate", python("TODO: write the docs.")],
    ["boilerplate", go("TODO(potter): Share this with the kiln.")],
    ["boilerplate", go("F provides a mock function with given fields: jar")],
    ["boilerplate", go("F is an autogenerated deepcopy function.")],
    ["boilerplate", python("FIXME(potter): move this (see the kiln)\n    once the shelves are built.")],
    ["boilerplate", python("Todo(potter): share this with the kiln.")],
    ["boilerplate", python("Regression test for issue #1234.")],
    ["boilerplate", go("Issues 4677, 18241, and 17844.")],
    ["boilerplate", python("Put a %(name)s on the shelf.")],
    ["no-sentence", script("@file\n * @description Helpers for the whole studio.")],
    ["no-sentence", java("The heat of a kiln, defined by<pre>a + b</pre>")],
    ["boilerplate", java("{@inheritDoc}")],
    ["boilerplate", java("Created by Ann on 2019-03-01.")],
    ["boilerplate", script("Copyright (c) 2020 The Potters.")],
    ["boilerplate", { "a.js": "/** Helpers for the whole studio. */\n\nfunction f() {}\n" }],
    ["boilerplate", python("Caller must hold the lock.")],
    ["boilerplate", java("WARNING: the jars are not copied.")],
    ["boilerplate", script("not yet implemented")],
    ["no-sentence", python("Split a label, turning\n    https://example.com/jars/90000/90135\n    into parts.")],
    ["no-sentence", python("Dry the clay as shown at\n    https://example.com/api/doc/90000/90135")],
    ["no-sentence", python("word = atom / quoted string")],
    ["no-sentence", script("message Jar { string name = 1; }")],
    ["no-sentence", python('!!! abstract "Usage"\n        Drying the clay\n    ')],
    ["no-sentence", python("=== Drying the clay by a fan ===")],
    ["no-sentence", python("clay (`Lump` of shape `(width, height)`, *optional*):\n        What to dry.\n    ")],
    ["no-sentence", python("export HOURS=4 && run the drying test")],
    ["no-sentence", java("<pre>Kiln kiln = new Kiln(); kiln.fire();</pre>")],
    ["no-sentence", java("Sorts all the jars the same as:<pre>sort(jars)</pre>")],
    ["no-sentence", python("A jar counts as dry if:\n\n    - it rings")],
    ["no-sentence", python("Read the label of a jar, which looks like::\n\n        J-12")],
    ["no-sentence", python("Dry the jars and the\n\n    :param jars: all of them")],
    ["no-sentence", script("Wraps all the jars in a <table> element.")],
    ["no-sentence", script("eslint-disable-next-line no-unused-vars because it is old")],
    ["no-sentence", go("revive:disable-next-line:exported it is only for tests")],
    ["no-sentence", go("go test -run TestDrying -v")],
    ["no-sentence", go("func old(jar Jar) { return dry(jar) }")],
    ["too-short", python("Run it.")],
    ["too-long", python("word ".repeat(61))],
    ["no-sentence", script("@param a the first jar")],
    ["no-sentence", python(">>> f() + f()")],
    ["read-by-compiler", java("Sorts all the jars.\n * @deprecated")],
    ["read-by-compiler", { "a.js": "/** Sorts all the jars.\n * @typedef {number} Jar */\nfunction f() {}" }],
    ["no-sentence", script("Sets up a kiln that\n * - heats\n * - cools")],
    ["no-sentence", java("Gives the angle that is $\\cos \\pi$ times the width of the jar.")],
    ["boilerplate", go("F is part of the Jar interface.")],
    ["shared", { ...python("Sort jars by weight."), ...java("Sorts the jars by the weight.") }],
    ["second-comment", { "a.ts": "/** Old words. */\n/** Sorts all the jars. */\nfunction f() {}" }],
    ["shared", { ...dry, ...java("Dry the <b>clay</b>\n * slowly.") }],
    ["shared", { ...python("Sort all the jars."), ...java("Sorts all the jars.") }],
    ["shared", { "a.js": "/** Sorts all the jars. */\nconst f = () => 1, g = () => 2;" }],
    ["text-remains", { "a.py": `${dry["a.py"]}HELP = "dry the clay slowly"\n` }],
    ["text-remains", { ...dry, "B.java": "// Dry the {@link Mud#clay() clay} slowly.\n" }],
    ["text-remains", { ...dry, "b.py": "# Dry the L{clay<mud.Clay>} I{slowly}.\n" }],
    ["text-remains", { ...dry, "api.txt": "Dry the :class:`clay <mud.Clay>` slowly." }],
    ["text-remains", { ...dry, "api.html": 'Dry the :class:`clay&nbsp;&lt;mud.<a href="#C">Clay</a>&gt;` slowly.' }],
    ["text-remains", { ...dry, "README.md": "Dry the [clay][mud.Clay] slowly." }],
    ["text-remains", { ...dry, "README.md": "`f`: Dry the *clay*\nslowly." }],
    ["text-remains", { ...python("Dry a jar."), "README.md": "To dry a jar, wait." }],
    ["text-remains", { ...python("Dry the big jar."), "README.md": "To dry the big jar, wait." }],
    ["text-remains", { ...python("همه ظرف\u200cها را خشک کن"), "README.md": "همه `ظرف`\u200cها را خشک کن" }],
    ["text-remains", { ...python("Dosyayı hızlı sil."), "b.py": "dosyayi_hizli_sil = 1\n" }],
    ["text-remains", { ...python("计算两个数的和"), "b.py": "# 计算两个数的和\n" }],
  ])("isn't made, for the reason %s, and its comment stays: %j", async (reason, files) => {
    const { summary, copy } = await codeQueriesOf(files);
    expect([summary.queries, Object.keys(summary.skipped)]).toEqual([0, [reason]]);
    for (const [file, text] of Object.entries(files)) expect(read(copy, file)).toBe(text);
  });

  test("isn't made if code and a comment that stays read like it together", async () => {
    const first = 'def a() -> None:\n    """Shelf holds all the jars."""\n';
    const second = 'def b():\n    """NoneShelf holds all the jars."""\n';
    expect((await codeQueriesOf({ "a.py": first + second })).summary.skipped).toEqual({ "text-remains": 2 });
  });

  test("is not blamed on the comments where no documented entity was found", () => {
    const source = scratch({ "a.js": "(function () {\n  /** Sorts all the jars. */\n  function f() {}\n})();\n" });
    const out = scratch();
    const flags = ["--source", source, "--out", join(out, "q.jsonl"), "--out-source", join(out, "copy")];
    expect(cli(["generate-code-queries", ...flags]).stdout).toContain("One inside another function doesn't count");
  });

  test("is still made when its own results are kept in the source folder, which the copy then lacks", async () => {
    const { source, copy, dataset, queries } = await codeQueriesOf({ ...dry, "data/result.json": "{}" });
    await writeReports(await scoreSearch({ dataset, source: copy }), { out: join(source, "eval/baseline") });
    const again = await generateCodeQueries({ source, outSource: copy, out: dataset });
    const copied = ["data/result.json", "eval/baseline/report.html"].map((file) => existsSync(join(copy, file)));
    expect([again.queries, copied]).toEqual([queries.length, [true, false]]);
  });

  test("keeps its id when other code changes", async () => {
    const before = await codeQueriesOf(SOURCES);
    const after = await codeQueriesOf({ ...SOURCES, "kiln.py": `import os\n${SOURCES["kiln.py"]}`, ...dry });
    expect(after.records.map(({ id }) => id)).toEqual(expect.arrayContaining(before.records.map(({ id }) => id)));
  });

  test("--language and --max-per-file choose among them, and the other comments stay", async () => {
    const { records, copy, summary } = await codeQueriesOf(SOURCES, { language: "java", maxPerFile: 1 });
    expect(records).toMatchObject([{ kind: "docstring", language: "java", expected_notes: ["Shelf.java"] }]);
    expect(summary.skipped).toEqual({ "over-limit": 1 });
    expect(read(copy, "Shelf.java").match(/\/\*\*/g)).toHaveLength(1);
    expect(read(copy, "kiln.py")).toBe(SOURCES["kiln.py"]);
  });
});

describe("the dataset", () => {
  test("is scored, validated and exported beside the copy", async () => {
    const { dataset, copy: source, queries } = await codeQueriesOf(SOURCES);
    expect(await validateDataset({ dataset, source })).toMatchObject({ valid: true, records: 6, notices: [] });
    const { status, stdout } = cli(["search", "--dataset", dataset, "--source", source]);
    expect([status, stdout]).toEqual([0, expect.stringContaining("Natural queries")]);
    const out = scratch();
    await exportDataset({ dataset, source, format: "beir", out });
    expect(readRecords(out, "queries.jsonl").map(({ text }) => text)).toEqual(queries);
    expect(readRecords(out, "corpus.jsonl").map(({ text }) => text)).toContain(FIVE_LANGUAGES["kiln.py"][1]);
  });

  test.each([
    ["plain comments", SOURCES],
    ["a comment in Epytext", { "a.py": 'def f():\n    """Sort a L{row<Shelf.jars>} by C{age}."""\n' }],
    ["a comment with markup", { "A.java": "/** Sorts a {@link Shelf#jars() row} by {@code age}. */\nclass A {}\n" }],
  ])("is refused beside the unmasked source, with or without its manifest: %s", async (_, files) => {
    const { dataset, source, records } = await codeQueriesOf(files);
    for (const file of [dataset, datasetOf(records)]) {
      const { status, stderr } = cli(["search", "--dataset", file, "--source", source, "--skip-stale"]);
      expect([status, stderr]).toEqual([2, expect.stringMatching(/unmasked source.*\n.*generate-code-queries/)]);
    }
    await expect(validateDataset({ dataset, source, fix: true })).rejects.toThrow("unmasked source");
  });

  test("still opens if an earlier release left a query's text in the copy, in Epytext", async () => {
    const { dataset, copy: source } = await codeQueriesOf({ "a.py": 'def f():\n    """Dry the clay slowly."""\n' });
    appendFileSync(join(source, "a.py"), "# Dry the L{clay} slowly.\n");
    expect((await scoreSearch({ dataset, source })).counts.scored).toBe(1);
  });

  test("still opens if an earlier release left a query's text in the copy, with i for ı", async () => {
    const { dataset, copy: source } = await codeQueriesOf({ "a.py": 'def f():\n    """Dosyayı hızlı sil."""\n' });
    appendFileSync(join(source, "a.py"), "dosyayi_hizli_sil = f\n");
    expect((await scoreSearch({ dataset, source })).counts.scored).toBe(1);
  });

  test("follows an entity that moved in the copy", async () => {
    const { dataset, copy: source } = await codeQueriesOf(SOURCES);
    writeFiles(source, { "kiln.py": `import os\n${read(source, "kiln.py")}` });
    expect((await validateDataset({ dataset, source })).faults).toMatchObject([{ code: "stale-range" }]);
    expect(await validateDataset({ dataset, source, fix: true })).toMatchObject({ valid: true, repaired: 1 });
  });

  test.each(["parse http header", "parseHTTPHeader", "max retry count", "utf 8"])(
    "bm25 finds an identifier by %j",
    async (query) => {
      const source = scratch({ "a.js": "parseHTTPHeader(MAX_RETRY_COUNT, toUtf8);", "b.js": "other();", "c.js": "" });
      const dataset = datasetOf([{ id: "1", query, expected_notes: ["a.js"] }]);
      expect((await scoreSearch({ dataset, source })).items[0].results).toEqual(["a.js"]);
    },
  );
});

describe("the command", () => {
  const run = (cwd, flags) => cli(["generate-code-queries", "--source", "src", ...flags.split(" ")], { cwd });
  const workspace = () => {
    const cwd = scratch({ "mine/note.txt": "mine" });
    writeFiles(join(cwd, "src"), SOURCES);
    return cwd;
  };

  test.each([
    ["--out-source src --out q.jsonl", "--out-source src is the same folder as --source"],
    ["--out-source src/masked --out q.jsonl", "lies inside --source"],
    ["--out-source . --out q.jsonl", "holds --source"],
    ["--out-source mine --out q.jsonl --force", "--out-source mine holds files that gigamind didn't put there"],
    ["--out-source copy --out copy/q.jsonl", "a system could read the answers"],
    ["--out-source copy --out src/kiln.py --force", "would overwrite or add a source file"],
    ["--out-source copy --out q.jsonl --language cobol", "--language"],
    ["--out-source copy --out q.jsonl --exclude *", "Found no source file"],
  ])("refuses %s", (flags, message) => {
    const cwd = workspace();
    const before = snapshot(cwd);
    expect(run(cwd, flags)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(snapshot(cwd)).toEqual(before);
  });

  test("writes nothing in a dry run, replaces its own output, and keeps an edited copy", () => {
    const cwd = workspace();
    const flags = "--out-source copy --out src/q.jsonl --json";
    const before = snapshot(cwd);
    expect(run(cwd, `${flags} --dry-run`).json).toMatchObject({ queries: 6, written: false });
    expect(snapshot(cwd)).toEqual(before);
    run(cwd, flags);
    const first = snapshot(cwd);
    // The dataset now lies in the source, and must neither be copied nor count as text that remains.
    expect(run(cwd, flags).json).toMatchObject({ queries: 6, written: true });
    expect(snapshot(cwd)).toEqual(first);
    appendFileSync(join(cwd, "copy/kiln.py"), "# mine\n");
    expect(run(cwd, flags)).toMatchObject({ status: 2, stderr: expect.stringContaining("--force") });
  });

  test("gives the same bytes on any number of threads, and loses just the repeated queries", async () => {
    const numbers = Array.from({ length: 900 }, (_, n) => n);
    // Short queries are looked up in another way than long ones.
    const queryOf = (n) => (n % 2 === 0 ? `Fire batch ${n} of the pots.` : `Dry ${n} pots.`);
    const isRepeated = (n) => n % 7 === 0;
    const files = Object.fromEntries(numbers.map((n) => [`m${n}.py`, `def f():\n    "${queryOf(n)}"\n`]));
    for (const n of numbers.filter(isRepeated)) files[`m${899 - n}.txt`] = queryOf(n);
    const source = scratch(files);
    const outputs = [scratch(), scratch()];
    for (const [index, out] of outputs.entries())
      await generateCodeQueries({ source, outSource: join(out, "copy"), out: join(out, "q.jsonl"), jobs: index + 1 });
    const asked = readRecords(outputs[0], "q.jsonl").map(({ query }) => query);
    const unique = numbers.filter((n) => !isRepeated(n));
    expect(asked.sort()).toEqual(unique.map(queryOf).sort());
    expect(snapshot(outputs[1])).toEqual(snapshot(outputs[0]));
  });
});

test.each([
  [
    "generate-code-queries --source in --out-source copy --out copy/q.jsonl",
    "--out copy/q.jsonl and --out-source copy",
  ],
  ["generate-queries --notes in --out-notes copy --out copy/q.jsonl", "--out copy/q.jsonl and --out-notes copy"],
  ["generate-links --notes in --out-notes copy --dataset copy/q.jsonl", "--dataset copy/q.jsonl and --out-notes copy"],
])("a dataset inside its copy is refused by the command's own flags: %s", (command, message) => {
  const cwd = scratch({ "in/a.py": "", "in/a.md": "[[b]]", "in/b.md": "b" });
  expect(cli(command.split(" "), { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("a declaration makes no query beside its implementation, and does alone", async () => {
  const declarations = {
    "types/kiln.d.ts": "/** Heats the oven to a cone. */\nexport function fire(): void;\n",
    "wheel.pyi": 'def spin():\n    """Turn the wheel slowly."""\n',
  };
  const beside = await codeQueriesOf({
    ...declarations,
    "lib/kiln.js": "/** Start a slow firing. */\nfunction fire() {}\n",
  });
  expect([beside.queries, beside.summary.skipped]).toEqual([["Start a slow firing."], { declaration: 2 }]);
  expect((await codeQueriesOf(declarations)).queries).toHaveLength(2);
});

test("beside a build, the summary names a file of each", () => {
  const text = "/** Start a slow firing. */\nfunction fire() {}\n";
  const cwd = scratch({ "p/src/kiln.ts": text, "p/out/kiln.js": text });
  const { stdout } = cli(["generate-code-queries", "--source", "p", "--out-source", "copy", "--out", "q.jsonl"], {
    cwd,
  });
  expect(stdout).toContain("a comment of out/kiln.js is also in src/kiln.ts");
});
