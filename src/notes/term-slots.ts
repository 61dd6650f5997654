const FIRST_ROWS = 256;
/** A row is a term, its slot, and how often it was added, which is 0 in a free row. The fourth number is padding. */
const [SLOT, COUNT, ROW] = [1, 2, 4];

/**
 * Counts the hashes of terms, and gives each a slot, from 0 in the order that they first come. With a `Map`, waiting for
 * memory was a tenth of the time that a large vault's keywords took. Here all that is known of a term lies side by side.
 */
export class TermSlots {
  size = 0;
  /** A hash table with linear probing. */
  private rows = new Int32Array(ROW * FIRST_ROWS);

  /** Returns the term's slot. */
  add(term: number): number {
    if (2 * ROW * this.size > this.rows.length) this.grow();
    const { rows } = this;
    const row = this.rowOf(term);
    if ((rows[row + COUNT] as number)++ === 0) {
      rows[row] = term;
      rows[row + SLOT] = this.size++;
    }
    return rows[row + SLOT] as number;
  }

  countOf(term: number): number {
    return this.rows[this.rowOf(term) + COUNT] as number;
  }

  /** For a term that was added. */
  slotOf(term: number): number {
    return this.rows[this.rowOf(term) + SLOT] as number;
  }

  listCounts(): Int32Array {
    const { rows } = this;
    const bySlot = new Int32Array(this.size);
    for (let row = 0; row < rows.length; row += ROW)
      (bySlot[rows[row + SLOT] as number] as number) += rows[row + COUNT] as number;
    return bySlot;
  }

  /** The row that holds the term, or the free one that would. */
  private rowOf(term: number): number {
    const { rows } = this;
    const mask = rows.length - 1;
    let row = Math.imul(term ^ (term >>> 15), ROW) & mask;
    while (rows[row] !== term && rows[row + COUNT] !== 0) row = (row + ROW) & mask;
    return row;
  }

  private grow(): void {
    const old = this.rows;
    this.rows = new Int32Array(2 * old.length);
    for (let row = 0; row < old.length; row += ROW)
      if (old[row + COUNT] !== 0) this.rows.set(old.subarray(row, row + ROW), this.rowOf(old[row] as number));
  }
}
