import { trimmedOrNull } from "../syntax/docstring.ts";
import type { SourceText } from "../syntax/source-text.ts";

const DIRECTIVE = /^\/\/(?:line |extern |export |[a-z0-9]+:[a-z0-9])/;

/** The documentation of the token at `start`, from the comments between it and the token that ends at `previousEnd`. */
export function docstringBetween(source: SourceText, previousEnd: number, start: number): string | null {
  const comments = source.gapsIn(previousEnd, start);
  if (comments.length === 0) return null;
  let group: string[] = [];
  let followsCode = previousEnd > 0;
  let lastLine = source.lineAt(previousEnd);
  for (const comment of comments) {
    const line = source.lineAt(comment.start);
    followsCode &&= line === lastLine;
    if (line > lastLine + 1) group = [];
    if (!followsCode) group.push(source.slice(comment.start, comment.end));
    lastLine = source.lineAt(comment.end);
  }
  return lastLine + 1 === source.lineAt(start) ? groupText(group) : null;
}

/** As `CommentGroup.Text` of `go/ast` reads them. */
function groupText(comments: string[]): string | null {
  const lines: string[] = [];
  const add = (line: string): void => {
    let end = line.length;
    while (end > 0 && (line[end - 1] === " " || line[end - 1] === "\t")) end--;
    if (end > 0 || lines.at(-1) !== "") lines.push(line.slice(0, end));
  };
  for (const comment of comments) {
    if (comment[1] === "*") for (const line of comment.slice(2, -2).split("\n")) add(line);
    else if (comment[2] === " ") add(comment.slice(3));
    else if (!DIRECTIVE.test(comment)) add(comment.slice(2));
  }
  return trimmedOrNull(lines.join("\n"));
}
