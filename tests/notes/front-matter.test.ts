import fc from "fast-check";
import { parseNote } from "gigamind-eval";
import { expect, test } from "vitest";
import { parseDocument, stringify, visit } from "yaml";
import { FUZZ_MS, fuzz } from "../support/fuzz.ts";

// Simple values are read without the YAML parser, for speed. These tests hold that shortcut to what the parser gives.

const PIECES = [
  "kiln",
  "가마",
  "🏺",
  "2",
  " ",
  " ",
  "  ",
  "\t",
  "\u00a0",
  "\\",
  "\\\\",
  '\\"',
  "''",
  "\\U0001F3FA",
  ..."'\":#-,[]{}&*!|>%@`?",
];
const text = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(""));
const scalar = fc.tuple(fc.constantFrom("", "", "'", '"'), text).map(([quote, inside]) => quote + inside + quote);
const typedValue = fc.oneof(
  scalar.map((value) => ` ${value}`),
  fc.array(scalar, { maxLength: 3 }).map((items) => ` [${items.join(", ")}]`),
  fc
    .tuple(fc.constantFrom("", "  "), fc.array(scalar, { minLength: 1, maxLength: 3 }))
    .map(([indent, items]) => items.map((item) => `\n${indent}- ${item}`).join("")),
  fc
    .tuple(fc.constantFrom(" >-", " |", " >", " kiln", ""), fc.array(text, { minLength: 1, maxLength: 3 }))
    .map(([first, lines]) => first + lines.map((line) => `\n  ${line}`).join("")),
);
const typed = fc
  .tuple(typedValue, typedValue, typedValue)
  .map(([other, title, aliases]) => `other:${other}\ntitle:${title}\naliases:${aliases}\n`);
const written = fc
  .tuple(
    fc.record({ other: text, title: text, aliases: fc.array(text, { maxLength: 3 }) }),
    fc.record({
      defaultStringType: fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_FOLDED", "BLOCK_LITERAL"),
      defaultKeyType: fc.constantFrom("PLAIN", "QUOTE_DOUBLE"),
      collectionStyle: fc.constantFrom("any", "flow"),
      indentSeq: fc.boolean(),
    }),
  )
  .map(([fields, style]) => stringify(fields, style));

function hasNoDanglingAlias(document) {
  let isSound = true;
  visit(document, {
    Alias(_, alias) {
      isSound &&= alias.resolve(document) !== undefined;
    },
  });
  return isSound;
}

const oneLine = (value) => value.replace(/\s+/g, " ").trim();

test.each([
  ["as people type it", typed],
  ["as programs write it", written],
])(
  "a title and aliases are what the YAML parser reads, in front matter %s",
  { timeout: FUZZ_MS + 120_000 },
  (_, blocks) => {
    const property = fc.property(blocks, (block) => {
      const document = parseDocument(block, { schema: "failsafe", logLevel: "silent" });
      // A broken line elsewhere must hide no title, so there the two differ on purpose.
      fc.pre(document.errors.length === 0 && hasNoDanglingAlias(document));
      const { title, aliases } = document.toJS();
      const names = (typeof aliases === "string" ? aliases.split(",") : Array.isArray(aliases) ? aliases : [])
        .filter((name) => typeof name === "string")
        .map(oneLine);

      const note = parseNote(`---\n${block}---\n`);
      expect(oneLine(note.title ?? "")).toBe(typeof title === "string" ? oneLine(title) : "");
      expect([...new Set(note.aliases.map(oneLine))]).toEqual([...new Set(names.filter(Boolean))]);
    });
    fc.assert(property, fuzz(2000));
  },
);
