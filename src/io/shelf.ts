import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { memoizeFew } from "./collections.ts";
import { MAX_LOOSE_VALUES } from "./limits.ts";

const VALUES_PER_BOX = 300;
/** As JSON, a longer list might not fit in a string. */
const MAX_VALUES_IN_LIST = 10_000;
const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } };

/**
 * Keeps many short lists of JSON values until they are needed. Once they are very many it compresses them, to about a
 * fifth of the memory. They then come back quickly in the order that they were put, and slowly in any other.
 */
export class Shelf<T> {
  /** The last one is being filled. Those before `packedCount` are compressed. */
  private readonly boxes: (T[][] | Buffer)[] = [[]];
  private packedCount = 0;
  private valueCount = 0;
  private valuesInLastBox = 0;
  private readonly unpack = memoizeFew(1, (box: Buffer): T[][] => JSON.parse(String(brotliDecompressSync(box))));

  /** Returns what to keep in place of the list. */
  put(list: Iterable<T>): Iterable<T> {
    const values = Array.isArray(list) ? list : [...list];
    if (values.length === 0 || values.length > MAX_VALUES_IN_LIST) return list;
    if (this.valuesInLastBox >= VALUES_PER_BOX) this.startBox();
    this.valueCount += values.length;
    this.valuesInLastBox += values.length;
    const box = this.boxes.length - 1;
    return new Shelved(this, box, (this.boxes[box] as T[][]).push(values) - 1);
  }

  take(box: number, place: number): T[] {
    const lists = this.boxes[box] as T[][] | Buffer;
    return (Array.isArray(lists) ? lists : this.unpack(lists))[place] as T[];
  }

  private startBox(): void {
    const { boxes } = this;
    for (; this.valueCount > MAX_LOOSE_VALUES && this.packedCount < boxes.length; this.packedCount++) {
      // What Brotli returns is a part of a larger buffer.
      boxes[this.packedCount] = Buffer.from(brotliCompressSync(JSON.stringify(boxes[this.packedCount]), QUICKLY));
    }
    boxes.push([]);
    this.valuesInLastBox = 0;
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
