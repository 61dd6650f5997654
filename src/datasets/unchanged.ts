import { readFileSync, statSync } from "node:fs";
import { sha256 } from "../io/hash.ts";
import { MAX_NOTE_BYTES } from "../io/limits.ts";
import { hashFile } from "../io/read.ts";
import { withEachLineEnd } from "../text/line-ends.ts";

/** Whether a file is as it was written with one of these hashes. Line ends that git has converted are nobody's work. */
export function isUnchanged(file: string, hashes: readonly unknown[]): boolean {
  if (hashes.includes(hashFile(file))) return true;
  if (statSync(file).size > MAX_NOTE_BYTES) return false;
  return withEachLineEnd(readFileSync(file, "latin1")).some((text) =>
    hashes.includes(sha256(Buffer.from(text, "latin1"))),
  );
}
