// Since Java 23, a run of lines that start with `///` is a doc comment in Markdown. Older code has such lines too, as
// rules and as the headings of sections. So a line of four slashes is none, and nor is a run with a blank line below.

import { indentationEnd, lineEnd, matchEnd } from "../syntax/characters.ts";
import { bareLineStart } from "../syntax/cuts.ts";
import { dedent, readDocComment, trimmedOrNull } from "../syntax/docstring.ts";
import type { Documented } from "../syntax/listing.ts";
import type { SourceText, Span } from "../syntax/source-text.ts";

/** With a star after it, it is a block comment that was commented out. */
const MARKER = /\/\/\/(?![/*])/y;
const MARKER_LENGTH = 3;

/** The last Markdown comment between two tokens, if it comes after `starred`, the last comment of the older form. */
export function lastDocComment(source: SourceText, between: Span, starred: Span | undefined): Span | undefined {
  const { code } = source;
  let last = starred;
  let run: Span | undefined;
  for (const { start, end } of source.gapsIn(starred?.end ?? between.start, between.end)) {
    if (!isMarkerAt(code, start) || bareLineStart(code, start) === undefined) continue;
    const continuesRun = run !== undefined && indentationEnd(code, run.end + 1) === start;
    run = { start: run && continuesRun ? run.start : start, end };
    const below = indentationEnd(code, end + 1);
    if (!isMarkerAt(code, below) && lineEnd(code, below) > below) last = run;
  }
  return last;
}

/** The documentation in a comment of either form. */
export function readJavadoc(source: SourceText, span: Span | undefined): Documented {
  if (!span || !isMarkerAt(source.code, span.start)) return readDocComment(source, span);
  // `dedent` leaves its first line alone, so that is an empty one.
  const lines = dedent(`\n${source.slice(span.start, span.end)}`, (text, lineStart) => {
    return indentationEnd(text, lineStart) + MARKER_LENGTH;
  });
  return { docstring: trimmedOrNull(lines), comments: [span] };
}

function isMarkerAt(code: string, offset: number): boolean {
  return matchEnd(MARKER, code, offset) > offset;
}
