import { randomUUID } from "node:crypto";
import { appendFileSync, closeSync, openSync, readSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const OWNER_ONLY = 0o600;
/** The disk gets its room back once nothing can read from the file any more. */
const closeWhenUnused = new FinalizationRegistry<number>(closeSync);

/** Room on disk for what would take too much memory. It has no name, so it is gone however the process ends. */
export class SpillFile {
  private readonly descriptor: number;
  private length = 0;

  constructor() {
    const file = join(tmpdir(), `gigamind-${randomUUID()}`);
    this.descriptor = openSync(file, "wx+", OWNER_ONLY);
    closeWhenUnused.register(this, this.descriptor);
    unlinkSync(file);
  }

  /** Returns what reads the bytes again. After a failure nothing more may be added, but the rest can still be read. */
  add(bytes: Buffer): () => Buffer {
    const [start, { length }] = [this.length, bytes];
    appendFileSync(this.descriptor, bytes);
    this.length += length;
    return () => {
      const copy = Buffer.alloc(length);
      readSync(this.descriptor, copy, 0, length, start);
      return copy;
    };
  }
}
