import spec from "commonmark-spec";
import { parseNote, parseWikilinks } from "gigamind-eval";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";

// A blank first line keeps an example that starts with `---` from being front matter.
const examples = spec.tests.map(({ markdown }) => `\n${markdown.replaceAll("→", "\t")}`);
const MARKER = "[[Z]]";

const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];
const plainText = (node) =>
  descendants(node)
    .map(({ type, value }) => (type === "text" || type === "inlineCode" ? value : type === "break" ? " " : ""))
    .join("")
    .replace(/[ \t\n]+/g, " ")
    .trim();

test.each(["\n", "\r\n"])("headings agree with a second parser on every example, with %j", (lineEnd) => {
  let count = 0;
  for (const example of examples) {
    const text = example.replaceAll("\n", lineEnd);
    const theirs = fromMarkdown(example).children.filter(({ type }) => type === "heading");
    const ours = parseNote(text).headings.map(({ level, text: plain, end }) => [
      level,
      plain,
      text.slice(0, end).split("\n").length,
    ]);
    expect(ours, example).toEqual(theirs.map((node) => [node.depth, plainText(node), node.position.end.line]));
    count += ours.length;
  }
  expect(count).toBeGreaterThan(50);
});

test("a link planted after any word is hidden by code exactly where a second parser sees code", () => {
  const seen = { code: 0, text: 0 };
  for (const example of examples) {
    for (const { index, 0: word } of example.matchAll(/[a-z]{1,2}/gi)) {
      const at = index + word.length;
      const text = example.slice(0, at) + MARKER + example.slice(at);
      const leaf = descendants(fromMarkdown(text)).findLast(
        ({ position }) => position.start.offset <= at && at < position.end.offset,
      );
      const isCode = leaf.type === "code" || leaf.type === "inlineCode";
      // Raw HTML and link destinations have rules of their own.
      if (!isCode && (leaf.type !== "text" || /<|\]\(|\$/.test(text))) continue;
      seen[isCode ? "code" : "text"]++;
      expect(
        parseWikilinks(text).some(({ position }) => position.start === at),
        text,
      ).toBe(!isCode);
    }
  }
  expect(seen.code).toBeGreaterThan(200);
  expect(seen.text).toBeGreaterThan(1000);
});
