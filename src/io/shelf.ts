import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { lazy, memoizeFew } from "./collections.ts";
import { MAX_LOOSE_VALUES } from "./limits.ts";
import { SpillFile } from "./spill-file.ts";

const VALUES_PER_BOX = 300;
const FASTEST = { params: { [constants.BROTLI_PARAM_QUALITY]: 0 } };

type Stored = () => Buffer;

/**
 * Keeps lists of JSON values until they are needed. Once the values are very many it moves them to disk. They then come
 * back quickly in the order that they were put, and slowly in any other.
 */
export class Shelf<T> {
  /** The last one is being filled. Those before `storedCount` are on disk. */
  private readonly boxes: (T[] | Stored)[] = [];
  private storedCount = 0;
  private valueCount = 0;
  private maxLooseValues: number;
  private readonly file = lazy(() => new SpillFile());
  private readonly load = memoizeFew(1, (read: Stored): T[] => JSON.parse(String(brotliDecompressSync(read()))));

  constructor(maxLooseValues = MAX_LOOSE_VALUES) {
    this.maxLooseValues = maxLooseValues;
  }

  /** Returns what to keep in place of the list. */
  put(list: Iterable<T>): Iterable<T> {
    const start = this.valueCount;
    for (const value of list) {
      if (this.valueCount % VALUES_PER_BOX === 0) this.startBox();
      (this.boxes.at(-1) as T[]).push(value);
      this.valueCount++;
    }
    return this.valueCount === start ? list : new Shelved(this, start, this.valueCount);
  }

  at(index: number): T {
    const box = this.boxes[Math.floor(index / VALUES_PER_BOX)] as T[] | Stored;
    return (Array.isArray(box) ? box : this.load(box))[index % VALUES_PER_BOX] as T;
  }

  private startBox(): void {
    if (this.valueCount > this.maxLooseValues) this.storeBoxes();
    this.boxes.push([]);
  }

  private storeBoxes(): void {
    const { boxes } = this;
    try {
      for (; this.storedCount < boxes.length; this.storedCount++)
        boxes[this.storedCount] = this.file().add(brotliCompressSync(JSON.stringify(boxes[this.storedCount]), FASTEST));
    } catch {
      // A temporary folder that is full or read-only costs memory, and is no reason to fail.
      this.maxLooseValues = Infinity;
    }
  }
}

class Shelved<T> implements Iterable<T> {
  private readonly shelf: Shelf<T>;
  private readonly start: number;
  private readonly end: number;

  constructor(shelf: Shelf<T>, start: number, end: number) {
    this.shelf = shelf;
    this.start = start;
    this.end = end;
  }

  *[Symbol.iterator](): Iterator<T> {
    for (let index = this.start; index < this.end; index++) yield this.shelf.at(index);
  }
}
