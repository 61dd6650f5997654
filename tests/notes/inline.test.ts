import fc from "fast-check";
import { parseNote } from "gigamind-eval";
import { expect, test } from "vitest";
import { FUZZ_MS, fuzz } from "../support/fuzz.ts";

// Simple inline Markdown is read without the parser, for speed. An entity always takes the parser, so a heading that
// ends in `&amp;` shows what the parser makes of the text before it.

const word = fc.constantFrom("kiln", "窑", "é", "2", "br", " ", " ", "\u00a0", "\nx", "\\-", "a_b");
const mark = fc.constantFrom(...'\\`*_~[]<>()&$%=!^|#"\0', "**", "[[", "]]", "==", "%%", "\\*", "&lt;", "</a>");
const inside = fc
  .array(fc.oneof({ arbitrary: word, weight: 6 }, mark), { minLength: 1, maxLength: 3 })
  .map((parts) => parts.join(""));
const piece = fc.oneof(
  inside,
  fc.tuple(fc.constantFrom("`", "*", "**"), inside).map(([around, text]) => around + text + around),
  inside.map((text) => `[[${text}]]`),
  fc
    .tuple(inside, inside)
    .chain(([a, b]) =>
      fc.constantFrom(`[[${a}|${b}]]`, `[${a}](${b})`, `[[${a}]](#${b})`, `<a name="${a}">`, `<${b}>`),
    ),
);
const inline = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join(""));

const headingsOf = (text) => parseNote(`\\- ${text}\n---\n\n[kiln]: /defined\n`).headings.map(({ text }) => text);

test("a heading's text is what the Markdown parser reads", { timeout: FUZZ_MS + 120_000 }, () => {
  fc.assert(
    fc.property(inline, (text) => {
      expect(headingsOf(`${text} &`)).toEqual(headingsOf(`${text} &amp;`));
    }),
    fuzz(20_000),
  );
});
