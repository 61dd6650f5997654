// Decorators. An entity lists each by its name: what is left without the `@`, the calls at its end and any parentheses
// around it. For `@app.route("/")` and `@(app.route)` that is `app.route`.

import { isSyntaxError } from "../../syntax/fault.ts";
import type { Scope } from "../../syntax/listing.ts";
import type { Span } from "../../syntax/source-text.ts";
import type { ScriptCursor } from "../cursor.ts";
import type { Head } from "../entities.ts";
import { parseExpression } from "./expressions.ts";
import { parseOptionalSuffix, parsePrimary } from "./operands.ts";

/** The start of a declaration or a class member: its documentation comment and any decorators. */
export function parseHead(cursor: ScriptCursor, scope: Scope | undefined): Head {
  const { docComment } = cursor;
  const decorators: Span[] = [];
  parseDecorators(cursor, decorators);
  return { scope, start: cursor.start, docComment, decorators };
}

/** Any number of decorators. Adds their names to `names`. */
export function parseDecorators(cursor: ScriptCursor, names?: Span[]): void {
  while (cursor.at("@")) {
    cursor.enter();
    cursor.next();
    const name = parseCallChain(cursor, false);
    cursor.leave();
    names?.push(name);
  }
}

/** A primary and its suffixes. Gives the span of the name. */
function parseCallChain(cursor: ScriptCursor, inParentheses: boolean): Span {
  const { start } = cursor;
  let name: Span;
  if (cursor.at("(")) {
    cursor.open("(");
    name = parseCallChainOrExpression(cursor);
    cursor.close(")");
  } else {
    parsePrimary(cursor);
    name = cursor.spanFrom(start);
  }
  // Outside parentheses, a `[` starts the computed key of the member that is decorated.
  while (inParentheses || !cursor.at("[")) {
    const suffix = parseOptionalSuffix(cursor);
    if (suffix === undefined) break;
    // The name grows to take in all but a call. An earlier call then lies inside it: `a().b`.
    if (suffix === "other") name = cursor.spanFrom(start);
  }
  return name;
}

/** In parentheses, a decorator may be any expression. If it is more than a chain, all of it is the name. */
function parseCallChainOrExpression(cursor: ScriptCursor): Span {
  const mark = cursor.mark();
  try {
    const name = parseCallChain(cursor, true);
    if (cursor.at(")")) return name;
  } catch (thrown) {
    if (!isSyntaxError(thrown)) throw thrown;
  }
  cursor.reset(mark);
  parseExpression(cursor);
  return cursor.spanFrom(mark.start);
}
