import { fnv } from "../io/hash.ts";

const SAMPLE_SIZE = 8;

/** Hashes of a body's longest lines: enough to know the note again after it was both renamed and edited. */
export function sampleLineHashes(text: string, bodyStart: number): number[] {
  const longest: { start: number; end: number }[] = [];
  let shortest = 0;
  forEachLine(text, bodyStart, (start, end) => {
    if (end - start <= shortest) return;
    let place = longest.length;
    for (let above = longest[place - 1]; above && above.end - above.start < end - start; above = longest[place - 1])
      place--;
    longest.splice(place, 0, { start, end });
    if (longest.length > SAMPLE_SIZE) longest.pop();
    const last = longest[SAMPLE_SIZE - 1];
    if (last) shortest = last.end - last.start;
  });
  return [...new Set(longest.map(({ start, end }) => hashLine(text, start, end)))];
}

/** The length of each line, by its hash. */
export function allLineHashes(text: string): Map<number, number> {
  const lengths = new Map<number, number>();
  forEachLine(text, text.charCodeAt(0) === 0xfeff ? 1 : 0, (start, end) =>
    lengths.set(hashLine(text, start, end), end - start),
  );
  return lengths;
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
