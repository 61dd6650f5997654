// TypeScript's types. As in expressions, precedence is ignored: `|` and `&` are alike.

import { NUMBER, STRING, wordSet } from "../../syntax/lexicon.ts";
import type { ScriptCursor } from "../cursor.ts";
import { parseTemplateText } from "./literals.ts";
import { parseMemberName } from "./patterns.ts";
import { opensParameters, parseParameters } from "./signatures.ts";
import { parseTypeMembers } from "./type-members.ts";

const TYPE_OPERATORS = wordSet("keyof unique readonly");
/** The reserved words that can name a type. `const` does in `as const`. */
const RESERVED_TYPES = wordSet("void null this true false const");

/** Any type. The last branch of `A extends B ? C : D` is read by the loop, so a long chain of them is no nesting. */
export function parseType(cursor: ScriptCursor): void {
  for (;;) {
    parseUnion(cursor, false);
    if (!cursor.eatOnSameLine("extends")) return;
    cursor.enter();
    parseUnion(cursor, true);
    cursor.expect("?");
    parseType(cursor);
    cursor.leave();
    cursor.expect(":");
  }
}

/** A type inside another with no brackets around it, which counts as a level all the same. */
function parseNestedType(cursor: ScriptCursor): void {
  cursor.enter();
  parseType(cursor);
  cursor.leave();
}

/** One type, or several with `|` or `&`. It is `inCondition` between a conditional type's `extends` and its `?`. */
function parseUnion(cursor: ScriptCursor, inCondition: boolean): void {
  // Either operator may also stand before the first type.
  cursor.eat("|");
  do {
    cursor.eat("&");
    while (TYPE_OPERATORS.has(cursor.token)) cursor.next();
    if (parseOptionalFunctionTypeHeader(cursor)) {
      // The result takes all that follows: `() => A | B`.
      parseNestedType(cursor);
      return;
    }
    if (cursor.eatKeywordIf("infer", (ahead) => ahead.atName())) parseInferredType(cursor, inCondition);
    else parsePrimaryType(cursor);
    // `A[]` and `A[K]`. On a new line, the bracket starts the next member or statement.
    while (!cursor.startsLine && cursor.at("[")) {
      cursor.open("[");
      if (!cursor.at("]")) parseType(cursor);
      cursor.close("]");
    }
  } while (cursor.eat("|") || cursor.at("&"));
}

/** A function or constructor type, up to and with its `=>`. False if none starts here. */
function parseOptionalFunctionTypeHeader(cursor: ScriptCursor): boolean {
  cursor.eatKeywordIf("abstract", (ahead) => ahead.at("new"));
  if (!cursor.eat("new") && !cursor.at("<")) {
    const opens = cursor.at("(") ? opensParameters(cursor) : "no";
    if (opens === "no") return false;
    if (opens === "maybe") return cursor.attempt("function type", parseParametersAndArrow) === true;
  }
  parseParameters(cursor);
  cursor.expect("=>");
  return true;
}

function parseParametersAndArrow(cursor: ScriptCursor): boolean {
  parseParameters(cursor);
  return cursor.eat("=>");
}

/** What follows `infer`: a name, and perhaps a constraint. */
function parseInferredType(cursor: ScriptCursor, inCondition: boolean): void {
  cursor.expectName();
  if (!cursor.at("extends")) return;
  // Elsewhere than in a condition, `infer U extends T ? …` is a conditional type, and `T` no constraint.
  cursor.attempt("constraint", () => {
    cursor.enter();
    cursor.expect("extends");
    parseUnion(cursor, true);
    cursor.leave();
    return inCondition || !cursor.at("?");
  });
}

function parsePrimaryType(cursor: ScriptCursor): void {
  if (cursor.atName() || RESERVED_TYPES.has(cursor.token)) {
    parseNamedType(cursor);
  } else if (cursor.at("{")) {
    parseTypeMembers(cursor, undefined);
  } else if (cursor.at("[")) {
    parseTuple(cursor);
  } else if (cursor.at("(")) {
    cursor.open("(");
    parseType(cursor);
    cursor.close(")");
  } else if (cursor.at("`")) {
    cursor.enter();
    while (parseTemplateText(cursor)) parseType(cursor);
    cursor.leave();
  } else if (cursor.eat("typeof") || cursor.at("import")) {
    // `typeof a.b`, `import("a").B` or `typeof import("a")`. The arguments of `import` read like types.
    if (cursor.eat("import")) parseTypeList(cursor, "(", ")");
    else cursor.expectWord();
    parseRestOfTypeName(cursor);
  } else {
    cursor.eat("-");
    if (!cursor.eat(STRING) && !cursor.eat(NUMBER)) throw cursor.unexpected("a type");
  }
}

/** `a.B<C>`, or what a type guard returns: `a is B`, `asserts a` or `asserts a is B`. */
function parseNamedType(cursor: ScriptCursor): void {
  cursor.eatKeywordIf("asserts", atAssertedName);
  cursor.next();
  if (cursor.at("is") && !cursor.startsLine) {
    cursor.enter();
    cursor.next();
    parseType(cursor);
    cursor.leave();
  } else {
    parseRestOfTypeName(cursor);
  }
}

/** In `asserts is string`, `asserts` is the name of a parameter. */
function atAssertedName(cursor: ScriptCursor): boolean {
  return !cursor.startsLine && (cursor.at("this") || (cursor.atName() && !cursor.at("is")));
}

/** What may follow the first name of `a.b.C<T>`. */
function parseRestOfTypeName(cursor: ScriptCursor): void {
  while (cursor.eat(".")) parseMemberName(cursor);
  if (atTypeArguments(cursor) && !cursor.startsLine) parseTypeList(cursor, "<", ">");
}

/** A `<` that doesn't start `<=`, as it does in `a as B <= c`. */
export function atTypeArguments(cursor: ScriptCursor): boolean {
  return cursor.at("<") && cursor.text[cursor.end] !== "=";
}

export function parseTypeArguments(cursor: ScriptCursor): void {
  parseTypeList(cursor, "<", ">");
}

function parseTypeList(cursor: ScriptCursor, opener: string, closer: string): void {
  cursor.open(opener);
  while (!cursor.at(closer)) {
    parseType(cursor);
    cursor.endItem(closer);
  }
  cursor.close(closer);
}

/** `[A, B?, ...C[]]`, or with labels `[a: A, b?: B, ...c: C[]]`. */
function parseTuple(cursor: ScriptCursor): void {
  cursor.open("[");
  while (!cursor.at("]")) {
    cursor.eat("...");
    const hasLabel = cursor.atWord() && cursor.lookAhead(eatLabelEnd);
    if (hasLabel) {
      cursor.next();
      eatLabelEnd(cursor);
      cursor.eat("...");
    }
    parseType(cursor);
    cursor.eat("?");
    cursor.endItem("]");
  }
  cursor.close("]");
}

function eatLabelEnd(cursor: ScriptCursor): boolean {
  cursor.eat("?");
  return cursor.eat(":");
}
