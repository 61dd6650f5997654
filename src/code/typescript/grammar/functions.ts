// What starts with `function`, and the part that methods share with it.

import type { Entity } from "../../entity.ts";
import { endEntity } from "../../syntax/listing.ts";
import type { Span } from "../../syntax/source-text.ts";
import type { ScriptCursor } from "../cursor.ts";
import { addDeclaration, type Callable, type Head } from "../entities.ts";
import { parseName } from "./patterns.ts";
import { parseSignature } from "./signatures.ts";
import { parseBlock } from "./statements.ts";

/** Only a default export `mayBeNameless`. */
export function parseFunctionDeclaration(cursor: ScriptCursor, head: Head, mayBeNameless: boolean): void {
  const isAsync = cursor.eat("async");
  cursor.expect("function");
  cursor.eat("*");
  const name = cursor.atName() || !mayBeNameless ? parseName(cursor) : undefined;
  parseRestOfFunction(cursor, head, name, "function", isAsync);
}

/** What follows the name of a function or a method. Lists it, unless it is local. */
export function parseRestOfFunction(
  cursor: ScriptCursor,
  head: Head,
  name: Span | undefined,
  type: "function" | "method",
  isAsync: boolean,
): Entity | undefined {
  const callable = parseSignature(cursor, isAsync);
  const entity = addDeclaration(cursor, head, name, type, callable);
  // In TypeScript, an overload or an abstract or declared function has no body.
  if (cursor.hasTypes && !cursor.at("{")) {
    cursor.endStatement();
  } else {
    parseBlock(cursor);
    if (entity) endEntity(cursor, entity);
  }
  return entity;
}

/** A function that is a value, from `function` up to its body. Its own name is local to it. */
export function parseFunctionExpressionHeader(cursor: ScriptCursor, isAsync: boolean): Callable {
  cursor.expect("function");
  cursor.eat("*");
  if (cursor.atName()) cursor.next();
  return parseSignature(cursor, isAsync);
}
