import fc from "fast-check";
import { expect, test } from "vitest";
import { FUZZ_MS, fuzz } from "../support/fuzz.ts";
import { HARD_CASES, LANGUAGES, parse, SAMPLES } from "./cases.ts";

const CASES = [...SAMPLES, ...HARD_CASES];
const PROPERTIES = 3 * LANGUAGES.length;
/** The properties share the time of a long run. */
const BUDGET = FUZZ_MS / PROPERTIES;
const TIMEOUT = BUDGET + 120_000;
const SETTINGS = { ...fuzz(400), ...(FUZZ_MS > 0 && { interruptAfterTimeLimit: BUDGET }) };
const TROUBLE = [..."()[]{}<>\"'`\\/#@\n\r\t\0\u00a0\u2028\ud800", '"""', 'f"{', "/*", "*/", "\x24{", "\\u0022", "</"];

const piecesOf = (text) => text.match(/\w+|\s+|[^\w\s]/gu);

async function expectWellFormed(language, text) {
  const { entities, warnings } = await parse(language, text);
  const lines = text.split(/\r\n?|\n/).length;
  const isLine = (line) => Number.isInteger(line) && line >= 1 && line <= lines;
  expect(warnings.filter(({ line, code }) => !isLine(line) || code !== "syntax-error")).toEqual([]);
  const malformed = entities.filter(
    ({ name, signature, line_start, line_end }) =>
      !(isLine(line_start) && isLine(line_end) && line_start <= line_end) ||
      name === "" ||
      [...signature].length > 200 ||
      /^ | $| {2}|[\n\t]/.test(signature),
  );
  expect(malformed).toEqual([]);
}

for (const language of LANGUAGES) {
  const cases = CASES.filter((one) => one.language === language);
  const vocabulary = [...new Set(cases.flatMap(({ text }) => piecesOf(text)))];
  const piece = fc.oneof(fc.constantFrom(...vocabulary), fc.constantFrom(...TROUBLE), fc.constant(" "));
  const position = fc.noBias(fc.nat());

  test(`${language}: any run of tokens gives well-formed entities`, { timeout: TIMEOUT }, async () => {
    const soup = fc.array(piece, { maxLength: 60, size: "max" });
    await fc.assert(
      fc.asyncProperty(soup, (pieces) => expectWellFormed(language, pieces.join(""))),
      SETTINGS,
    );
  });

  test(`${language}: a damaged file gives well-formed entities`, { timeout: TIMEOUT }, async () => {
    const edits = fc.array(fc.tuple(position, fc.nat(4), fc.array(piece, { maxLength: 2 })), { minLength: 1 });
    const property = fc.asyncProperty(fc.constantFrom(...cases), edits, ({ text }, changes) => {
      const pieces = piecesOf(text);
      for (const [at, removed, added] of changes) pieces.splice(at % (pieces.length + 1), removed, ...added);
      return expectWellFormed(language, pieces.join(""));
    });
    await fc.assert(property, SETTINGS);
  });

  test(`${language}: a lost bracket gives a warning or costs nothing`, { timeout: TIMEOUT }, async () => {
    const property = fc.asyncProperty(fc.constantFrom(...cases), position, async (original, at) => {
      const { text, file, modulePath, entities } = original;
      const brackets = [...text.matchAll(/[()[\]{}]/g)];
      fc.pre(brackets.length > 0);
      const { index } = brackets[at % brackets.length];
      const damaged = `${text.slice(0, index)} ${text.slice(index + 1)}`;
      const { names, warnings } = await parse(language, damaged, { fileName: file, modulePath });
      if (warnings.length === 0) expect(names).toEqual(entities.map((entity) => entity.qualified_name));
    });
    await fc.assert(property, SETTINGS);
  });
}
