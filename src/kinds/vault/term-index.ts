import type { NoteFacts } from "../../notes/facts.ts";

/** Looking through more notes than this for each query would not be linear, so those of a commoner term aren't listed. */
export const MAX_LISTED_HOLDERS = 1000;
const NONE = new Int32Array();

/** Which notes hold which search terms, by the terms' hashes. A collision can only make a query look less unique. */
export class TermIndex {
  readonly noteCount: number;
  /** By note, ascending. */
  private readonly termsOfNotes: readonly Int32Array[];
  private readonly slotOf = new Map<number, number>();
  /** By slot: how many notes hold its term, and where in `holders` they are listed. */
  private readonly sizes: number[] = [];
  private readonly starts: Int32Array;
  private readonly holders: Int32Array;

  constructor(notes: readonly NoteFacts[]) {
    const { sizes, slotOf } = this;
    this.noteCount = notes.length;
    this.termsOfNotes = notes.map(({ vocabulary }) => vocabulary?.terms ?? NONE);
    for (const terms of this.termsOfNotes) {
      for (const term of terms) {
        const slot = slotOf.get(term);
        if (slot === undefined) slotOf.set(term, sizes.push(1) - 1);
        else (sizes[slot] as number)++;
      }
    }
    this.starts = new Int32Array(sizes.length + 1);
    for (const [slot, size] of sizes.entries())
      this.starts[slot + 1] = (this.starts[slot] as number) + (size > MAX_LISTED_HOLDERS ? 0 : size);
    this.holders = new Int32Array(this.starts[sizes.length] as number);
    const next = this.starts.slice();
    for (const [index, terms] of this.termsOfNotes.entries()) {
      for (const term of terms) {
        const slot = slotOf.get(term) as number;
        if ((sizes[slot] as number) <= MAX_LISTED_HOLDERS) this.holders[(next[slot] as number)++] = index;
      }
    }
  }

  /** The number of notes that hold the rarest of the terms. */
  frequency(terms: readonly number[]): number {
    return terms.reduce((least, term) => Math.min(least, this.countHoldersOf(term)), this.noteCount);
  }

  /** The number of notes that hold all the terms, counted no further than `limit`. Their `frequency` must be listed. */
  countHolders(terms: readonly number[], limit: number): number {
    const [rarest, ...others] = terms.toSorted((a, b) => this.countHoldersOf(a) - this.countHoldersOf(b));
    const slot = this.slotOf.get(rarest as number);
    if (slot === undefined) return 0;
    let count = 0;
    for (let at = this.starts[slot] as number; at < (this.starts[slot + 1] as number) && count < limit; at++)
      if (holdsAll(this.termsOfNotes[this.holders[at] as number] as Int32Array, others)) count++;
    return count;
  }

  private countHoldersOf(term: number): number {
    const slot = this.slotOf.get(term);
    return slot === undefined ? 0 : (this.sizes[slot] as number);
  }
}

function holdsAll(sorted: Int32Array, values: readonly number[]): boolean {
  for (const value of values) {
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
