// Objects, arrays, templates and regular expressions.

import {
  BACKSLASH,
  BACKTICK,
  CLOSE_BRACKET,
  codeAt,
  DOLLAR,
  LINE_FEED,
  OPEN_BRACE,
  OPEN_BRACKET,
  SLASH,
} from "../../syntax/characters.ts";
import { syntaxError } from "../../syntax/fault.ts";
import type { ScriptCursor } from "../cursor.ts";
import { parseAssignment, parseExpression } from "./expressions.ts";
import { atKey, eatAccessorKeyword, parseKey } from "./patterns.ts";
import { atSignature, parseSignature } from "./signatures.ts";
import { parseBlock } from "./statements.ts";

export function parseArray(cursor: ScriptCursor): void {
  cursor.open("[");
  while (!cursor.at("]")) {
    // An element may be left out, as in `[, b]`.
    if (!cursor.at(",")) {
      cursor.eat("...");
      parseAssignment(cursor);
    }
    cursor.endItem("]");
  }
  cursor.close("]");
}

export function parseObject(cursor: ScriptCursor): void {
  cursor.open("{");
  while (!cursor.at("}")) {
    const valueFollows = cursor.eat("...") || parsePropertyOrMethod(cursor);
    if (valueFollows) parseAssignment(cursor);
    cursor.endItem("}");
  }
  cursor.close("}");
}

/** A whole method, or a property up to its value. True if a value follows. */
function parsePropertyOrMethod(cursor: ScriptCursor): boolean {
  const isAsync = cursor.eatKeywordIf("async", (ahead) => atKey(ahead) || ahead.at("*"));
  const mustBeMethod = cursor.eat("*") || isAsync || eatAccessorKeyword(cursor);
  const mayBeShorthand = cursor.atName();
  parseKey(cursor);
  if (mustBeMethod || atSignature(cursor)) {
    parseSignature(cursor);
    parseBlock(cursor);
    return false;
  }
  // `{ a = 1 }` is allowed since the object may be a pattern, on the left of an assignment.
  if (mayBeShorthand) return cursor.eat(":") || cursor.eat("=");
  cursor.expect(":");
  return true;
}

export function parseTemplate(cursor: ScriptCursor): void {
  cursor.enter();
  while (parseTemplateText(cursor)) parseExpression(cursor);
  cursor.leave();
}

/**
 * One stretch of a template's text, from its opening backtick or from the `}` that ends a substitution.
 * True if it ends where another substitution starts, and false if it ends the template.
 */
export function parseTemplateText(cursor: ScriptCursor): boolean {
  const { text } = cursor;
  if (!cursor.at("`")) cursor.expectAt("}");
  for (let offset = cursor.end; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code === BACKSLASH) {
      offset++;
    } else if (code === BACKTICK) {
      cursor.skipTo(offset + 1);
      return false;
    } else if (code === DOLLAR && codeAt(text, offset + 1) === OPEN_BRACE) {
      cursor.skipTo(offset + 2);
      return true;
    }
  }
  throw syntaxError(cursor.start, "a template is not closed");
}

/** The regular expression that the current `/` or `/=` starts. */
export function parseRegularExpression(cursor: ScriptCursor): void {
  const { text } = cursor;
  // In a class such as `[a/b]`, a slash doesn't end it.
  let inClass = false;
  for (let offset = cursor.start + 1; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code === LINE_FEED) break;
    if (code === SLASH && !inClass) {
      const flagsEnd = cursor.lexicon.wordEnd(text, offset + 1);
      cursor.skipTo(flagsEnd);
      return;
    }
    if (code === BACKSLASH && codeAt(text, offset + 1) !== LINE_FEED) offset++;
    else if (code === OPEN_BRACKET) inClass = true;
    else if (code === CLOSE_BRACKET) inClass = false;
  }
  throw syntaxError(cursor.start, "a regular expression is not closed");
}
