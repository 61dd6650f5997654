// Taking a comment out of a source as it was saved, with whichever line ends it has.

import type { Cut } from "../documentation.ts";
import { indentationEnd, matchEnd } from "./characters.ts";
import type { Span } from "./source-text.ts";

const BLANK_REST_OF_LINE = /[ \t]*(?:\r\n?|\n)/y;
const LINE_BREAK = /\r\n?|[\n\u2028\u2029]/;

/** Where the line of `offset` starts, if only indentation lies between the two. */
export function bareLineStart(source: string, offset: number): number | undefined {
  let start = offset;
  while (source[start - 1] === " " || source[start - 1] === "\t") start--;
  return start === 0 || "\r\n\ufeff".includes(source.charAt(start - 1)) ? start : undefined;
}

/** The whole lines of a range that has them to itself. */
export function ownLines(source: string, { start, end }: Span): Span | undefined {
  const lineStart = bareLineStart(source, start);
  const nextLine = matchEnd(BLANK_REST_OF_LINE, source, end);
  return lineStart !== undefined && nextLine > end ? { start: lineStart, end: nextLine } : undefined;
}

/** Takes out a `//` or block comment, and leaves no blank line for it. */
export function cutComment(source: string, comment: Span): Cut {
  const lines = ownLines(source, comment);
  if (lines) return { filler: "", ...lines };
  const { start, end } = comment;
  if (bareLineStart(source, start) !== undefined) return { start, end: indentationEnd(source, end), filler: "" };
  // After code, a comment keeps two tokens apart, and a line break in it may end a statement.
  const lineBreak = LINE_BREAK.exec(source.slice(start, end))?.[0];
  return { start, end, filler: lineBreak ?? (/\s/.test(source.charAt(start - 1)) ? "" : " ") };
}
