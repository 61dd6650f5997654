// What stands in the braces of an interface, a type literal or a mapped type.

import type { Scope } from "../../syntax/listing.ts";
import type { ScriptCursor } from "../cursor.ts";
import { addDeclaration } from "../entities.ts";
import { atKey, eatAccessorKeyword, parseKey } from "./patterns.ts";
import { atSignature, parseOptionalAnnotation, parseSignature } from "./signatures.ts";
import { parseType } from "./types.ts";

/** Only an interface has a `scope`, in which its methods are listed. */
export function parseTypeMembers(cursor: ScriptCursor, scope: Scope | undefined): void {
  cursor.open("{");
  while (!cursor.at("}")) {
    // `(a): B` and `new (a): B` have no name, and so are no entities.
    cursor.eatKeywordIf("new", atSignature);
    if (atSignature(cursor)) parseSignature(cursor);
    else parseKeyedMember(cursor, scope);
    if (!cursor.eat(",")) cursor.endStatement();
  }
  cursor.close("}");
}

/** A property, a method, an accessor or an index signature. */
function parseKeyedMember(cursor: ScriptCursor, scope: Scope | undefined): void {
  const { start, docComment } = cursor;
  parseOptionalReadonly(cursor);
  if (atIndexSignature(cursor)) {
    parseIndexSignature(cursor);
    return;
  }
  const isAccessor = eatAccessorKeyword(cursor);
  const name = parseKey(cursor);
  cursor.eat("?");
  if (!isAccessor && !atSignature(cursor)) {
    parseOptionalAnnotation(cursor);
    return;
  }
  const method = parseSignature(cursor);
  addDeclaration(cursor, { scope, start, docComment, decorators: [] }, name, "method", method);
}

/** A mapped type may also add or remove it, with `+readonly` or `-readonly`. */
function parseOptionalReadonly(cursor: ScriptCursor): void {
  if (cursor.eat("+") || cursor.eat("-")) cursor.expect("readonly");
  else cursor.eatKeywordIf("readonly", (ahead) => atKey(ahead) && !ahead.startsLine);
}

/** Tells `[key: K]` and `[K in Keys]` from a computed key such as `[key]`. */
export function atIndexSignature(cursor: ScriptCursor): boolean {
  if (!cursor.hasTypes || !cursor.at("[")) return false;
  return cursor.lookAhead((ahead) => {
    if (!ahead.atName()) return false;
    ahead.next();
    return ahead.at(":") || ahead.at("in");
  });
}

/** `[key: K]: T`, or a mapped type's `[K in Keys as Name]-?: T`. */
export function parseIndexSignature(cursor: ScriptCursor): void {
  cursor.open("[");
  cursor.expectName();
  // The `:` or `in`.
  cursor.next();
  parseType(cursor);
  if (cursor.eat("as")) parseType(cursor);
  cursor.eat(",");
  cursor.close("]");
  if (cursor.eat("+") || cursor.eat("-")) cursor.expect("?");
  else cursor.eat("?");
  parseOptionalAnnotation(cursor);
}
