import { parseNote, parseWikilinks } from "gigamind-eval";
import { describe, expect, test } from "vitest";

const targets = (text, dialect) => parseWikilinks(text, { dialect }).map(({ target }) => target);
const headings = (text, dialect) => parseNote(text, { dialect }).headings.map(({ text }) => text);

describe("parseWikilinks", () => {
  test("gives each part, with offsets into the whole content", () => {
    expect(parseWikilinks("---\na: 1\n---\n🏺 [[ Kiln#Cones | the oven ]] ![[pot]] [[#Top]]")).toEqual([
      { target: "Kiln", alias: "the oven", section: "Cones", position: { start: 16, end: 43 } },
      { target: "", alias: undefined, section: "Top", position: { start: 53, end: 61 } },
    ]);
  });

  test.each([
    ["prices", "$5 for [[A]], $10 for [[B]]", ["A", "B"]],
    ["a dollar that ends inside code", "$5 [[A]] `x$y`", ["A"]],
    ["a formula that a blank line splits", "$$\n[[X]]\n\n- [[X]]\n$$\n[[A]]", ["A"]],
    ["a formula that opens at a line's end", "So $$\n[[X]]\n=\n$$\n\n[[A]]\n\n$$\ny\n$$", ["A"]],
    ["price ratings", "- Cafe $$\n- [[A]]\n- Bar $$", ["A"]],
    ["an unclosed $$", "$$ cheap\n\n[[A]]", ["A"]],
    ["a comment that opens mid-line", "a %% b\n\n[[X]]\n\n%%\n\n[[A]]", ["A"]],
    ["a doubled percent sign", "50%% off\n\n[[A]]\n\n%% [[X]] %%", ["A"]],
    ["a %% in later code", 'a %% b\n\n[[A]]\n\n```\nprintf("%%") [[X]]\n```\n[[B]]', ["A", "B"]],
    ["an open fence inside a comment", "%%\n```\n%%\n[[A]]", ["A"]],
    ["text after a comment's end", "<!--\n[[X]]\n--> [[A]]", ["A"]],
    ["a stray <!-- before a real comment", "a <!-- b\n\n[[A]]\n\n<!-- [[X]] -->", ["A"]],
    ["HTML", '<div title="[[X]]">[[A]] <code>[[X]]</code></div>\n\n<pre>\n\n[[X]]\n</pre>', ["A"]],
    ["a citation", "[[1]](https://example.com) [[A]](1990)", ["A"]],
    ["addresses", "https://example.com/?q=[[X]] [t](a[[X]]b) <https://example.com/[[X]]> [[A]]", ["A"]],
    ["a backtick in another cell", "| a | b | c |\n|-|-|-|\n| ` | [[A]] | ` |\n| `[[X|y]]` | | |", ["A"]],
    ["a bar inside code in a table", "| a |\n|-|\n| `[[ -f X ]] || y` |", []],
    ["a footnote's second paragraph", "[^1]: one\n\n    [[A]]\n[^2]: [[B]]", ["A", "B"]],
    ["a link in brackets", "[[[A]]] [[[b] c]] [[1,2],[3,4]]", ["A", "[b] c"]],
    ["code that opens inside the brackets", "Type [[ and `]]`", []],
    ["an escaped exclamation mark", "\\![[A]]", ["A"]],
    ["a link over two lines", "[[X\nY]]", []],
    ["old Mac line ends", "```\r[[X]]\r```\r[[A]]", ["A"]],
    ["a list 200 deep", `${"- ".repeat(200)}a\n\n[[A]]`, ["A"]],
  ])("%s", (_, text, expected) => expect(targets(text)).toEqual(expected));

  test("Dendron's vault prefix is no part of the target", () => {
    expect(parseWikilinks("[[docs|dendron://v/a.b#c]]", { dialect: "dendron" })[0]).toMatchObject({
      target: "a.b",
      alias: "docs",
    });
  });

  test("Logseq's properties, macros, queries and labelled or nested links are no prose", () => {
    const page = `type:: [[X]]

## Top
\t- [[A]] {{embed [[X]]}} [label]([[X]]) [[y [[X]] z]] #[[X]]
\t  key:: [[X]]
\t- #+BEGIN_QUERY
\t  {:query [[X]]

\t   [[X]]}
\t  #+END_QUERY
\t- [[C# basics]]`;
    expect(targets(page, "logseq")).toEqual(["A", "C# basics"]);
  });
});

