import { IntList } from "../../io/int-list.ts";
import type { Stretch } from "./hidden-spans.ts";

/** V8 makes a typed array of up to so many numbers as quickly as an object. */
const FIRST_ROOM = 16;

/** A note may have millions of paragraphs. As bare offsets they take a sixth of the memory that objects would. */
export class StretchList implements Iterable<Stretch> {
  private readonly offsets = new IntList(FIRST_ROOM);

  get length(): number {
    return this.offsets.length / 2;
  }

  push({ start, end }: Stretch): void {
    this.offsets.push(start);
    this.offsets.push(end);
  }

  at(index: number): Stretch {
    const { values } = this.offsets;
    return { start: values[2 * index] as number, end: values[2 * index + 1] as number };
  }

  filter(isWanted: (stretch: Stretch) => boolean): Stretch[] {
    const wanted: Stretch[] = [];
    for (const stretch of this) if (isWanted(stretch)) wanted.push(stretch);
    return wanted;
  }

  *[Symbol.iterator](): Iterator<Stretch> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }
}
