import { memoizeFew, only } from "../io/collections.ts";
import { findQuote } from "../text/find-quote.ts";
import { excerpt } from "../text/fold.ts";
import { withEachLineEnd } from "../text/line-ends.ts";
import type { Document } from "./corpus.ts";

const ATX_HEADING = /^ {0,3}#{1,6}[ \t][^\r\n]*$/;

export const OTHER_LINE_ENDS = "has moved, since the file has other line ends than when it was labelled";

/** Half-open, in UTF-16 code units of the whole file. */
export interface Range {
  start: number;
  end: number;
}

/** A range of a document that a label points at. */
export type Span = {
  note_path: string;
  start: number;
  end: number;
  /** What stood there when it was labelled. */
  text?: string;
  /** Whether a person chose it. */
  marked?: boolean;
};

/** A note's spans are checked one after another. */
const convertLineEnds = memoizeFew(1, withEachLineEnd);

/** Says how a span doesn't fit the text; `undefined` if it does. */
export function findSpanFault({ start, end, text: labelled }: Span, text: string): string | undefined {
  if (start > end) return "ends before it starts";
  if (end <= text.length && (labelled === undefined || text.slice(start, end) === labelled)) return undefined;
  if (convertLineEnds(text).some((other) => other.slice(start, end) === labelled)) return OTHER_LINE_ENDS;
  if (labelled === undefined || end > text.length) return `lies past the note's end, ${text.length}`;
  return `reads "${excerpt(text.slice(start, end), 40)}", not "${excerpt(labelled, 40)}"`;
}

/** Where a span's text is now; `undefined` if that is nowhere, or in several places. */
export function findByText({ text }: Span, document: Document): Range | undefined {
  if (text === undefined) return undefined;
  return ATX_HEADING.test(text) ? findHeading(text, document) : only(findPassage(text, document.text));
}

/** Only a real heading counts: the same line in a code block is none. */
export function findHeading(source: string, { text, outline }: Document): Range | undefined {
  return outline.headings().find(({ start, end }) => text.slice(start, end) === source);
}

/** As `findOccurrences`, but it also finds a passage whose lines a formatter has wrapped anew, if that stands once. */
export function findPassage(passage: string, text: string): Range[] {
  const exact = findOccurrences(passage, text);
  const wrapped = exact.length === 0 && /\S\s+\S/.test(passage) ? findQuote(text, passage) : undefined;
  return wrapped && !findQuote(text.slice(wrapped.end), passage) ? [wrapped] : exact;
}

/** Every occurrence, whichever line ends the document has now. */
export function findOccurrences(needle: string, text: string): Range[] {
  const ranges: Range[] = [];
  for (const spelling of new Set(needle === "" ? [] : [needle, ...withEachLineEnd(needle)])) {
    for (let start = text.indexOf(spelling); start >= 0; start = text.indexOf(spelling, start + 1)) {
      ranges.push({ start, end: start + spelling.length });
    }
  }
  return ranges;
}
