import { addTo } from "../io/collections.ts";
import { fold } from "./fold.ts";
import { Script, scriptAt } from "./scripts.ts";

/** A passage is looked up by its first letters, and one with fewer is never found. */
const MIN_PASSAGE_LETTERS = 12;

const BASE = 0x01000193;
/** So few of the filter's slots are taken that most places in a text cost one look at it. */
const SLOTS_PER_PASSAGE = 32;

/**
 * Finds many passages in a text in one pass. Only letters and digits count, in any case, so a passage is found however
 * it is wrapped, punctuated or emphasized. This is Rabin and Karp's search, and it compares hashes alone: about once in
 * four billion comparisons it finds what isn't there, and it never misses.
 */
export class PassageFinder {
  /** The indexes of the passages that can't be told from another, or are too short to be looked for. */
  readonly indistinct = new Set<number>();
  private readonly lengthsByOpening = new Map<number, number[]>();
  private readonly indexByHash = new Map<string, number>();
  private readonly mayOpen: Uint8Array;
  private readonly shift: number;

  constructor(passages: readonly string[]) {
    this.shift = Math.clz32(SLOTS_PER_PASSAGE * (passages.length + 8));
    this.mayOpen = new Uint8Array(2 ** (32 - this.shift));
    for (const [index, passage] of passages.entries()) {
      const length = readLetters(passage);
      if (length < MIN_PASSAGE_LETTERS) {
        this.indistinct.add(index);
        continue;
      }
      const opening = hashOf(0, MIN_PASSAGE_LETTERS);
      this.mayOpen[this.slotOf(opening)] = 1;
      if (!this.lengthsByOpening.get(opening)?.includes(length)) addTo(this.lengthsByOpening, opening, length);
      const hash = `${opening} ${hashOf(0, length)}`;
      const twin = this.indexByHash.get(hash);
      if (twin === undefined) this.indexByHash.set(hash, index);
      else this.indistinct.add(twin).add(index);
    }
  }

  /** How often the text holds each passage, by its index. Those that it lacks aren't listed. */
  countIn(text: string): Map<number, number> {
    const counts = new Map<number, number>();
    const total = readLetters(text);
    for (let at = 0; at + MIN_PASSAGE_LETTERS <= total; at++) {
      const opening = hashOf(at, MIN_PASSAGE_LETTERS);
      if (this.mayOpen[this.slotOf(opening)] === 0) continue;
      for (const length of this.lengthsByOpening.get(opening) ?? []) {
        const index = at + length <= total ? this.indexByHash.get(`${opening} ${hashOf(at, length)}`) : undefined;
        if (index !== undefined) counts.set(index, (counts.get(index) ?? 0) + 1);
      }
    }
    return counts;
  }

  private slotOf(opening: number): number {
    return Math.imul(opening, 0x9e3779b1) >>> this.shift;
  }
}

/** For the text that was read last, the hash of its first 0, 1, 2… letters. */
let prefixHashes = new Int32Array(1 << 12);
const powers = [1];

/** Fills `prefixHashes`, and returns the number of letters. */
function readLetters(text: string): number {
  const folded = fold(text);
  if (prefixHashes.length <= folded.length) prefixHashes = new Int32Array(folded.length + 1);
  let count = 0;
  let hash = 0;
  for (let at = 0; at < folded.length; at++) {
    if (scriptAt(folded, at) === Script.None) continue;
    hash = (Math.imul(hash, BASE) + folded.charCodeAt(at)) | 0;
    prefixHashes[++count] = hash;
  }
  return count;
}

function hashOf(start: number, length: number): number {
  while (powers.length <= length) powers.push(Math.imul(powers.at(-1) as number, BASE));
  const before = Math.imul(prefixHashes[start] as number, powers[length] as number);
  return ((prefixHashes[start + length] as number) - before) | 0;
}
