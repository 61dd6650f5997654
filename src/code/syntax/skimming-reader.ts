import { MAX_NESTING } from "../../io/limits.ts";
import {
  asciiTable,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  CLOSE_PAREN,
  FIRST_NON_ASCII,
  LINE_FEED,
  matchEnd,
  OPEN_BRACE,
  OPEN_BRACKET,
  OPEN_PAREN,
  UNCLOSED,
} from "./characters.ts";
import { EntityReader } from "./entity-reader.ts";
import { syntaxError, tooDeep } from "./fault.ts";

/** The characters that may open or close a group, a literal, a comment or a line. */
export const LANDMARKS = asciiTable("()[]{}\"'`/#\\\n");

/**
 * For languages whose literals and comments can be told without parsing. Function bodies and other bracketed code
 * hold no entity, so they are skimmed, not parsed: an error there matters only if it moves the closing bracket.
 */
export abstract class SkimmingReader extends EntityReader {
  /** The end of the literal or comment that starts at `offset`; `offset` itself if none does. Notes gaps. */
  protected abstract opaqueEnd(offset: number): number;

  /** Moves past the group that the current token opens. */
  protected skipGroup(strayDeclaration?: RegExp): void {
    this.end = this.groupEnd(this.start, strayDeclaration);
    this.next();
  }

  /**
   * The end of the group that opens at `start`. The sticky `strayDeclaration` matches a line that can't stand directly
   * in it, and so shows a missing bracket even where a spare one further on makes up for it.
   */
  protected groupEnd(start: number, strayDeclaration?: RegExp): number {
    const { text } = this;
    const openers: number[] = [];
    for (let offset = start; offset < text.length; offset++) {
      const code = text.charCodeAt(offset);
      if (code >= FIRST_NON_ASCII || LANDMARKS[code] === 0) continue;
      if (code === OPEN_PAREN || code === OPEN_BRACKET || code === OPEN_BRACE) {
        if (openers.push(offset) + this.depth > MAX_NESTING) throw tooDeep(offset);
      } else if (code === CLOSE_PAREN || code === CLOSE_BRACKET || code === CLOSE_BRACE) {
        const opener = openers.pop() as number;
        if (closerOf(text.charCodeAt(opener)) !== code) {
          const line = this.source.lineAt(opener);
          throw syntaxError(offset, `"${text[offset]}" doesn't close the "${text[opener]}" of line ${line}`);
        }
        if (openers.length === 0) return offset + 1;
      } else if (code !== LINE_FEED) offset = this.skimPast(offset) - 1;
      else if (strayDeclaration && openers.length === 1 && matchEnd(strayDeclaration, text, offset) > offset) break;
    }
    const opener = openers.at(-1) as number;
    throw syntaxError(opener, `"${text[opener]}" is not closed`);
  }

  /** The offset after the literal, comment or single character at `offset`. */
  protected skimPast(offset: number): number {
    const end = this.opaqueEnd(offset);
    if (end === UNCLOSED) throw syntaxError(offset, "a string or comment is not closed");
    return Math.max(end, offset + 1);
  }
}

function closerOf(opener: number): number {
  if (opener === OPEN_PAREN) return CLOSE_PAREN;
  return opener === OPEN_BRACKET ? CLOSE_BRACKET : CLOSE_BRACE;
}
