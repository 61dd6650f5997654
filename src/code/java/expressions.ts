// The values of fields. They are parsed only to find where they end, which takes no precedence: it is enough that
// operands and operators alternate. Everything in brackets is skimmed, so there is no recursion here.

import { matchEnd } from "../syntax/characters.ts";
import { NUMBER, STRING, wordSet } from "../syntax/lexicon.ts";
import { type JavaCursor, OPERATORS, PRIMITIVES } from "./cursor.ts";
import {
  parseAnnotation,
  parseAnnotations,
  parseDimensions,
  parseElementType,
  parseOptionalTypeArguments,
  parseType,
} from "./types.ts";

const BINARY_OPERATORS = wordSet(OPERATORS);
const PREFIX_OPERATORS = wordSet("+ - ! ~ ++ --");
/** A primitive type starts an operand in `int.class` and `int[]::new`. */
const WORD_OPERANDS = wordSet(`${PRIMITIVES} this super true false null`);
/** The keywords that may follow a dot, as in `Outer.this`. */
const MEMBER_KEYWORDS = wordSet("class this super");
/** The other tokens that start an operand and are no binary operator. */
const OTHER_STARTS_AFTER_CAST = wordSet("( ! ~ new switch");
/** What makes `>=`, `>>`, `>>>=` and the like of a `>`. */
const REST_OF_OPERATOR = />{0,2}=?/y;

export function parseExpression(cursor: JavaCursor): void {
  for (;;) {
    parseOperand(cursor);
    while (cursor.eat("instanceof")) parsePattern(cursor);
    if (!BINARY_OPERATORS.has(cursor.token)) return;
    if (cursor.at(">")) cursor.skipTo(matchEnd(REST_OF_OPERATOR, cursor.text, cursor.end));
    else cursor.next();
  }
}

/** What follows `instanceof`: `Point`, `Point p` or `Point(int x, int y)`. */
function parsePattern(cursor: JavaCursor): void {
  parseAnnotations(cursor);
  cursor.eat("final");
  parseType(cursor);
  if (cursor.at("(")) cursor.skipGroup();
  if (cursor.atName()) cursor.next();
}

function parseOperand(cursor: JavaCursor): void {
  // After a cast, the operand is still to come.
  let wasCast: boolean;
  do {
    while (PREFIX_OPERATORS.has(cursor.token)) cursor.next();
    wasCast = false;
    if (cursor.at("(")) wasCast = parseParentheses(cursor);
    else parsePrimary(cursor);
  } while (wasCast);
  while (parseOptionalSuffix(cursor));
}

/** A cast, a lambda's parameters or an expression in parentheses. True for a cast, which an operand follows. */
function parseParentheses(cursor: JavaCursor): boolean {
  const isEmpty = cursor.text[cursor.end] === ")";
  cursor.skipGroup();
  // Only a lambda starts with `()`. Without this check, a method with a stray `=` would pass for a field.
  if (isEmpty) cursor.expectAt("->");
  return atOneTokenOperand(cursor) || OTHER_STARTS_AFTER_CAST.has(cursor.token);
}

function atOneTokenOperand(cursor: JavaCursor): boolean {
  return cursor.atName() || cursor.at(NUMBER) || cursor.at(STRING) || WORD_OPERANDS.has(cursor.token);
}

function parsePrimary(cursor: JavaCursor): void {
  if (atOneTokenOperand(cursor)) {
    cursor.next();
  } else if (cursor.at("{")) {
    // An array's elements, or a lambda's body.
    cursor.skipGroup();
  } else if (cursor.eat("new")) {
    parseCreation(cursor);
  } else if (cursor.eat("@")) {
    parseAnnotation(cursor);
    // An annotation is a value by itself, or belongs to the type of a method reference.
    if (cursor.atName() || cursor.at("@")) parseType(cursor);
  } else if (cursor.eat("switch")) {
    cursor.expectGroup("(");
    cursor.expectGroup("{");
  } else {
    throw cursor.unexpected("an expression");
  }
}

/** What follows `new`. */
function parseCreation(cursor: JavaCursor): void {
  parseOptionalTypeArguments(cursor);
  parseElementType(cursor);
  parseAnnotations(cursor);
  if (cursor.at("[")) {
    while (cursor.at("[")) {
      cursor.skipGroup();
      parseAnnotations(cursor);
    }
  } else {
    cursor.expectGroup("(");
  }
  // An array's elements, or the body of an anonymous class.
  if (cursor.at("{")) cursor.skipGroup();
}

/** One call, index, member or the like after an operand. False if there is none. */
function parseOptionalSuffix(cursor: JavaCursor): boolean {
  if (cursor.at("(") || cursor.at("[")) {
    cursor.skipGroup();
  } else if (cursor.eat("::")) {
    parseOptionalTypeArguments(cursor);
    if (!cursor.eat("new")) cursor.expectName();
  } else if (cursor.eat(".")) {
    parseOptionalTypeArguments(cursor);
    if (cursor.eat("new")) parseCreation(cursor);
    else if (MEMBER_KEYWORDS.has(cursor.token)) cursor.next();
    else cursor.expectName();
  } else if (cursor.at("<")) {
    return parseOptionalRestOfReferencedType(cursor);
  } else {
    return cursor.eat("++") || cursor.eat("--");
  }
  return true;
}

/**
 * A `<` after a name is a comparison, except in a method reference such as `Map<K, V>::new`.
 * The difference matters: that comma starts no new declarator, while the one in `a < b, c = d` does.
 */
function parseOptionalRestOfReferencedType(cursor: JavaCursor): boolean {
  const isType = cursor.attempt("type", () => {
    parseOptionalTypeArguments(cursor);
    if (cursor.eat(".")) parseElementType(cursor);
    parseDimensions(cursor);
    return cursor.at("::");
  });
  return isType === true;
}
