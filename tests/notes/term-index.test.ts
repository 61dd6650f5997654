import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/io/random.ts";
import { TermCollector, TermIndex } from "../../src/notes/term-index.ts";
import { fuzz } from "../support/fuzz.ts";

// Only thousands of notes give a term a list that is long, and still shorter than its bitmap.
const [NOTES, TERMS] = [4000, 400];

test("the index finds the notes that hold all of some terms, as looking through every note does", () => {
  const random = seededRandom("terms");
  const hashes = [0, ...Array.from({ length: TERMS }, () => random() >>> 2)];
  const drawTerm = () => hashes[Math.floor(TERMS ** (random() / 2 ** 32)) - 1];
  const notes = Array.from({ length: NOTES }, () => new Set(Array.from({ length: 30 }, drawTerm)));
  const collector = new TermCollector();
  for (const terms of notes) collector.add(terms);
  const index = new TermIndex(collector);
  const holdersOf = (terms) => [...notes.keys()].filter((note) => terms.every((term) => notes[note].has(term)));

  fc.assert(
    fc.property(fc.array(fc.constantFrom(...hashes), { minLength: 1, maxLength: 3 }), (terms) => {
      expect(index.findHolders(terms)).toEqual(holdersOf(terms));
      // A Chinese word can have one pair of characters twice.
      expect(index.findHolders([...terms, ...terms])).toEqual(holdersOf(terms));
      expect(index.frequency(terms)).toBe(Math.min(...terms.map((term) => holdersOf([term]).length)));
    }),
    fuzz(300),
  );
});
