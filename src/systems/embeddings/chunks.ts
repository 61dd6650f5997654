import { type Documents, type SearchDocument, textOf } from "../../corpus/corpus.ts";
import type { Range } from "../../corpus/spans.ts";
import { sliceWhole } from "../../text/fold.ts";

/** Where a chunk may end, best first: after a paragraph, a sentence, a line, a word. */
const BREAKS = [/\n\s*\n/g, /[.?!]["'”’)]*\s|[。？！]/g, /\n/g, /\s/g];
/** Text without a space for longer than this is in a script that has none, and an overlap may start anywhere in it. */
const LONGEST_WORD = 30;

export interface Chunk {
  note: string;
  /** In the whole file. A note without text has none. */
  range?: Range;
  /** What is embedded. */
  text: string;
}

interface Chunking {
  /** The most UTF-16 code units in a chunk. */
  size: number;
  /** The most that a chunk repeats of the one before it. */
  overlap: number;
}

/** Each chunk starts with the title, which says what it is about. A note without text is still found by that. */
export function chunkDocument({ path, title, body }: SearchDocument, corpus: Documents, chunking: Chunking): Chunk[] {
  const ranges = splitChunks(body, chunking);
  if (ranges.length === 0) return [{ note: path, text: title.trim() || path }];
  // The body is the end of the file, after any front matter.
  const bodyStart = (textOf(corpus, path) ?? body).length - body.length;
  return ranges.map(({ start, end }) => ({
    note: path,
    range: { start: bodyStart + start, end: bodyStart + end },
    text: `${title}\n\n${body.slice(start, end)}`,
  }));
}

/** Ranges that together hold all of the text but white space. None starts or ends with white space, or inside a character. */
export function splitChunks(text: string, { size, overlap }: Chunking): Range[] {
  const chunks: Range[] = [];
  const textEnd = text.trimEnd().length;
  let start = skipSpace(text, 0);
  while (start < textEnd) {
    const window = sliceWhole(text, start, Math.min(start + size, textEnd));
    const isLast = start + window.length === textEnd;
    // A chunk reaches well past what it repeats, or the next one would hardly move on.
    const length = isLast ? window.length : findBreak(window, (size + overlap) / 2);
    chunks.push({ start, end: start + window.slice(0, length).trimEnd().length });
    if (isLast) break;
    start = skipSpace(text, start + findOverlap(window.slice(0, length), overlap));
  }
  return chunks;
}

function findBreak(window: string, shortest: number): number {
  for (const pattern of BREAKS) {
    const last = [...window.matchAll(pattern)].at(-1);
    const end = last ? last.index + last[0].length : 0;
    if (end >= shortest) return end;
  }
  return window.length;
}

/** Where in a chunk the next one starts: at the first whole word of its last `overlap` units, if words are spaced. */
function findOverlap(chunk: string, overlap: number): number {
  const tail = sliceWhole(chunk, Math.max(1, chunk.length - overlap), chunk.length);
  const tailStart = chunk.length - tail.length;
  const space = chunk.slice(tailStart - 1, tailStart + LONGEST_WORD).search(/\s/);
  return tailStart + Math.max(0, space);
}

function skipSpace(text: string, from: number): number {
  let at = from;
  while (/\s/.test(text.charAt(at))) at++;
  return at;
}
