// Skimming finds where a bracketed group ends, without making tokens of what is in it.
//
// Most of a file is function bodies and argument lists, which hold no entity. In Python, Java and Go, a string or a
// comment can be told by its first characters alone, so it is enough to jump over those and pair the brackets. An
// error in a skimmed group goes unseen unless it moves the closing bracket, and only then could it change an entity.

import { MAX_NESTING } from "../../io/limits.ts";
import {
  asciiTable,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  CLOSE_PAREN,
  LINE_FEED,
  matchEnd,
  OPEN_BRACE,
  OPEN_BRACKET,
  OPEN_PAREN,
  UNCLOSED,
} from "./characters.ts";
import type { Cursor } from "./cursor.ts";
import { syntaxError, tooDeep } from "./fault.ts";

/** The characters that may open or close a group, a literal, a comment or a line. Skimming passes over all others. */
export const LANDMARKS = asciiTable("()[]{}\"'`/#\\\n");

export interface SkimmingCursor extends Cursor {
  /**
   * The end of what is opaque at `offset`: a literal or a comment, in which brackets don't count. Gives `offset` itself
   * if neither starts there, and `UNCLOSED` if it never ends. Notes a comment as a gap.
   */
  opaqueEnd(offset: number): number;
}

/**
 * The end of the group whose opening bracket is at `start`.
 *
 * A lost closing bracket goes unseen if a spare one further on makes up for it, and the declarations between them
 * would vanish without a warning. So the sticky `strayDeclaration` may be given, to match a line feed and a line that
 * can't stand directly in the group. Such a line shows that the group was not closed.
 */
export function groupEnd(cursor: SkimmingCursor, start: number, strayDeclaration?: RegExp): number {
  const { text } = cursor;
  // Most of a file passes through this loop, and V8 would fetch a module's constant again for each character.
  const landmarks = LANDMARKS;
  /** The offsets of the brackets that are still open. */
  const openers: number[] = [];
  for (let offset = start; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code >= landmarks.length || landmarks[code] === 0) continue;
    if (isOpeningBracket(code)) {
      openers.push(offset);
      if (cursor.depth + openers.length > MAX_NESTING) throw tooDeep(offset);
    } else if (isClosingBracket(code)) {
      const opener = openers.pop() as number;
      if (closerOf(text.charCodeAt(opener)) !== code) {
        const line = cursor.source.lineAt(opener);
        throw syntaxError(offset, `"${text[offset]}" doesn't close the "${text[opener]}" of line ${line}`);
      }
      if (openers.length === 0) return offset + 1;
    } else if (code === LINE_FEED) {
      if (strayDeclaration && openers.length === 1 && matchEnd(strayDeclaration, text, offset) > offset) break;
    } else {
      // One less, since the loop adds one.
      offset = landmarkEnd(cursor, offset) - 1;
    }
  }
  const opener = openers.at(-1) as number;
  throw syntaxError(opener, `"${text[opener]}" is not closed`);
}

/** The end of the literal or comment at `offset`, or of the one character if it starts neither, as in `a / b`. */
export function landmarkEnd(cursor: SkimmingCursor, offset: number): number {
  const end = cursor.opaqueEnd(offset);
  if (end === UNCLOSED) throw syntaxError(offset, "a string or comment is not closed");
  return Math.max(end, offset + 1);
}

export function isOpeningBracket(code: number): boolean {
  return code === OPEN_PAREN || code === OPEN_BRACKET || code === OPEN_BRACE;
}

export function isClosingBracket(code: number): boolean {
  return code === CLOSE_PAREN || code === CLOSE_BRACKET || code === CLOSE_BRACE;
}

function closerOf(opener: number): number {
  if (opener === OPEN_PAREN) return CLOSE_PAREN;
  return opener === OPEN_BRACKET ? CLOSE_BRACKET : CLOSE_BRACE;
}
