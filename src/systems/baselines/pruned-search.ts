// Ranks as if it had scored every document, but scores few. Rare terms are added up, which is cheap. For the common
// ones it has ceilings, and a document is passed over if even those would not put it among the best so far. Each sum of
// ceilings has a spare part, so that rounding can't put it below the score.
import { countBelow } from "../../io/sorted.ts";
import type { ScoredPostings, Term } from "./inverted-index.ts";
import type { Scoreboard } from "./scoreboard.ts";
import { BLOCK_BITS, CEILING, countBlocks, MASK, NUMBERS_PER_BLOCK, PARTS, placeIn, type TermMap } from "./term-map.ts";

const SPARE_PART = 1;
/** A document's common terms are counted up to this. */
const MANY_TERMS = 8;

/** The search for one query. */
export class PrunedSearch {
  private readonly index: ScoredPostings;
  private readonly board: Scoreboard;
  /** Beside each of the board's terms, its map if it is common. */
  private readonly maps: readonly (TermMap | undefined)[];
  private readonly commonBlocks: Int32Array[] = [];
  /** The most that all common terms together could give any document. */
  private readonly commonCeiling: number = SPARE_PART / PARTS;

  constructor(index: ScoredPostings, board: Scoreboard, maps: readonly (TermMap | undefined)[]) {
    this.index = index;
    this.board = board;
    this.maps = maps;
    for (const map of maps) {
      if (!map) continue;
      this.commonBlocks.push(map.blocks);
      this.commonCeiling += map.ceiling / PARTS;
    }
  }

  run(): void {
    const { board, maps } = this;
    const rare = board.terms.filter((_, order) => !maps[order]);
    // The rarest terms have the likeliest documents, which raise the bar for the others.
    for (const term of rare.sort((a, b) => a.end - a.start - (b.end - b.start))) board.add(term);
    this.searchWithRareTerms();
    if (this.commonCeiling * this.commonBlocks.length >= board.bar) this.searchWithoutRareTerms();
    board.clear();
  }

  private searchWithRareTerms(): void {
    const { board, commonCeiling, commonBlocks } = this;
    const { sums, termCounts, firstPlaces, openCount } = board;
    const { documents } = this.index;
    let { bar } = board;
    for (let open = 0; open < openCount; open++) {
      const document = documents[firstPlaces[open] as number] as number;
      const mostTerms = (termCounts[document] as number) + commonBlocks.length;
      if (((sums[document] as number) + commonCeiling) * mostTerms >= bar) bar = this.consider(document);
    }
  }

  /** A block's ceiling says how many terms a document needs there, and its 32 documents are counted at once. */
  private searchWithoutRareTerms(): void {
    const { board, commonBlocks } = this;
    const blockCount = countBlocks(this.index);
    let { bar } = board;
    for (let block = 0; block < blockCount; block++) {
      const at = block * NUMBERS_PER_BLOCK;
      let parts = SPARE_PART;
      // The binary digits of each document's count.
      let ones = 0;
      let twos = 0;
      let fours = 0;
      let many = 0;
      for (let order = 0; order < commonBlocks.length; order++) {
        const blocks = commonBlocks[order] as Int32Array;
        const mask = blocks[at + MASK] as number;
        parts += blocks[at + CEILING] as number;
        many |= fours & twos & ones & mask;
        fours ^= twos & ones & mask;
        twos ^= ones & mask;
        ones ^= mask;
      }
      if (parts * commonBlocks.length < bar * PARTS) continue;
      const needed = Math.floor((bar * PARTS) / parts) + 1;
      let found = needed < MANY_TERMS ? many | haveAtLeast(needed, fours, twos, ones) : many;
      for (; found !== 0; found &= found - 1) {
        const document = (block << BLOCK_BITS) + 31 - Math.clz32(found & -found);
        if (board.termCounts[document] === 0) bar = this.consider(document);
      }
    }
  }

  /** Scores a document if the ceilings of the terms that it holds reach the bar. Returns the bar. */
  private consider(document: number): number {
    const { board, commonBlocks } = this;
    const at = (document >> BLOCK_BITS) * NUMBERS_PER_BLOCK;
    let termCount = board.termCounts[document] as number;
    let parts = SPARE_PART;
    for (let order = 0; order < commonBlocks.length; order++) {
      const blocks = commonBlocks[order] as Int32Array;
      const bit = ((blocks[at + MASK] as number) >>> document) & 1;
      parts += (blocks[at + CEILING] as number) & -bit;
      termCount += bit;
    }
    if (((board.sums[document] as number) + parts / PARTS) * termCount >= board.bar) this.score(document, termCount);
    return board.bar;
  }

  /** Adds all its terms again in the query's order, on which the last digit of a score depends. */
  private score(document: number, termCount: number): void {
    const { board, maps, index } = this;
    const hasRareTerms = board.termCounts[document] !== 0;
    let sum = 0;
    let firstPlace = -1;
    for (let order = 0; order < maps.length; order++) {
      const map = maps[order];
      if (!map && !hasRareTerms) continue;
      const place = map ? placeIn(map, document) : findPlace(board.terms[order] as Term, document, index);
      if (place < 0) continue;
      sum += index.scores[place] as number;
      if (firstPlace < 0) firstPlace = place;
    }
    board.offer(firstPlace, sum * termCount);
  }
}

/** Of 32 counts, given as their binary digits, the mask of those that are at least `needed`. */
function haveAtLeast(needed: number, fours: number, twos: number, ones: number): number {
  return compareDigit(needed >> 2, fours, compareDigit(needed >> 1, twos, compareDigit(needed, ones, -1)));
}

/** Where the needed digit is 1, a count must have it and be enough in the digits below. Where it is 0, either will do. */
function compareDigit(needed: number, digits: number, isEnoughBelow: number): number {
  return (digits & isEnoughBelow) | ((digits | isEnoughBelow) & ((needed & 1) - 1));
}

function findPlace({ start, end }: Term, document: number, { documents }: ScoredPostings): number {
  const place = countBelow(documents, document, start, end);
  return place < end && documents[place] === document ? place : -1;
}
