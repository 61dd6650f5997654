// Going on after a syntax error, so that one bad method doesn't cost the rest of the file. Brackets can't be trusted
// after an error, but people's indentation mostly can: the next declaration starts where a line is indented alike.

import { indentationEnd, lineEnd } from "./characters.ts";
import type { Cursor } from "./cursor.ts";
import { isSyntaxError } from "./fault.ts";
import type { Scope } from "./listing.ts";

/** Each recovery may read the rest of the file again, so their number is bounded. */
const MAX_RECOVERIES = 20;
/** A line that starts with one of these still belongs to the declaration above it. */
const CONTINUATIONS = ")]}{";

/** Parses one declaration of a scope. After a syntax error in it, moves to the line where the next seems to start. */
export function parseOrRecover<LanguageCursor extends Cursor, LanguageScope extends Scope>(
  cursor: LanguageCursor,
  scope: LanguageScope,
  parseDeclaration: (cursor: LanguageCursor, scope: LanguageScope) => void,
): void {
  const { start, depth } = cursor;
  try {
    parseDeclaration(cursor, scope);
  } catch (thrown) {
    if (!isSyntaxError(thrown)) throw thrown;
    const { listing } = scope;
    listing.firstFault ??= thrown;
    listing.recoveries++;
    if (listing.recoveries > MAX_RECOVERIES) throw thrown;
    listing.settledOffset = nextSiblingLine(cursor.text, start, Math.max(start, listing.settledOffset));
    cursor.depth = depth;
    cursor.restartAt(listing.settledOffset);
  }
}

/** The start of the first line after `offset` that is no part of the declaration at `declarationStart`. */
function nextSiblingLine(text: string, declarationStart: number, offset: number): number {
  const ownLine = text.lastIndexOf("\n", declarationStart) + 1;
  const ownIndentation = indentationEnd(text, ownLine) - ownLine;
  for (let line = lineEnd(text, offset) + 1; line < text.length; line = lineEnd(text, line) + 1) {
    const indentation = indentationEnd(text, line) - line;
    const firstCharacter = text.charAt(line + indentation);
    if (firstCharacter === "\n") continue;
    if (indentation < ownIndentation) return line;
    if (indentation === ownIndentation && !CONTINUATIONS.includes(firstCharacter)) return line;
  }
  return text.length;
}
