import { codeAt, indentationEnd, isWhiteSpace, lineEnd, STAR } from "./characters.ts";
import { type Documented, UNDOCUMENTED } from "./listing.ts";
import type { SourceText, Span } from "./source-text.ts";

/** Whether the comment in this range is a Javadoc or JSDoc one, which opens with two stars. */
export function isDocComment(text: string, start: number, end: number): boolean {
  return end - start > "/**/".length && text.charCodeAt(start + 1) === STAR && text.charCodeAt(start + 2) === STAR;
}

/** The documentation in a Javadoc or JSDoc comment, if there is such a comment. */
export function readDocComment(source: SourceText, span: Span | undefined): Documented {
  if (!span) return UNDOCUMENTED;
  const comment = source.slice(span.start, span.end);
  // Leave out the slash at each end, and all the stars beside it.
  let start = 1;
  let end = comment.length - 1;
  while (start < end && comment.charCodeAt(start) === STAR) start++;
  while (start < end && comment.charCodeAt(end - 1) === STAR) end--;
  return { docstring: trimmedOrNull(dedent(comment.slice(start, end), starMarginEnd)), comments: [span] };
}

/**
 * Cuts from each line its margin, if it has one, and then the indentation that all lines with text share.
 * The first line is left alone: it follows the opening quotes or stars, so it has no indentation to compare.
 */
export function dedent(text: string, marginEnd?: (text: string, lineStart: number) => number): string {
  const firstLineEnd = lineEnd(text, 0);
  const laterLines: Span[] = [];
  let sharedIndentation = text.length;
  let end = firstLineEnd;
  while (end < text.length) {
    const start = marginEnd ? marginEnd(text, end + 1) : end + 1;
    const textStart = indentationEnd(text, start);
    end = lineEnd(text, textStart);
    const indentation = textStart - start;
    if (indentation < sharedIndentation && !isBlank(text, textStart, end)) sharedIndentation = indentation;
    laterLines.push({ start, end });
  }
  let result = text.slice(0, firstLineEnd);
  for (const line of laterLines) result += `\n${text.slice(line.start + sharedIndentation, line.end)}`;
  return result;
}

/** Unlike `String.prototype.trim`, this leaves Unicode spaces alone. */
export function trimmedOrNull(text: string): string | null {
  let start = 0;
  let end = text.length;
  while (start < end && isWhiteSpace(text.charCodeAt(start))) start++;
  while (start < end && isWhiteSpace(text.charCodeAt(end - 1))) end--;
  return start < end ? text.slice(start, end) : null;
}

/** A margin is indentation and then stars. A line without stars has none, so its indentation still counts. */
function starMarginEnd(text: string, lineStart: number): number {
  const starsStart = indentationEnd(text, lineStart);
  let end = starsStart;
  while (codeAt(text, end) === STAR) end++;
  return end > starsStart ? end : lineStart;
}

function isBlank(text: string, start: number, end: number): boolean {
  let offset = start;
  while (offset < end && isWhiteSpace(text.charCodeAt(offset))) offset++;
  return offset === end;
}
