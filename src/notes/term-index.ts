import { IntList } from "../io/int-list.ts";
import { TermSlots } from "./term-slots.ts";

/** A list of notes is searched in strides of so many, and then one by one. */
const STRIDE = 16;

/** The notes' terms as they are read. */
export class TermCollector {
  readonly terms = new TermSlots();
  /** The slots of one note's terms after another's, and where each note's end. */
  readonly slots = new IntList();
  readonly ends = new IntList();

  /** Takes the next note's distinct terms. */
  add(terms: Iterable<number> = []): void {
    for (const term of terms) this.slots.push(this.terms.add(term));
    this.ends.push(this.slots.length);
  }
}

/** Which notes hold which search terms, by the terms' hashes. A collision can only make a query look less unique. */
export class TermIndex {
  readonly noteCount: number;
  private readonly terms: TermSlots;
  /** By slot, how many notes hold its term. */
  private readonly sizes: Int32Array;
  /** A term has a list of its notes' indexes, ascending, or a bit for every note if that is shorter. */
  private readonly bitmapLength: number;
  /** By slot, where its list or its bits start in `holders`. */
  private readonly starts: Int32Array;
  private readonly holders: Int32Array;

  constructor({ terms, slots, ends }: TermCollector) {
    this.noteCount = ends.length;
    this.terms = terms;
    this.sizes = terms.listCounts();
    this.bitmapLength = Math.ceil(ends.length / 32);
    this.starts = new Int32Array(terms.size + 1);
    for (const [slot, size] of this.sizes.entries())
      this.starts[slot + 1] = (this.starts[slot] as number) + Math.min(size, this.bitmapLength);
    this.holders = new Int32Array(this.starts[terms.size] as number);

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
    return terms.reduce((least, term) => Math.min(least, this.terms.countOf(term)), this.noteCount);
  }

  /** The indexes of the notes that hold all the terms. It takes time in proportion to their `frequency`. */
  findHolders(terms: readonly number[]): number[] {
    if (terms.length === 0 || this.frequency(terms) === 0) return [];
    const slots = terms.map((term) => this.terms.slotOf(term)).sort((a, b) => this.sizeOf(a) - this.sizeOf(b));
    const rarest = slots.shift() as number;
    let notes: ArrayLike<number> = this.isListed(rarest) ? this.holdersAt(rarest) : listBits(this.holdersAt(rarest));
    for (const slot of slots) notes = (this.isListed(slot) ? keepListed : keepMarked)(notes, this.holdersAt(slot));
    return Array.from(notes);
  }

  private holdersAt(slot: number): Int32Array {
    return this.holders.subarray(this.starts[slot], this.starts[slot + 1]);
  }

  private isListed(slot: number): boolean {
    return this.sizeOf(slot) <= this.bitmapLength;
  }

  private sizeOf(slot: number): number {
    return this.sizes[slot] as number;
  }
}

/** Both are ascending. */
function keepListed(notes: ArrayLike<number>, list: Int32Array): number[] {
  const kept: number[] = [];
  const last = list.length - 1;
  for (let at = 0, place = 0; at < notes.length; at++) {
    const note = notes[at] as number;
    while (place + STRIDE <= last && (list[place + STRIDE] as number) <= note) place += STRIDE;
    while (place < last && (list[place] as number) < note) place++;
    if (list[place] === note) kept.push(note);
  }
  return kept;
}

function keepMarked(notes: ArrayLike<number>, bitmap: Int32Array): number[] {
  const kept: number[] = [];
  for (let at = 0; at < notes.length; at++) {
    const note = notes[at] as number;
    if ((bitmap[note >>> 5] as number) & (1 << note)) kept.push(note);
  }
  return kept;
}

function listBits(bitmap: Int32Array): number[] {
  const places: number[] = [];
  for (let word = 0; word < bitmap.length; word++) {
    for (let bits = bitmap[word] as number; bits !== 0; bits &= bits - 1)
      places.push(word * 32 + 31 - Math.clz32(bits & -bits));
  }
  return places;
}
