import { FNV_SEED, fnvStep } from "../../io/hash.ts";

/** The slots in the table for each character of the phrases. With fewer, more of its answers are false alarms. */
const SLOTS_PER_CHARACTER = 8;
const MAX_SLOTS = 2 ** 27;
const [STARTS_A_PHRASE, IS_A_PHRASE] = [1, 2];

/**
 * Gives a function that lists every occurrence of any of the phrases, in a time that doesn't grow with their number.
 * A table marks the hash of each beginning of each phrase. From every place in a text, the search reads on only while
 * the table knows what it has read, which is seldom more than a word.
 */
export function createPhraseFinder(phrases: ReadonlySet<string>): (letters: string) => string[] {
  let [characters, shortest, longest] = [0, Infinity, 0];
  for (const { length } of phrases) {
    characters += length;
    shortest = Math.min(shortest, length);
    longest = Math.max(longest, length);
  }
  const table = new Uint8Array(Math.min(MAX_SLOTS, 2 ** Math.ceil(Math.log2(characters * SLOTS_PER_CHARACTER + 1))));
  const slotOf = (hash: number): number => (hash ^ (hash >>> 15)) & (table.length - 1);
  for (const phrase of phrases) {
    let hash = FNV_SEED;
    for (let at = 0; at < phrase.length; at++) {
      hash = fnvStep(hash, phrase.charCodeAt(at));
      (table[slotOf(hash)] as number) |= at + 1 < phrase.length ? STARTS_A_PHRASE : IS_A_PHRASE;
    }
  }

  return (letters) => {
    const found: string[] = [];
    for (let start = 0; start + shortest <= letters.length; start++) {
      const limit = Math.min(letters.length, start + longest);
      let hash = FNV_SEED;
      for (let end = start + 1; end <= limit; end++) {
        hash = fnvStep(hash, letters.charCodeAt(end - 1));
        if (end - start < shortest) continue;
        const marks = table[slotOf(hash)] as number;
        if (marks & IS_A_PHRASE && phrases.has(letters.slice(start, end))) found.push(letters.slice(start, end));
        if (!(marks & STARTS_A_PHRASE)) break;
      }
    }
    return found;
  };
}
