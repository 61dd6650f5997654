import fc from "fast-check";
import { expect, test } from "vitest";
import { createPhraseTest } from "../../src/text/comment-letters.ts";
import { fuzz } from "../support/fuzz.ts";

test("the phrase test answers as a plain search does", () => {
  const letters = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom("a", "b"), minLength, maxLength, size: "max" });
  const holds = (text, phrase) => expect(createPhraseTest(text)(phrase)).toBe(text.includes(phrase));
  fc.assert(
    fc.property(letters(0, 200), letters(1, 10), (text, phrase) => {
      for (const searched of [text, phrase + text, text + phrase]) holds(searched, phrase);
    }),
    fuzz(300),
  );
});
