// Names, the keys of members, and the patterns that bind names, such as `{ a, b: [c = 1] }`.

import { NAME, NUMBER, STRING } from "../../syntax/lexicon.ts";
import type { Span } from "../../syntax/source-text.ts";
import type { ScriptCursor } from "../cursor.ts";
import { PRIVATE_NAME } from "../tokens.ts";
import { parseAssignment } from "./expressions.ts";
import { parseBracketed } from "./operands.ts";

export function parseName(cursor: ScriptCursor): Span {
  const { start, end } = cursor;
  cursor.expectName();
  return { start, end };
}

/** What follows a dot: any word, or a private name. */
export function parseMemberName(cursor: ScriptCursor): void {
  if (!cursor.eat(PRIVATE_NAME)) cursor.expectWord();
}

export function atKey(cursor: ScriptCursor): boolean {
  return cursor.atWord() || cursor.at(STRING) || cursor.at(NUMBER) || cursor.at("[") || cursor.at(PRIVATE_NAME);
}

/** The name of a member of an object, a class or a type: `a`, `"a"`, `1`, `#a` or `[a]`. */
export function parseKey(cursor: ScriptCursor): Span {
  const { start } = cursor;
  if (!atKey(cursor)) throw cursor.unexpected(NAME);
  if (cursor.at("[")) parseBracketed(cursor, "[", "]");
  else cursor.next();
  return cursor.spanFrom(start);
}

/** Eats the `get` or `set` of an accessor, but not of a member that is named so. */
export function eatAccessorKeyword(cursor: ScriptCursor): boolean {
  return cursor.eatKeywordIf("get", atKey) || cursor.eatKeywordIf("set", atKey);
}

export function atPattern(cursor: ScriptCursor): boolean {
  return cursor.atName() || cursor.at("[") || cursor.at("{");
}

/** A name or a destructuring pattern. Adds the names that it binds to `bound`. */
export function parsePattern(cursor: ScriptCursor, bound?: Span[]): void {
  if (cursor.at("[")) {
    parseArrayPattern(cursor, bound);
  } else if (cursor.at("{")) {
    parseObjectPattern(cursor, bound);
  } else {
    const name = parseName(cursor);
    bound?.push(name);
  }
}

function parseArrayPattern(cursor: ScriptCursor, bound: Span[] | undefined): void {
  cursor.open("[");
  while (!cursor.at("]")) {
    // An element may be left out, as in `[, b]`.
    if (!cursor.at(",")) {
      cursor.eat("...");
      parsePattern(cursor, bound);
      if (cursor.eat("=")) parseAssignment(cursor);
    }
    cursor.endItem("]");
  }
  cursor.close("]");
}

function parseObjectPattern(cursor: ScriptCursor, bound: Span[] | undefined): void {
  cursor.open("{");
  while (!cursor.at("}")) {
    // `...rest` has no key, and `{ a }` is short for `{ a: a }`.
    const hasKey = !cursor.eat("...") && (!cursor.atName() || cursor.peek().token === ":");
    if (hasKey) {
      parseKey(cursor);
      cursor.expect(":");
    }
    parsePattern(cursor, bound);
    if (cursor.eat("=")) parseAssignment(cursor);
    cursor.endItem("}");
  }
  cursor.close("}");
}
