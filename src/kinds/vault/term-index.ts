import type { NoteFacts } from "../../notes/facts.ts";

const NONE = new Int32Array();

/** Which notes hold which search terms, by the terms' hashes. A collision can only make a query look less unique. */
export class TermIndex {
  readonly noteCount: number;
  private readonly slotOf = new Map<number, number>();
  /** The notes that hold the term of slot `s` are `holders[starts[s]]` up to `holders[starts[s + 1]]`, ascending. */
  private readonly starts: Int32Array;
  private readonly holders: Int32Array;

  constructor(notes: readonly NoteFacts[]) {
    this.noteCount = notes.length;
    const sizes: number[] = [];
    const termsOf = ({ vocabulary }: NoteFacts): Int32Array => vocabulary?.terms ?? NONE;
    for (const note of notes) {
      for (const term of termsOf(note)) {
        const slot = this.slotOf.get(term);
        if (slot === undefined) this.slotOf.set(term, sizes.push(1) - 1);
        else (sizes[slot] as number)++;
      }
    }
    this.starts = new Int32Array(sizes.length + 1);
    for (const [slot, size] of sizes.entries()) this.starts[slot + 1] = (this.starts[slot] as number) + size;
    this.holders = new Int32Array(this.starts[sizes.length] as number);
    const next = this.starts.slice();
    for (const [index, note] of notes.entries()) {
      for (const term of termsOf(note)) this.holders[(next[this.slotOf.get(term) as number] as number)++] = index;
    }
  }

  /** The number of notes that hold the rarest of the terms. */
  frequency(terms: readonly number[]): number {
    return terms.reduce((least, term) => Math.min(least, this.countHoldersOf(term)), this.noteCount);
  }

  /** The number of notes that hold all the terms, counted no further than `limit`. */
  countHolders(terms: readonly number[], limit: number): number {
    const [rarest = NONE, ...others] = terms.map((term) => this.holdersOf(term)).sort((a, b) => a.length - b.length);
    let count = 0;
    for (let at = 0; at < rarest.length && count < limit; at++) if (isInAll(others, rarest[at] as number)) count++;
    return count;
  }

  private countHoldersOf(term: number): number {
    const slot = this.slotOf.get(term);
    return slot === undefined ? 0 : (this.starts[slot + 1] as number) - (this.starts[slot] as number);
  }

  private holdersOf(term: number): Int32Array {
    const slot = this.slotOf.get(term);
    return slot === undefined ? NONE : this.holders.subarray(this.starts[slot], this.starts[slot + 1]);
  }
}

function isInAll(sortedLists: readonly Int32Array[], value: number): boolean {
  for (const sorted of sortedLists) {
    const at = lowerBound(sorted, value);
    if (at === sorted.length || sorted[at] !== value) return false;
  }
  return true;
}

/** The index of the first element that is not below `value`. */
export function lowerBound(sorted: Int32Array, value: number): number {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as number) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
