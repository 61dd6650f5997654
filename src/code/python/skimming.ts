// Skimming whole lines and blocks. It makes no tokens, and checks only brackets, strings and indentation.

import { BACKSLASH, COLON, codeAt, HASH, LINE_FEED, SPACE } from "../syntax/characters.ts";
import { syntaxError } from "../syntax/fault.ts";
import { groupEnd, isClosingBracket, isOpeningBracket, LANDMARKS, landmarkEnd } from "../syntax/skimming.ts";
import { DEFINITION_START, type PythonCursor } from "./cursor.ts";

/** Whether the current token's logical line ends in a colon. */
export function atBlockHeader(cursor: PythonCursor): boolean {
  return followsColon(cursor.text, logicalLineEnd(cursor, cursor.start));
}

/** From a block's first token, moves to the first token after the block. */
export function skipBlock(cursor: PythonCursor): void {
  const { text, indentation } = cursor;
  const blockLevel = indentation.level;
  let lineStart = cursor.start;
  while (indentation.level >= blockLevel) {
    const lineLevel = indentation.level;
    const end = logicalLineEnd(cursor, lineStart);
    lineStart = indentation.startLine(text, end);
    cursor.lastLineEnd = end;
    // A deeper line must follow a colon, and only a colon. Otherwise a method that is indented too far would vanish
    // into the body above it.
    const opensBlock = followsColon(text, end);
    const nextIsDeeper = indentation.level > lineLevel;
    if (opensBlock && !nextIsDeeper) throw syntaxError(lineStart, "expected an indented block");
    if (!opensBlock && nextIsDeeper) throw syntaxError(lineStart, "unexpected indentation");
  }
  cursor.previousEnd = cursor.lastLineEnd;
  cursor.scanTokenAt(lineStart);
}

function followsColon(text: string, offset: number): boolean {
  return codeAt(text, offset - 1) === COLON;
}

/** The end of the last token of the logical line that starts at `start`. White space or a comment may follow it. */
function logicalLineEnd(cursor: PythonCursor, start: number): number {
  const { text } = cursor;
  // Local copies, since V8 would fetch a module's constants again for each character.
  const landmarks = LANDMARKS;
  const space = SPACE;
  let lastTokenEnd = start;
  let offset = start;
  while (offset < text.length) {
    const code = text.charCodeAt(offset);
    if (code >= landmarks.length || landmarks[code] === 0) {
      offset++;
      if (code > space) lastTokenEnd = offset;
    } else if (code === LINE_FEED) {
      break;
    } else if (isOpeningBracket(code)) {
      offset = groupEnd(cursor, offset, DEFINITION_START);
      lastTokenEnd = offset;
    } else if (isClosingBracket(code)) {
      throw syntaxError(offset, `"${text[offset]}" closes nothing`);
    } else {
      offset = landmarkEnd(cursor, offset);
      if (code !== HASH && code !== BACKSLASH) lastTokenEnd = offset;
    }
  }
  return lastTokenEnd;
}
