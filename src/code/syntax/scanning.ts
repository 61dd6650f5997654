// The parts of which each language builds its scanner. A scanner never throws at what it can't read: it makes an
// `INVALID` token, because the parser may only be looking ahead, into text that turns out to be no code.

import { codeAt, DOT, isDigit, isWhiteSpace, LINE_FEED, SLASH, slashCommentEnd, UNCLOSED } from "./characters.ts";
import type { Cursor } from "./cursor.ts";
import { isDocComment } from "./docstring.ts";
import { END, INVALID, NAME, NUMBER, STRING } from "./lexicon.ts";
import type { SkimmingCursor } from "./skimming.ts";
import type { SourceText } from "./source-text.ts";

/** Gives the end of the white space at `start`. A line feed in it sets the cursor's `startsLine`. */
export function scanWhiteSpace(cursor: Cursor, start: number): number {
  const { text } = cursor;
  for (let offset = start; ; offset++) {
    const code = codeAt(text, offset);
    if (!isWhiteSpace(code)) return offset;
    if (code === LINE_FEED) cursor.startsLine = true;
  }
}

/** Scans the word, number or punctuator at `start`, or the end of the file: what all languages scan alike. */
export function scanPlainToken(cursor: Cursor, start: number): void {
  const { text, lexicon } = cursor;
  const code = codeAt(text, start);
  if (code < 0) {
    cursor.setToken(END, text.length, text.length);
  } else if (isDigit(code) || (code === DOT && isDigit(codeAt(text, start + 1)))) {
    cursor.setToken(NUMBER, start, lexicon.numberEnd(text, start));
  } else {
    const punctuator = lexicon.punctuatorAt(text, start);
    if (punctuator === undefined) scanWord(cursor, start);
    else cursor.setToken(punctuator, start, start + punctuator.length);
  }
}

function scanWord(cursor: Cursor, start: number): void {
  const { text, lexicon } = cursor;
  const end = lexicon.wordEnd(text, start);
  if (end === start) {
    cursor.setToken(INVALID, start, start + 1);
    return;
  }
  const keyword = lexicon.keywordAt(text, start, end);
  cursor.setToken(keyword?.word ?? NAME, start, end, keyword?.reserved ? "reserved" : "name");
}

/** Makes a string the current token, or only its first character if its `end` is `UNCLOSED`. */
export function setStringToken(cursor: Cursor, start: number, end: number): void {
  if (end === UNCLOSED) cursor.setToken(INVALID, start, start + 1);
  else cursor.setToken(STRING, start, end);
}

/** The whole scanner of a language such as Java or Go, with `//` and block comments and no prefixes on literals. */
export function scanCStyleToken(cursor: SkimmingCursor, from: number): void {
  const { text } = cursor;
  cursor.startsLine = false;
  cursor.docComment = undefined;
  let start = scanWhiteSpace(cursor, from);
  let end = cursor.opaqueEnd(start);
  // The only opaque thing that starts with a slash is a comment.
  while (end > start && codeAt(text, start) === SLASH) {
    if (isDocComment(text, start, end)) cursor.docComment = { start, end };
    cursor.startsLine ||= text.slice(start, end).includes("\n");
    start = scanWhiteSpace(cursor, end);
    end = cursor.opaqueEnd(start);
  }
  if (end === start) scanPlainToken(cursor, start);
  else setStringToken(cursor, start, end);
}

/** Gives the end of the `//` or block comment at `start`, and notes it as a gap; `start` itself if there is none. */
export function scanSlashComment(source: SourceText, start: number): number {
  const end = slashCommentEnd(source.code, start);
  if (end > start) source.addGap(start, end);
  return end;
}
