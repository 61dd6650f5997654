import { only } from "../io/collections.ts";
import { excerpt } from "../text/fold.ts";
import { withEachLineEnd } from "../text/line-ends.ts";
import type { Document } from "./corpus.ts";

const ATX_HEADING = /^ {0,3}#{1,6}[ \t][^\r\n]*$/;
/** A longer passage could be too much for a regular expression. */
const MAX_REWRAPPED_LENGTH = 5000;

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

/** Says how a span doesn't fit the text; `undefined` if it does. */
export function findSpanFault({ start, end, text: labelled }: Span, text: string): string | undefined {
  if (start > end) return "ends before it starts";
  if (end > text.length) return `lies past the note's end, ${text.length}`;
  if (labelled === undefined || text.slice(start, end) === labelled) return undefined;
  return `reads "${excerpt(text.slice(start, end), 40)}", not "${excerpt(labelled, 40)}"`;
}

/** Where a span's text is now; `undefined` if that is nowhere, or in several places. */
export function findByText({ text }: Span, document: Document): Range | undefined {
  if (text === undefined) return undefined;
  if (ATX_HEADING.test(text)) return findHeading(text, document);
  const exact = findOccurrences(text, document.text);
  if (exact.length > 0) return only(exact);
  // In code, other white space may mean something else.
  const wrapped = only(findRewrapped(text, document.text));
  return wrapped && overlapsProse(wrapped, document) ? wrapped : undefined;
}

export function overlapsProse({ start, end }: Range, { outline }: Pick<Document, "outline">): boolean {
  return outline.paragraphs().filter((paragraph) => paragraph.start < end && paragraph.end > start).length > 0;
}

/** Only a real heading counts: the same line in a code block is none. */
export function findHeading(source: string, { text, outline }: Document): Range | undefined {
  return outline.headings().find(({ start, end }) => text.slice(start, end) === source);
}

/** Every place that has a passage's words, however a formatter has wrapped its lines. */
export function findRewrapped(passage: string, text: string): Range[] {
  if (passage.length > MAX_REWRAPPED_LENGTH || passage.trim() === "") return [];
  const words = passage.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const found = text.matchAll(new RegExp(words.replace(/\s+/g, String.raw`\s+`), "g"));
  return Array.from(found, ({ index, 0: written }) => ({ start: index, end: index + written.length }));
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
