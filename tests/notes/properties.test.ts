import fc from "fast-check";
import { parseNote, parseWikilinks, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { DIALECT_NAMES } from "../../src/notes/dialects/registry.ts";
import { FUZZ_MS, fuzz } from "../support/fuzz.ts";
import { linksOf, queriesOf } from "../support/vaults.ts";

// A note is built from parts whose links are known, so the parser is not its own referee.
const word = fc.constantFrom("kiln", "🏺", "가마", "窯🔥", "e\u0301", "a&b", "x_y", "👩‍🎨");
const link = fc.tuple(word, fc.option(word), fc.boolean()).map(([target, label, hasSection]) => ({
  source: `[[${target}${hasSection ? "#part" : ""}${label ? `|${label}` : ""}]]`,
  anchor: label ?? target,
}));
const decoy = fc.constantFrom(
  "`[[no]]`",
  "``a`[[no]]``",
  "$x[[no]]$",
  "%%[[no]]%%",
  "<!-- [[no]] -->",
  "![[no]]",
  "\\[[no]]",
  "[[#no]]",
);
const inline = fc
  .array(fc.oneof(word, link, decoy), { minLength: 1, maxLength: 6 })
  .map((parts) => ["w", ...parts.flatMap((part) => [" ", part])]);
const block = fc.oneof(
  fc
    .tuple(fc.constantFrom("", "## ", "> ", "- ", "> - > 1. ", "- a\n\t- ", "[^1]: "), inline)
    .map(([marker, parts]) => [marker, ...parts]),
  fc
    .constantFrom(
      "```\n[[no]]\n```",
      "> ~~~\n> [[no]]",
      "***\n\n    [[no]]",
      "%%\n\n[[no]]\n%%",
      "$$\n[[no]]\n$$",
      "<!--\n\n[[no]]\n-->",
    )
    .map((text) => [text]),
);
const note = fc
  .tuple(
    fc.constantFrom("", "\ufeff", '---\nup: "[[no]]"\n---\n'),
    fc.array(block, { maxLength: 8 }),
    fc.constantFrom("\n", "\r\n"),
  )
  .map(([start, blocks, lineEnd]) => {
    const parts = [start, ...blocks.flatMap((parts) => [...parts, "\n\n"])];
    const text = parts.map((part) => part.source ?? part.replaceAll("\n", lineEnd)).join("");
    return { text, links: parts.filter((part) => part.source) };
  });
const vault = fc.array(note, { minLength: 1, maxLength: 4 });
const filesOf = (notes) => Object.fromEntries(notes.map(({ text }, index) => [`n${index}.md`, text]));

test("every range slices to its anchor, and putting the links back restores the original bytes", async () => {
  const property = fc.asyncProperty(vault, async (notes) => {
    const { records, masked } = await linksOf(filesOf(notes));
    for (const [index, { text, links }] of notes.entries()) {
      const own = records.filter(({ source_note }) => source_note === `n${index}.md`);
      expect(own.map(({ anchor }) => anchor)).toEqual(links.map(({ anchor }) => anchor));
      let restored = masked(`n${index}.md`);
      for (const [place, { anchor, anchor_range, context }] of [...own.entries()].reverse()) {
        expect(restored.slice(anchor_range.start, anchor_range.end)).toBe(anchor);
        expect(context.isWellFormed()).toBe(true);
        restored = restored.slice(0, anchor_range.start) + links[place].source + restored.slice(anchor_range.end);
      }
      expect(restored).toBe(text);
    }
  });
  await fc.assert(property, { seed: 42, numRuns: 100 });
});

test("the ratio is exact, and a larger one holds a smaller one", async () => {
  const ratio = fc.integer({ min: 1, max: 100 }).map((percent) => percent / 100);
  const property = fc.asyncProperty(vault, ratio, ratio, fc.nat(), async (notes, a, b, seed) => {
    const total = notes.flatMap(({ links }) => links).length;
    const smaller = await linksOf(filesOf(notes), { removeRatio: Math.min(a, b), seed });
    const larger = await linksOf(filesOf(notes), { removeRatio: Math.max(a, b), seed });
    expect(smaller.records.length).toBe(Math.min(total, Math.max(1, Math.round(Math.min(a, b) * total))));
    expect(larger.records.map(({ id }) => id)).toEqual(expect.arrayContaining(smaller.records.map(({ id }) => id)));
    for (const { source_note, anchor, anchor_range } of smaller.records) {
      expect(smaller.masked(source_note).slice(anchor_range.start, anchor_range.end)).toBe(anchor);
    }
  });
  await fc.assert(property, { seed: 42, numRuns: 40 });
});

const MARKS = String.raw`[[ ]] [ ] ( ) ]( | \ ! # ## $ $$ %% <!-- --> < > <pre> </pre> <code> - -- --- === +++ * 1. [^1]: [a]: {{ }} :: title: title:: aliases: " ' &amp; == ^ #+BEGIN_SRC #+END_SRC |-| a word 가 窯 🏺 https://a/ { } {{< >}} {% %} {/* */} <%* %> <Tab /> ::: !!!note : :fire: --8<-- [a] [a][a] ](n0.md) n1.md import{ {{<highlight>}} {{</highlight>}}`;
const piece = fc.constantFrom(
  ...MARKS.split(" "),
  "`",
  "```",
  "~~~",
  " ",
  " ",
  "    ",
  "\t",
  "\n",
  "\n",
  "\n",
  "\n\n",
  "\r\n",
  "\r",
  "\ufeff",
  "[[a]]",
);
const soup = fc.array(piece, { maxLength: 60, size: "max" }).map((pieces) => pieces.join(""));
const dialect = fc.constantFrom(...DIALECT_NAMES);

test("fuzz: the scanners give ordered, well-formed ranges for any text", { timeout: FUZZ_MS + 120_000 }, () => {
  const property = fc.property(soup, dialect, (text, dialect) => {
    let last = 0;
    for (const { position } of parseWikilinks(text, { dialect })) {
      expect(position.start).toBeGreaterThanOrEqual(last);
      expect(text.slice(position.start, position.end)).toMatch(/^\[\[[^\r\n]+\]\]$/);
      last = position.end;
    }
    for (const { start, end } of parseNote(text, { dialect }).headings) {
      expect(text.charAt(start - 1) + text.charAt(end)).toMatch(/^[\r\n\ufeff]*$/);
      expect(text.slice(start, end)).toMatch(/[^\r\n]$/);
    }
  });
  fc.assert(property, fuzz(5000));
});

test("fuzz: whatever the notes hold, both generators write datasets that validate", {
  timeout: FUZZ_MS + 120_000,
}, async () => {
  const property = fc.asyncProperty(
    fc.array(soup, { minLength: 5, maxLength: 10 }),
    dialect,
    fc.boolean(),
    async (texts, dialect, isSection) => {
      const files = filesOf(texts.map((text) => ({ text })));
      const queries = await queriesOf(files, { dialect, kinds: "all", span: isSection ? "section" : "heading" });
      const links = await linksOf(queries.notes, { dialect, linkTypes: ["wiki", "markdown"] });
      expect(await validateDataset({ dataset: queries.dataset, notes: queries.notes })).toMatchObject({
        faults: [],
        notices: [],
      });
      expect(await validateDataset({ dataset: links.dataset, notes: links.copy })).toMatchObject({
        faults: [],
        notices: [],
      });
    },
  );
  await fc.assert(property, fuzz(60));
});
