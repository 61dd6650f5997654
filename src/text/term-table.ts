import { fnv } from "../io/hash.ts";
import { IntList } from "../io/int-list.ts";

const FIRST_SLOTS = 1024;

/**
 * Numbers the distinct terms from 0. It reads a term where it stands in its text: with a `Map`, cutting out and
 * hashing a string for every word was most of the time that indexing took.
 */
export class TermTable {
  size = 0;
  /** A hash table with linear probing. A slot is a term's hash and where its record starts, or 0 if it is free. */
  private slots = new Int32Array(2 * FIRST_SLOTS);
  /** For each term: its number, its length, and its code units. */
  private readonly records = new IntList();

  constructor() {
    // So that no record starts at 0.
    this.records.push(0);
  }

  /** The term's number, which is new if it has none yet. */
  add(text: string, start: number, end: number): number {
    const hash = hashOf(text, start, end);
    const slot = this.slotOf(hash, text, start, end);
    const record = this.slots[slot + 1] as number;
    if (record !== 0) return this.records.values[record] as number;
    this.slots[slot] = hash;
    this.slots[slot + 1] = this.records.length;
    this.records.push(this.size++);
    this.records.push(end - start);
    for (let at = start; at < end; at++) this.records.push(text.charCodeAt(at));
    if (4 * this.size > this.slots.length) this.grow();
    return this.size - 1;
  }

  find(term: string): number | undefined {
    const record = this.slots[this.slotOf(hashOf(term, 0, term.length), term, 0, term.length) + 1] as number;
    return record === 0 ? undefined : this.records.values[record];
  }

  /** The slot that holds the term, or the free one that would. */
  private slotOf(hash: number, text: string, start: number, end: number): number {
    const { slots } = this;
    const { values } = this.records;
    const mask = slots.length - 1;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const record = slots[slot + 1] as number;
      if (record === 0) return slot;
      if (slots[slot] !== hash || values[record + 1] !== end - start) continue;
      let at = start;
      while (at < end && values[record + 2 + at - start] === text.charCodeAt(at)) at++;
      if (at === end) return slot;
    }
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = ((old[from] as number) << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from] as number;
      slots[slot + 1] = old[from + 1] as number;
    }
    this.slots = slots;
  }
}

function hashOf(text: string, start: number, end: number): number {
  const hash = fnv(text, start, end);
  // The slot comes from the low bits, and FNV mixes only upwards.
  return hash ^ (hash >>> 15);
}
