import { codeAt, indentationEnd, isWhiteSpace, lineEnd, STAR } from "./characters.ts";

/** Whether the comment in this range is a `/** … *\/` one. */
export function isDocComment(text: string, start: number, end: number): boolean {
  return end - start > "/**/".length && text.charCodeAt(start + 1) === STAR && text.charCodeAt(start + 2) === STAR;
}

/** The documentation in a Javadoc or JSDoc comment. */
export function docCommentText(comment: string): string | null {
  let start = 1;
  let end = comment.length - 1;
  while (start < end && comment.charCodeAt(start) === STAR) start++;
  while (start < end && comment.charCodeAt(end - 1) === STAR) end--;
  return trimmedOrNull(dedent(comment.slice(start, end), starMarginEnd));
}

/** Cuts from each line but the first its margin, if it has one, and then the indentation that they all share. */
export function dedent(text: string, marginEnd?: (text: string, lineStart: number) => number): string {
  const firstEnd = lineEnd(text, 0);
  const bounds: number[] = [];
  let shared = text.length;
  for (let end = firstEnd; end < text.length; ) {
    const start = marginEnd ? marginEnd(text, end + 1) : end + 1;
    const indented = indentationEnd(text, start);
    end = lineEnd(text, indented);
    if (indented - start < shared && !isBlank(text, indented, end)) shared = indented - start;
    bounds.push(start, end);
  }
  let result = text.slice(0, firstEnd);
  for (let index = 0; index < bounds.length; index += 2) {
    result += `\n${text.slice((bounds[index] as number) + shared, bounds[index + 1])}`;
  }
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

function starMarginEnd(text: string, lineStart: number): number {
  const indented = indentationEnd(text, lineStart);
  let end = indented;
  while (codeAt(text, end) === STAR) end++;
  return end > indented ? end : lineStart;
}

function isBlank(text: string, start: number, end: number): boolean {
  let offset = start;
  while (offset < end && isWhiteSpace(text.charCodeAt(offset))) offset++;
  return offset === end;
}
