// Notes are built from blocks of every sort, and the copy is judged by a second Markdown parser.
import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { fuzz } from "../support/fuzz.ts";
import { sentencesOf } from "../support/vaults.ts";

const WORDS = "clay kiln glaze wheel slip cone shelf rim foot lid ash sand iron salt wax bowl".split(" ");
const DRESS = [(word) => `**${word}**`, (word) => `\`${word}\``, (word) => `[${word}](x.md)`, (word) => `_${word}_`];
/** What would open another kind of block, if a cut moved it to the start of a line. */
const OPENINGS = ["", "", "", "", "1986. ", "- ", "# ", "> ", "``` ", "<div> ", "[a]: ", "=== "];

const plainWords = fc.array(fc.constantFrom(...WORDS), { minLength: 4, maxLength: 30, size: "max" });
/** Some sentences come from a small stock, so that they recur, each time in other markup. */
const stockWords = fc.nat(3).map((from) => WORDS.slice(from, from + 8));
const sentence = fc
  .tuple(fc.oneof(plainWords, plainWords, stockWords), fc.nat(40), fc.constantFrom(...DRESS), fc.constantFrom(...".?!"))
  .map(
    ([words, at, dress, mark]) =>
      `The ${words.map((word, index) => (index === at ? dress(word) : word)).join(" ")}${mark}`,
  );
const gap = fc.oneof(
  fc.constantFrom(" ", "  ", "\n"),
  fc.constantFrom(...OPENINGS).map((opening) => ` ${opening}`),
);
const paragraph = fc
  .tuple(sentence, fc.array(fc.tuple(gap, sentence), { maxLength: 3 }))
  .map(([first, more]) => first + more.flat().join(""));
const inside = (first, later) => paragraph.map((text) => first + text.replaceAll("\n", `\n${later}`));
const block = fc.oneof(
  { arbitrary: paragraph, weight: 4 },
  { arbitrary: inside("- ", "  "), weight: 2 },
  inside("  - ", "    "),
  inside("1. ", "   "),
  inside("> ", "> "),
  inside("    ", "    "),
  sentence.map((text) => `## ${text}`),
  sentence.map((text) => `${text}\n===`),
  sentence.map((text) => `\`\`\`\n${text}\n\`\`\``),
  fc.constantFrom("---", "[ref]: x.md", "<!-- aside -->"),
);
const note = fc
  .tuple(
    fc.array(fc.tuple(block, fc.constantFrom("\n\n", "\n\n", "\n")), { minLength: 1, maxLength: 14, size: "max" }),
    fc.constantFrom("\n", "\r\n"),
  )
  .map(([blocks, lineEnd]) => blocks.flat().join("").replace(/^---/, "***").replaceAll("\n", lineEnd));

const lettersOf = (text) => text.toLowerCase().replace(/[^a-z0-9]/g, "");
const textOf = (node) => node.value ?? node.children?.map(textOf).join("") ?? "";

/** Each block that holds text, with the kinds of block that it lies in. */
function leavesOf(node, path = "") {
  const here = `${path}/${node.type}${node.depth ?? ""}`;
  if (["root", "list", "listItem", "blockquote"].includes(node.type))
    return node.children.flatMap((child) => leavesOf(child, here));
  return [{ path: here, letters: lettersOf(textOf(node)) }];
}

function isSubsequence(part, whole) {
  let at = 0;
  for (const character of whole) if (character === part[at]) at++;
  return at === part.length;
}

test("no query's text is left in the copy, and nothing else has changed", async () => {
  let asked = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(note, { minLength: 1, maxLength: 12, size: "max" }), async (texts) => {
      const files = Object.fromEntries(texts.map((text, index) => [`n${index}.md`, text]));
      const { records, masked } = await sentencesOf(files);
      asked += records.length;
      for (const [path, original] of Object.entries(files)) {
        const copied = leavesOf(fromMarkdown(masked(path)));
        const left = copied.map(({ letters }) => letters).join("");
        for (const { query } of records) expect(left).not.toContain(lettersOf(query));

        const own = records
          .filter(({ expected_notes }) => expected_notes[0] === path)
          .map(({ query }) => lettersOf(query));
        const expected = leavesOf(fromMarkdown(original))
          .map((leaf) => ({ ...leaf, letters: own.reduce((letters, cut) => letters.replace(cut, ""), leaf.letters) }))
          .filter((leaf) => leaf.letters !== "" || !leaf.path.endsWith("paragraph"));
        expect(copied).toEqual(expected);
        expect(own.length === 0 ? masked(path) === original : isSubsequence(masked(path), original)).toBe(true);
      }
    }),
    fuzz(40),
  );
  expect(asked).toBeGreaterThan(100);
});
