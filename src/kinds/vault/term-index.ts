import type { NoteFacts } from "../../notes/facts.ts";
import { TERM_HASHES } from "../../notes/vocabulary.ts";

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
    // Looking into a note is slow, since its terms lie anywhere in memory. So the lists narrow the notes down first.
    let notes = this.holdersAt(slot);
    const unlisted: number[] = [];
    for (const term of others) {
      if (this.countHoldersOf(term) > MAX_LISTED_HOLDERS) unlisted.push(term);
      else notes = intersect(notes, this.holdersAt(this.slotOf.get(term) as number));
    }
    let count = 0;
    for (let at = 0; at < notes.length && count < limit; at++)
      if (holdsAll(this.termsOfNotes[notes[at] as number] as Int32Array, unlisted)) count++;
    return count;
  }

  private holdersAt(slot: number): ArrayLike<number> {
    return this.holders.subarray(this.starts[slot], this.starts[slot + 1]);
  }

  private countHoldersOf(term: number): number {
    const slot = this.slotOf.get(term);
    return slot === undefined ? 0 : (this.sizes[slot] as number);
  }
}

/** Both are ascending. */
function intersect(some: ArrayLike<number>, others: ArrayLike<number>): number[] {
  const shared: number[] = [];
  for (let at = 0, other = 0; at < some.length && other < others.length; ) {
    const difference = (some[at] as number) - (others[other] as number);
    if (difference === 0) shared.push(some[at] as number);
    at += Number(difference <= 0);
    other += Number(difference >= 0);
  }
  return shared;
}

/** Hashes are spread evenly, so a hash's size says about where it stands among the `sorted` ones. */
function holdsAll(sorted: Int32Array, hashes: readonly number[]): boolean {
  for (const hash of hashes) {
    let at = Math.floor((hash / TERM_HASHES) * sorted.length);
    while (at > 0 && (sorted[at] as number) > hash) at--;
    while (at < sorted.length - 1 && (sorted[at] as number) < hash) at++;
    if (sorted[at] !== hash) return false;
  }
  return true;
}
