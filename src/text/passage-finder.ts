// Finds many passages in a text in one pass. Only letters and digits count, in any case, so a passage is found however
// it is wrapped, punctuated or emphasized. This is Rabin and Karp's search, and it compares hashes alone: about once in
// four billion comparisons it finds what isn't there, and it never misses.
import { sharedArray } from "../io/shared-array.ts";
import { joinLetters, keepLetters } from "./letters.ts";
import { splitIntoPieces } from "./pieces.ts";
import { replaceMatches } from "./replace-matches.ts";

/** A passage is looked up by its first letters. One with fewer is found only if the table is told to allow it. */
const OPENING_LETTERS = 12;
/** Persian's half-space is also typed as a space, or left out. */
const JOINER = /\u200c|\u200d/g;

const BASE = 0x01000193;
const SCATTER = 0x9e3779b1 | 0;
/** So few of a filter's bits are set that most places in a text cost one look at it. */
const BITS_PER_PASSAGE = 128;
const NO_PASSAGE = -1;

/** The passages to look for. It is all in shared memory, so threads can search with it without a copy each. */
export interface PassageTable {
  /** By passage: how many letters it has, the hash of its first ones, and that of all. */
  lengths: Int32Array;
  openings: Int32Array;
  wholes: Int32Array;
  /** How many letters the openings have. Each width takes a pass over the text. */
  widths: number[];
  /** Has one passage for each length that an opening goes on to. */
  byOpening: HashChains;
  /** Has the first of all passages that read the same. */
  byWhole: HashChains;
}

/** Lists of passages by a hash of theirs. A list may hold other hashes too. */
interface HashChains {
  /** Rules out nearly every hash that wasn't added. With one bit a slot, it stays within the processor's cache. */
  filter: Int32Array;
  /** By the filter's word, the first passage; and by passage, the next. */
  first: Int32Array;
  next: Int32Array;
  shift: number;
}

/** `indistinct` has the indexes of the passages that can't be told from another, or are too short to be looked for. */
export function tablePassages(
  passages: Iterable<string>,
  count: number,
  minLetters = OPENING_LETTERS,
): { table: PassageTable; indistinct: Set<number> } {
  const [lengths, openings, wholes] = [sharedInts(count), sharedInts(count), sharedInts(count)];
  const widths: number[] = [];
  const table = { lengths, openings, wholes, widths, byOpening: createChains(count), byWhole: createChains(count) };
  const indistinct = new Set<number>();
  let index = -1;
  for (const passage of passages) {
    index++;
    const length = readLetters(passage);
    if (length < minLetters) {
      indistinct.add(index);
      continue;
    }
    // An opening that was the whole passage would leave one hash to compare, and not two.
    const width = length > OPENING_LETTERS ? OPENING_LETTERS : minLetters;
    if (!widths.includes(width)) widths.push(width);
    const [opening, whole] = [hashOf(0, width), hashOf(0, length)];
    const twin = findPassage(table, opening, whole);
    if (twin !== NO_PASSAGE) {
      indistinct.add(twin).add(index);
      continue;
    }
    lengths[index] = length;
    openings[index] = opening;
    wholes[index] = whole;
    addToChains(table.byWhole, whole, index);
    if (!hasLength(table, opening, length)) addToChains(table.byOpening, opening, index);
  }
  return { table, indistinct };
}

/** How often the text holds each passage, by its index. Those that it lacks aren't listed. */
export function countPassages(table: PassageTable, text: string): Map<number, number> {
  const { lengths, openings, widths, byOpening } = table;
  const counts = new Map<number, number>();
  const total = readLetters(text);
  for (const width of widths) {
    for (let at = findOpening(byOpening, width, 0, total); at >= 0; at = findOpening(byOpening, width, at + 1, total)) {
      const opening = hashOf(at, width);
      for (let like = firstOf(byOpening, opening); like !== NO_PASSAGE; like = byOpening.next[like] as number) {
        const length = lengths[like] as number;
        if (openings[like] !== opening || at + length > total) continue;
        const index = findPassage(table, opening, hashOf(at, length));
        if (index !== NO_PASSAGE) counts.set(index, (counts.get(index) ?? 0) + 1);
      }
    }
  }
  return counts;
}

