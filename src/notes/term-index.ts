import { IntList } from "../io/int-list.ts";
import { countBelow } from "../io/sorted.ts";

/** The notes' terms as they are read. A term's slot is its place in the order that they first came. */
export class TermCollector {
  readonly slotOf = new Map<number, number>();
  /** By slot, how many notes hold its term. */
  readonly sizes = new IntList();
  /** The slots of one note after another, and where each note's end. */
  readonly slots = new IntList();
  readonly ends = new IntList();

  /** Takes the next note's distinct terms. */
  add(terms: Iterable<number> = []): void {
    const { slotOf, sizes, slots } = this;
    for (const term of terms) {
      const slot = slotOf.get(term) ?? sizes.length;
      if (slot === sizes.length) {
        slotOf.set(term, slot);
        sizes.push(0);
      }
      (sizes.values[slot] as number)++;
      slots.push(slot);
    }
    this.ends.push(slots.length);
  }
}

/** Which notes hold which search terms, by the terms' hashes. A collision can only make a query look less unique. */
export class TermIndex {
  readonly noteCount: number;
  private readonly slotOf: ReadonlyMap<number, number>;
  private readonly sizes: Int32Array;
  /** A term has a list of its notes' indexes, ascending, or a bit for every note if that is shorter. */
  private readonly bitmapLength: number;
  /** By slot, where its list or its bits start in `holders`. */
  private readonly starts: Int32Array;
  private readonly holders: Int32Array;

  constructor({ slotOf, sizes, slots, ends }: TermCollector) {
    this.noteCount = ends.length;
    this.slotOf = slotOf;
    this.sizes = sizes.values.slice(0, sizes.length);
    this.bitmapLength = Math.ceil(ends.length / 32);
    this.starts = new Int32Array(sizes.length + 1);
    for (const [slot, size] of this.sizes.entries())
      this.starts[slot + 1] = (this.starts[slot] as number) + Math.min(size, this.bitmapLength);
    this.holders = new Int32Array(this.starts[sizes.length] as number);

    const next = this.starts.slice();
    for (let note = 0, at = 0; note < ends.length; note++) {
      for (; at < (ends.values[note] as number); at++) {
        const slot = slots.values[at] as number;
        if (this.isListed(slot)) this.holders[(next[slot] as number)++] = note;
        else (this.holders[(next[slot] as number) + (note >>> 5)] as number) |= 1 << note;
      }
    }
  }

  /** The number of notes that hold the rarest of the terms. */
  frequency(terms: readonly number[]): number {
    return terms.reduce((least, term) => Math.min(least, this.sizeOf(this.slotOf.get(term))), this.noteCount);
  }

  /** The indexes of the notes that hold all the terms. It takes time in proportion to their `frequency`. */
  findHolders(terms: readonly number[]): number[] {
    const slots = terms.map((term) => this.slotOf.get(term));
    if (!slots.every((slot) => slot !== undefined)) return [];
    const [rarest, ...others] = slots.sort((a, b) => this.sizeOf(a) - this.sizeOf(b));
    if (rarest === undefined) return [];
    let notes: ArrayLike<number> = this.isListed(rarest) ? this.holdersAt(rarest) : listBits(this.holdersAt(rarest));
    for (const slot of others) notes = this.keepHolders(notes, slot);
    return Array.from(notes);
  }

  private keepHolders(notes: ArrayLike<number>, slot: number): number[] {
    const [holders, isListed] = [this.holdersAt(slot), this.isListed(slot)];
    const kept: number[] = [];
    for (let at = 0; at < notes.length; at++) {
      const note = notes[at] as number;
      if (isListed ? holders[countBelow(holders, note)] === note : (holders[note >>> 5] as number) & (1 << note))
        kept.push(note);
    }
    return kept;
  }

  private holdersAt(slot: number): Int32Array {
    return this.holders.subarray(this.starts[slot], this.starts[slot + 1]);
  }

  private isListed(slot: number): boolean {
    return this.sizeOf(slot) <= this.bitmapLength;
  }

  private sizeOf(slot: number | undefined): number {
    return slot === undefined ? 0 : (this.sizes[slot] as number);
  }
}

function listBits(bitmap: Int32Array): number[] {
  const places: number[] = [];
  for (let word = 0; word < bitmap.length; word++) {
    for (let bits = bitmap[word] as number; bits !== 0; bits &= bits - 1)
      places.push(word * 32 + 31 - Math.clz32(bits & -bits));
  }
  return places;
}
