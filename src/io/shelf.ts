import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { lazy, memoizeFew } from "./collections.ts";
import { MAX_LOOSE_VALUES } from "./limits.ts";
import { SpillFile } from "./spill-file.ts";

const VALUES_PER_BOX = 300;
/** As JSON, a longer list might not fit in a string. */
const MAX_VALUES_IN_LIST = 10_000;
const FASTEST = { params: { [constants.BROTLI_PARAM_QUALITY]: 0 } };

type Stored = () => Buffer;

/**
 * Keeps many short lists of JSON values until they are needed. Once they are very many it moves them to disk. They then
 * come back quickly in the order that they were put, and slowly in any other.
 */
export class Shelf<T> {
  /** The last one is being filled. Those before `storedCount` are on disk. */
  private readonly boxes: (T[][] | Stored)[] = [[]];
  private storedCount = 0;
  private valueCount = 0;
  private valuesInLastBox = 0;
  private maxLooseValues = MAX_LOOSE_VALUES;
  private readonly file = lazy(() => new SpillFile());
  private readonly load = memoizeFew(1, (read: Stored): T[][] => JSON.parse(String(brotliDecompressSync(read()))));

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
    const lists = this.boxes[box] as T[][] | Stored;
    return (Array.isArray(lists) ? lists : this.load(lists))[place] as T[];
  }

  private startBox(): void {
    if (this.valueCount > this.maxLooseValues) this.storeBoxes();
    this.boxes.push([]);
    this.valuesInLastBox = 0;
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