describe("parseNote", () => {
  test("splits front matter from the body", () => {
    expect(parseNote("---\ntitle: Kiln\naliases: [a, b]\n---\n# Top\n")).toEqual({
      title: "Kiln",
      aliases: ["a", "b"],
      body: "# Top\n",
      bodyStart: 36,
      headings: [{ text: "Top", level: 1, start: 36, end: 41 }],
    });
  });

  test("ignores headings in code fences", () => {
    expect(headings("# A\n```\n# X\n```\n~~~\nX\n===\n~~~\n## B")).toEqual(["A", "B"]);
  });

  test.each([
    ["---\ntitle: 'It''s' # why\n---", "It's"],
    ["---\ntitle: C# notes\n---", "C# notes"],
    ['---\ntitle: "Kiln \\U0001F3FA \\"hot\\" C:\\\\U0001F3FA"\n---', 'Kiln 🏺 "hot" C:\\U0001F3FA'],
    ['---\ntitle: "caf\\u00e9 \\U0001f3fa"\n---', "café 🏺"],
    ['---\n"title": "a\\u00e9"\n---', "aé"],
    ["---\ntitle: >\n  two\n  lines\n---", "two lines"],
    ["---\ntitle: two\n  lines\n---", "two lines"],
    ["---\nname: &n Kiln\ntitle: *n\n---", "Kiln"],
    ['---\nbad: "open\ntitle: Kiln\nworse: [\n---', "Kiln"],
    ['---\n{"title": 1.10, "x": {"title": "no"}}\n---', "1.10"],
    ["---\n  title: Indented\n---", "Indented"],
    ["--- \ntitle: Spaces\n---\t\n", "Spaces"],
    ["---\ntitle: {{title}}\n---", undefined],
    ["---\ntitle: a: b\n---", undefined],
    ['+++\ntitle = "Kiln"\nbroken\n+++', "Kiln"],
    ["+++\ntitle = 1.10 # version\n+++", "1.10"],
    ['+++\n[book]\ntitle = "Inner"\n+++', undefined],
    ["---js\n{ title: process.exit(1) }\n---", undefined],
  ])("the title of %j is %j", (text, title) => expect(parseNote(text)).toMatchObject({ title, headings: [] }));

  test.each([
    ["aliases: a, b", ["a", "b"]],
    ["alias: a", ["a"]],
    ['aliases:\n- "a, b"\n- 007\ntags:\n- x', ["a, b", "007"]],
    ["aliases:\n  -\n  - a # why", ["a"]],
    ["aliases:", []],
  ])("the aliases of %j", (block, aliases) => expect(parseNote(`---\n${block}\n---\n`).aliases).toEqual(aliases));

  test.each([
    ["# a == b == c", "a == b == c"],
    ["# $a_1 * b_2$ %%note%% <!-- x --> end[^1] ^id", "$a_1 * b_2$ end"],
    ["# ![icon](i.png) ![[i.png]] <b>Bold</b> [[A|**x**]]", "Bold x"],
    ["# [text][ref] and [not]\n\n[ref]: /a", "text and [not]"],
    ["two\r\nlines\r\n===", "two lines"],
  ])("the plain text of %j", (text, plain) => expect(headings(text)).toEqual([plain]));

  test("a rule below a formula or comment underlines nothing", () => {
    expect(headings("text\n$$\nx\n$$\n---\n\n%% c %%\n---\n")).toEqual([]);
  });

  test("in Logseq an empty bullet underlines nothing, and a bullet may start with a heading", () => {
    expect(headings("alias:: a\n-\n- ## A\n\t- ### B\n\t  ## X", "logseq")).toEqual(["A", "B"]);
  });
});

test.each(["\n", "\r\n", "  \n"])("any number of blank lines like %j parts blocks as one does", (blank) => {
  for (let count = 1; count < 8; count++) {
    const gap = blank.repeat(count);
    const text = `- [[A]]\n${gap}    [[B]]\n${gap}## Kiln\n${gap}    [[X]]\n${gap}Glaze\n---\n${gap}`;
    expect(targets(text)).toEqual(["A", "B"]);
    expect(parseNote(text).headings.map(({ start }) => start)).toEqual([
      text.indexOf("## Kiln"),
      text.indexOf("Glaze"),
    ]);
  }
});

test.each([">\n", "> \r\n", "> >\n"])(
  "any number of a quote's blank lines like %j parts blocks as one does",
  (blank) => {
    for (let count = 1; count < 8; count++) {
      const gap = blank.repeat(count);
      const text = `> [[A]]\n${gap}>     [[X]]\n${gap}## Kiln\n> \`\`\`\n${gap}\n${gap}> [[B]]\n${gap}Glaze\n---\n${gap}`;
      expect(targets(text)).toEqual(["A", "B"]);
      expect(parseNote(text).headings.map(({ start }) => start)).toEqual([
        text.indexOf("## Kiln"),
        text.indexOf("Glaze"),
      ]);
    }
  },
);
