import { addTo } from "../io/collections.ts";
import { fold } from "./fold.ts";
import { Script, scriptOfUnit, unpack } from "./scripts.ts";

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
  private readonly openings: HashFilter;
  /** Hundreds of lengths may follow an opening such as "For more information", and nearly all end here. */
  private readonly wholes: HashFilter;

  constructor(passages: readonly string[]) {
    this.openings = new HashFilter(passages.length);
    this.wholes = new HashFilter(passages.length);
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
      const whole = hashOf(0, length);
      this.wholes.add(whole);
      const key = keyOf(opening, whole);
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
    this.openings.add(opening);
    if (!this.lengthsByOpening.get(opening)?.includes(length)) addTo(this.lengthsByOpening, opening, length);
  }

  /** How often the text holds each distinct passage, by its index. Those that it lacks aren't listed. */
  countIn(text: string): Map<number, number> {
    const counts = new Map<number, number>();
    const total = readLetters(text);
    for (let at = this.findOpening(0, total); at >= 0; at = this.findOpening(at + 1, total)) {
      const opening = hashOf(at, MIN_PASSAGE_LETTERS);
      for (const length of this.lengthsByOpening.get(opening) ?? []) {
        if (at + length > total) continue;
        const whole = hashOf(at, length);
        const index = this.wholes.mayHave(whole) ? this.indexByKey.get(keyOf(opening, whole)) : undefined;
        if (index !== undefined) counts.set(index, (counts.get(index) ?? 0) + 1);
      }
    }
    return counts;
  }

  /** The next letter at which a passage may open, or -1. This is the loop that sees every letter of a vault. */
  private findOpening(from: number, total: number): number {
    const { openings } = this;
    const hashes = prefixHashes;
    const power = powerOf(MIN_PASSAGE_LETTERS);
    for (let at = from; at + MIN_PASSAGE_LETTERS <= total; at++) {
      const opening = (hashes[at + MIN_PASSAGE_LETTERS] as number) - Math.imul(hashes[at] as number, power);
      if (openings.mayHave(opening | 0)) return at;
    }
    return -1;
  }
}

/** Rules out nearly every hash that wasn't added. It has one bit a slot, which keeps it within the processor's cache. */
class HashFilter {
  private readonly bits: Int32Array;
  private readonly shift: number;

  constructor(capacity: number) {
    this.shift = Math.clz32(SLOTS_PER_PASSAGE * (capacity + 8));
    this.bits = new Int32Array(2 ** (32 - this.shift) / 32);
  }

  add(hash: number): void {
    const slot = Math.imul(hash, SCATTER) >>> this.shift;
    (this.bits[slot >>> 5] as number) |= 1 << slot;
  }

  mayHave(hash: number): boolean {
    const slot = Math.imul(hash, SCATTER) >>> this.shift;
    return ((this.bits[slot >>> 5] as number) & (1 << slot)) !== 0;
  }
}

/** Gives a test of whether a text holds a passage, by the same rules. For a few passages, this costs less than a finder. */
export function createPassageTest(text: string): (passage: string) => boolean {
  const letters = joinLetters(text);
  return (passage) => {
    const wanted = joinLetters(passage);
    return wanted.length >= MIN_PASSAGE_LETTERS && letters.includes(wanted);
  };
}

/** The code units of a text's letters and digits, folded. They are good until the next text is unpacked. */
function keepLetters(text: string): Uint16Array {
  const folded = fold(text);
  const units = unpack(folded);
  const { None } = Script;
  let count = 0;
  for (let at = 0, { length } = folded; at < length; at++) {
    const unit = units[at] as number;
    units[count] = unit;
    // Adds 1 for a letter, without a branch that the processor would guess wrong at each word's end.
    count += (None - scriptOfUnit(unit, folded, at)) >>> 31;
  }
  return units.subarray(0, count);
}

function joinLetters(text: string): string {
  const { buffer, byteOffset, byteLength } = keepLetters(text);
  return Buffer.from(buffer, byteOffset, byteLength).toString("utf16le");
}

/** For the text that was read last, the hash of its first 0, 1, 2… letters. */
let prefixHashes = new Int32Array(1 << 12);
let powers = Int32Array.of(1);

/** Fills `prefixHashes`, and returns the number of letters. */
function readLetters(text: string): number {
  const letters = keepLetters(text);
  const { length } = letters;
  if (prefixHashes.length <= length) prefixHashes = new Int32Array(length + 1);
  const hashes = prefixHashes;
  for (let at = 0, hash = 0; at < length; at++) {
    hash = (Math.imul(hash, BASE) + (letters[at] as number)) | 0;
    hashes[at + 1] = hash;
  }
  return length;
}

/** As many bits of the two hashes as a number holds. */
function keyOf(opening: number, whole: number): number {
  return (opening >>> 11) * 2 ** 32 + (whole >>> 0);
}

function powerOf(exponent: number): number {
  if (powers.length <= exponent) {
    powers = new Int32Array(exponent * 2).fill(1);
    for (let at = 1; at < powers.length; at++) powers[at] = Math.imul(powers[at - 1] as number, BASE);
  }
  return powers[exponent] as number;
}

function hashOf(start: number, length: number): number {
  const before = Math.imul(prefixHashes[start] as number, powerOf(length));
  return ((prefixHashes[start + length] as number) - before) | 0;
}
