import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { memoizeFew } from "./collections.ts";

const VALUES_PER_BOX = 300;
const FASTEST = { params: { [constants.BROTLI_PARAM_QUALITY]: 0 } };

/**
 * Keeps many short lists of JSON values until they are needed, in about a fifth of the memory. They come back quickly in
 * the order that they were put, and slowly in any other.
 */
export class Shelf<T> {
  private readonly packedBoxes: Buffer[] = [];
  private openBox: T[][] = [];
  private openCount = 0;
  private readonly unpack = memoizeFew(1, (box: Buffer): T[][] => JSON.parse(String(brotliDecompressSync(box))));

  /** Returns what to keep in place of the list. */
  put(list: Iterable<T>): Iterable<T> {
    if (this.openCount >= VALUES_PER_BOX) this.packBox();
    const values = [...list];
    this.openCount += values.length;
    return values.length === 0 ? list : new Shelved(this, this.packedBoxes.length, this.openBox.push(values) - 1);
  }

  take(box: number, place: number): T[] {
    const packed = this.packedBoxes[box];
    return (packed ? this.unpack(packed) : this.openBox)[place] as T[];
  }

  private packBox(): void {
    // What Brotli returns is a part of a larger buffer.
    this.packedBoxes.push(Buffer.from(brotliCompressSync(JSON.stringify(this.openBox), FASTEST)));
    this.openBox = [];
    this.openCount = 0;
  }
}

class Shelved<T> implements Iterable<T> {
  private readonly shelf: Shelf<T>;
  private readonly box: number;
  private readonly place: number;

  constructor(shelf: Shelf<T>, box: number, place: number) {
    this.shelf = shelf;
    this.box = box;
    this.place = place;
  }

  [Symbol.iterator](): Iterator<T> {
    return this.shelf.take(this.box, this.place).values();
  }
}
