import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";

// Caps, not timings: each of these inputs would take hours if the work were quadratic.
const CAPS = { node: ["--max-old-space-size=512"], timeout: 100_000 };
const N = 200_000;

function generateBoth(notes, ...flags) {
  const out = scratch();
  const queries = cli(
    ["generate-queries", "--notes", notes, "--out", join(out, "q.jsonl"), "--kinds", "all", "--json", ...flags],
    CAPS,
  );
  const links = cli(
    [
      "generate-links",
      "--notes",
      notes,
      "--out-notes",
      join(out, "n"),
      "--dataset",
      join(out, "l.jsonl"),
      "--json",
      ...flags,
    ],
    CAPS,
  );
  expect([queries.stderr, queries.status, links.stderr, links.status]).toEqual(["", 0, "", 0]);
  return { queries: queries.json, links: links.json };
}

test.each(["obsidian", "logseq"])("runs of any mark take linear time in %s", (dialect) => {
  const marks = [
    "[",
    "]",
    "[[a",
    "[a](",
    "![",
    "[[ [",
    "`",
    "` ``",
    "$",
    "$a ",
    "$$a\n\n",
    "a %% ",
    "<",
    "<a b='",
    "a <!-- ",
    "<code>",
    "\\",
    "{{",
    "a:: ",
    "*a",
    "|",
    " ",
    "\n",
    "[^1]: a\n",
    "=[[a]] `",
  ];
  const files = marks.flatMap((mark, index) => [
    [`body ${index}.md`, `x ${mark.repeat(N / mark.length)}`],
    [`heading ${index}.md`, `# ${mark.repeat(N / mark.length)}x`],
    [`front ${index}.md`, `---\ntitle: ${mark.repeat(N / mark.length)}x\n---\n`],
  ]);
  const { queries } = generateBoth(scratch(Object.fromEntries(files)), "--dialect", dialect);
  expect(queries.notes_processed).toBe(files.length);
});

test.each([
  ["obsidian", ["<%* ", "<% a\n", "[[1]](", "[a]: b\n[a][a]", "<!--\n"]],
  ["docusaurus", ["{", "{a}", "<A ", "<A b={\n", '<A b="', "\nimport {\n", ":a", "<a>\n"]],
  ["hugo", ["{{< ", "{{< code >}}\n", "[a]({{< ", "{ .a ", "{a=b ", "\n: a\n"]],
  ["jekyll", ["{% comment %}", "{% ", "[a]({{a}}", "\n[a]: {{", "{: "]],
  ["mkdocs", ["\n!!! a", "\n--8<--\na", "{# ", "-"]],
])("runs of the markup of %s take linear time", (dialect, marks) => {
  const files = marks.map((mark, index) => [`${index}.md`, mark.repeat(N / mark.length)]);
  const { queries } = generateBoth(scratch(Object.fromEntries(files)), "--dialect", dialect, "--titles", "heading");
  expect(queries.notes_processed).toBe(files.length);
});

test("a 20 MB note with 40,000 links", () => {
  const line = (n) => `${"word ".repeat(100)}[[Note ${n}|label ${n % 7}]]${n % 2 ? "\n\n" : " "}`;
  const { links } = generateBoth(scratch({ "big.md": Array.from({ length: 40_000 }, (_, n) => line(n)).join("") }));
  expect(links).toMatchObject({ links_found: 40_000, links_removed: 12_000 });
});

test("a note with 50,000 aliases", () => {
  const aliases = Array.from({ length: 50_000 }, (_, n) => `  - name ${n}\n`).join("");
  const { queries } = generateBoth(scratch({ "a.md": `---\naliases:\n${aliases}---\nText.\n` }));
  expect(queries.by_kind.alias).toBeGreaterThan(0);
});

test("a note past a limit gets a warning that names it, and the others are read", () => {
  const notes = scratch({
    "deep.md": `${">".repeat(1001)} [[ok]]`,
    "deepest allowed.md": `${"- ".repeat(1000)}[[ok]]`,
    "huge.md": "",
    "ok.md": "Fine.",
    "tangled.md": `${"> # a\nb\n".repeat(50_000)}[[ok]]`,
  });
  truncateSync(join(notes, "huge.md"), 64 * 2 ** 20 + 1);
  const { queries, links } = generateBoth(notes);
  const expected = [
    ["too-deep", "deep.md"],
    ["too-large", "huge.md"],
    ["too-deep", "tangled.md"],
  ];
  for (const { warnings } of [queries, links]) expect(warnings.map(({ code, file }) => [code, file])).toEqual(expected);
  expect(links.links_found).toBe(1);
});

test("a note of just under 64 MB is read", () => {
  const line = `${"A line of ordinary prose. ".repeat(3)}\n`;
  const { links } = generateBoth(scratch({ "a.md": `${line.repeat(Math.floor(2 ** 26 / line.length) - 1)}[[b]]` }));
  expect(links).toMatchObject({ links_found: 1, warnings: [] });
});

test("a source file past a limit gets a warning that names it", () => {
  const brackets = "(".repeat(20_000) + ")".repeat(20_000);
  const source = scratch({
    "deep.py": `x = ${brackets.replaceAll("((", "(\n(")}\n`,
    "deep.ts": `let x = ${brackets.replaceAll("((", "(\n(")};\n`,
    "huge.go": "",
    "ok.py": "x = 1\n",
  });
  truncateSync(join(source, "huge.go"), 16 * 2 ** 20 + 1);
  const { json } = cli(["generate-entities", "--source", source, "--out", join(scratch(), "e.jsonl"), "--json"], CAPS);
  expect(json.warnings.map(({ code, file }) => [code, file])).toEqual([
    ["too-deep", "deep.py"],
    ["too-deep", "deep.ts"],
    ["too-large", "huge.go"],
  ]);
  expect(json.entities).toBe(1);
});
