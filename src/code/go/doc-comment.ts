import { trimmedOrNull } from "../syntax/docstring.ts";
import { type Documented, UNDOCUMENTED } from "../syntax/listing.ts";
import type { SourceText, Span } from "../syntax/source-text.ts";

/** A comment for the compiler or another tool, such as `//go:noinline`. It is no documentation. */
const DIRECTIVE = /^\/\/(?:line |extern |export |[a-z0-9]+:[a-z0-9])/;

/**
 * The documentation of the token at `start`, from the comments between it and the token that ends at `previousEnd`.
 * It is the last group of comments with no blank line in it, if that group ends on the line just above the token.
 */
export function documentationBetween(source: SourceText, previousEnd: number, start: number): Documented {
  const comments = source.gapsIn(previousEnd, start);
  if (comments.length === 0) return UNDOCUMENTED;
  const textOf = (comment: Span): string => source.slice(comment.start, comment.end);
  let group: Span[] = [];
  // A comment on the same line as the code before it is about that code.
  let trailsCode = previousEnd > 0;
  let lastLine = source.lineAt(previousEnd);
  for (const comment of comments) {
    const line = source.lineAt(comment.start);
    if (line !== lastLine) trailsCode = false;
    if (line > lastLine + 1) group = [];
    if (!trailsCode && !DIRECTIVE.test(textOf(comment))) group.push(comment);
    lastLine = source.lineAt(comment.end);
  }
  if (lastLine + 1 !== source.lineAt(start)) return UNDOCUMENTED;
  return { docstring: groupText(group.map(textOf)), comments: group };
}

/** As `CommentGroup.Text` of `go/ast` reads them: without markers, or two blank lines in a row. */
function groupText(comments: string[]): string | null {
  const lines: string[] = [];
  const addLine = (line: string): void => {
    let end = line.length;
    while (end > 0 && (line[end - 1] === " " || line[end - 1] === "\t")) end--;
    const isSecondBlank = end === 0 && lines.at(-1) === "";
    if (!isSecondBlank) lines.push(line.slice(0, end));
  };
  for (const comment of comments) {
    if (comment[1] === "*") {
      for (const line of comment.slice("/*".length, -"*/".length).split("\n")) addLine(line);
    } else if (comment[2] === " ") {
      addLine(comment.slice("// ".length));
    } else {
      addLine(comment.slice("//".length));
    }
  }
  return trimmedOrNull(lines.join("\n"));
}
