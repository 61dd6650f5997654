import { fnv } from "../io/hash.ts";

const SAMPLE_SIZE = 8;
// The longest lines so far, longest first, with a spare place for the one that drops out.
const starts = new Int32Array(SAMPLE_SIZE + 1);
const lengths = new Int32Array(SAMPLE_SIZE + 1);

/** Hashes of a body's longest lines: enough to know the note again after it was both renamed and edited. */
export function sampleLineHashes(text: string, bodyStart: number): number[] {
  let count = 0;
  forEachLine(text, bodyStart, (start, end) => {
    let place = count < SAMPLE_SIZE ? count++ : SAMPLE_SIZE;
    for (; place > 0 && (lengths[place - 1] as number) < end - start; place--) {
      starts[place] = starts[place - 1] as number;
      lengths[place] = lengths[place - 1] as number;
    }
    starts[place] = start;
    lengths[place] = end - start;
  });
  const hashes: number[] = [];
  for (let place = 0; place < count; place++) {
    const hash = hashLine(text, starts[place] as number, (starts[place] as number) + (lengths[place] as number));
    if (!hashes.includes(hash)) hashes.push(hash);
  }
  // Without the room to spare that pushing leaves, since every note keeps them.
  return hashes.slice();
}

/** The length of each line, by its hash. */
export function allLineHashes(text: string): Map<number, number> {
  const byHash = new Map<number, number>();
  forEachLine(text, text.charCodeAt(0) === 0xfeff ? 1 : 0, (start, end) =>
    byHash.set(hashLine(text, start, end), end - start),
  );
  return byHash;
}

function hashLine(text: string, start: number, end: number): number {
  return fnv(text, start, end) >>> 0;
}

/** Visits the lines that aren't blank, without the white space at their ends. */
function forEachLine(text: string, from: number, visit: (start: number, end: number) => void): void {
  for (let start = from; start < text.length; ) {
    const newline = text.indexOf("\n", start);
    const next = newline < 0 ? text.length : newline;
    let end = next;
    while (start < end && text.charCodeAt(start) <= 32) start++;
    while (end > start && text.charCodeAt(end - 1) <= 32) end--;
    if (end > start) visit(start, end);
    start = next + 1;
  }
}
