import { addTo } from "../io/collections.ts";
import { fold } from "./fold.ts";
import { Script, scriptAt } from "./scripts.ts";

/** A passage is looked up by its first letters, and one with fewer is never found. */
const MIN_PASSAGE_LETTERS = 12;

const BASE = 0x01000193;
/** So few of the filter's slots are taken that most places in a text cost one look at it. */
const SLOTS_PER_PASSAGE = 128;
const SCATTER = 0x9e3779b1 | 0;

/**
 * Finds many passages in a text in one pass. Only letters and digits count, in any case, so a passage is found however
 * it is wrapped, punctuated or emphasized. This is Rabin and Karp's search, and it compares hashes alone: about once in
 * four billion comparisons it finds what isn't there, and it never misses.
 */
export class PassageFinder {
  /** The indexes of the passages that can't be told from another, or are too short to be looked for. */
  readonly indistinct = new Set<number>();
  private readonly lengthsByOpening = new Map<number, number[]>();
  private readonly indexByKey = new Map<number, number>();
  /** A bit for each slot, which keeps it within the processor's cache. */
  private readonly mayOpen: Int32Array;
  private readonly shift: number;

  constructor(passages: readonly string[]) {
    this.shift = Math.clz32(SLOTS_PER_PASSAGE * (passages.length + 8));
    this.mayOpen = new Int32Array(2 ** (32 - this.shift) / 32);
    const [openings, lengths] = [new Int32Array(passages.length), new Int32Array(passages.length)];
    for (const [index, passage] of passages.entries()) {
      const length = readLetters(passage);
      if (length < MIN_PASSAGE_LETTERS) {
        this.indistinct.add(index);
        continue;
      }
      const opening = hashOf(0, MIN_PASSAGE_LETTERS);
      openings[index] = opening;
      lengths[index] = length;
      const key = keyOf(opening, hashOf(0, length));
      const twin = this.indexByKey.get(key);
      if (twin === undefined) this.indexByKey.set(key, index);
      else this.indistinct.add(twin).add(index);
    }
    for (const [key, index] of this.indexByKey) {
      if (this.indistinct.has(index)) this.indexByKey.delete(key);
      else this.watchFor(openings[index] as number, lengths[index] as number);
    }
  }

  private watchFor(opening: number, length: number): void {
    const slot = Math.imul(opening, SCATTER) >>> this.shift;
    (this.mayOpen[slot >>> 5] as number) |= 1 << slot;
    if (!this.lengthsByOpening.get(opening)?.includes(length)) addTo(this.lengthsByOpening, opening, length);
  }

  /** How often the text holds each distinct passage, by its index. Those that it lacks aren't listed. */
  countIn(text: string): Map<number, number> {
    const counts = new Map<number, number>();
    const total = readLetters(text);
    for (let at = this.findOpening(0, total); at >= 0; at = this.findOpening(at + 1, total)) {
      const opening = hashOf(at, MIN_PASSAGE_LETTERS);
      for (const length of this.lengthsByOpening.get(opening) ?? []) {
        const index = at + length <= total ? this.indexByKey.get(keyOf(opening, hashOf(at, length))) : undefined;
        if (index !== undefined) counts.set(index, (counts.get(index) ?? 0) + 1);
      }
    }
    return counts;
  }

  /** The next letter at which a passage may open, or -1. This is the loop that sees every letter of a vault. */
  private findOpening(from: number, total: number): number {
    const { mayOpen, shift } = this;
    const hashes = prefixHashes;
    const power = powerOf(MIN_PASSAGE_LETTERS);
    for (let at = from; at + MIN_PASSAGE_LETTERS <= total; at++) {
      const opening = (hashes[at + MIN_PASSAGE_LETTERS] as number) - Math.imul(hashes[at] as number, power);
      const slot = Math.imul(opening, SCATTER) >>> shift;
      if (((mayOpen[slot >>> 5] as number) & (1 << slot)) !== 0) return at;
    }
    return -1;
  }
}

/** For the text that was read last, the hash of its first 0, 1, 2… letters. */
let prefixHashes = new Int32Array(1 << 12);
const powers = [1];

/** Fills `prefixHashes`, and returns the number of letters. */
function readLetters(text: string): number {
  const folded = fold(text);
  if (prefixHashes.length <= folded.length) prefixHashes = new Int32Array(folded.length + 1);
  const hashes = prefixHashes;
  let count = 0;
  let hash = 0;
  for (let at = 0; at < folded.length; at++) {
    if (scriptAt(folded, at) === Script.None) continue;
    hash = (Math.imul(hash, BASE) + folded.charCodeAt(at)) | 0;
    hashes[++count] = hash;
  }
  return count;
}

/** As many bits of the two hashes as a number holds. */
function keyOf(opening: number, whole: number): number {
  return (opening >>> 11) * 2 ** 32 + (whole >>> 0);
}

function powerOf(exponent: number): number {
  while (powers.length <= exponent) powers.push(Math.imul(powers.at(-1) as number, BASE));
  return powers[exponent] as number;
}

function hashOf(start: number, length: number): number {
  const before = Math.imul(prefixHashes[start] as number, powerOf(length));
  return ((prefixHashes[start + length] as number) - before) | 0;
}