/**
 * Gives a test of whether a text holds a passage. For a few passages, this costs less than a table. The rules are the same,
 * but a joiner counts as a letter: stored labels are checked with this, and a wider test would make released ones stale.
 */
export function createPassageTest(text: string): (passage: string) => boolean {
  const letters = joinLetters(text);
  return (passage) => {
    const wanted = joinLetters(passage);
    return wanted.length >= OPENING_LETTERS && letters.includes(wanted);
  };
}

function findPassage({ openings, wholes, byWhole }: PassageTable, opening: number, whole: number): number {
  let index = firstOf(byWhole, whole);
  while (index !== NO_PASSAGE && (wholes[index] !== whole || openings[index] !== opening))
    index = byWhole.next[index] as number;
  return index;
}

function hasLength({ openings, lengths, byOpening }: PassageTable, opening: number, length: number): boolean {
  let index = firstOf(byOpening, opening);
  while (index !== NO_PASSAGE && (lengths[index] !== length || openings[index] !== opening))
    index = byOpening.next[index] as number;
  return index !== NO_PASSAGE;
}

/** The next letter at which a passage may open, or -1. This loop sees every letter of a vault. */
function findOpening({ filter, shift }: HashChains, width: number, from: number, total: number): number {
  const hashes = prefixHashes;
  const power = powerOf(width);
  for (let at = from; at + width <= total; at++) {
    const opening = (hashes[at + width] as number) - Math.imul(hashes[at] as number, power);
    const slot = Math.imul(opening, SCATTER) >>> shift;
    if ((filter[slot >>> 5] as number) & (1 << slot)) return at;
  }
  return -1;
}

function createChains(capacity: number): HashChains {
  const shift = Math.clz32(BITS_PER_PASSAGE * (capacity + 8));
  const words = 2 ** (32 - shift) / 32;
  return { filter: sharedInts(words), first: sharedInts(words).fill(NO_PASSAGE), next: sharedInts(capacity), shift };
}

function addToChains({ filter, first, next, shift }: HashChains, hash: number, index: number): void {
  const slot = Math.imul(hash, SCATTER) >>> shift;
  (filter[slot >>> 5] as number) |= 1 << slot;
  next[index] = first[slot >>> 5] as number;
  first[slot >>> 5] = index;
}

function firstOf({ filter, first, shift }: HashChains, hash: number): number {
  const slot = Math.imul(hash, SCATTER) >>> shift;
  return (filter[slot >>> 5] as number) & (1 << slot) ? (first[slot >>> 5] as number) : NO_PASSAGE;
}

function sharedInts(length: number): Int32Array {
  return sharedArray(Int32Array, length);
}

/** For the text that was read last, the hash of its first 0, 1, 2… letters. */
let prefixHashes = new Int32Array(1 << 16);
let powers = Int32Array.of(1);

/** Fills `prefixHashes`, and returns the number of letters. */
function readLetters(text: string): number {
  let total = 0;
  for (const piece of splitIntoPieces(text)) {
    const letters = keepLetters(replaceMatches(piece, JOINER, () => " "));
    if (prefixHashes.length <= total + letters.length) {
      const larger = new Int32Array(total + letters.length + text.length);
      larger.set(prefixHashes);
      prefixHashes = larger;
    }
    hashPrefixes(letters, prefixHashes, total);
    total += letters.length;
  }
  return total;
}

/** Goes on from the hash of the first `done` letters. */
function hashPrefixes(letters: Uint16Array, hashes: Int32Array, done: number): void {
  for (let at = 0, hash = hashes[done] as number; at < letters.length; at++) {
    hash = (Math.imul(hash, BASE) + (letters[at] as number)) | 0;
    hashes[done + at + 1] = hash;
  }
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
