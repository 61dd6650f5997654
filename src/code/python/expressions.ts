// Expressions. Precedence has no bearing on where one ends, so it is enough that operands and operators alternate.
// For the same reason the `if` and `else` of `a if b else c` pass for operators, and `lambda x:` for a prefix.

import { NUMBER, STRING, wordSet } from "../syntax/lexicon.ts";
import { ARITHMETIC, type PythonCursor } from "./cursor.ts";
import { addItem, isAssignable, type Shape } from "./shapes.ts";

const PREFIXES = "+ - ~ not await * **";
const PREFIX_OPERATORS = wordSet(PREFIXES);
const BINARY_OPERATORS = wordSet(`${ARITHMETIC} == != < <= > >= and or in is not if else`);
const CONSTANTS = wordSet("None True False ...");
const OTHER_STARTS = wordSet(`${PREFIXES} ( [ { lambda yield`);

export function atExpression(cursor: PythonCursor): boolean {
  return cursor.atName() || atConstant(cursor) || cursor.at(STRING) || OTHER_STARTS.has(cursor.token);
}

function atConstant(cursor: PythonCursor): boolean {
  return cursor.at(NUMBER) || CONSTANTS.has(cursor.token);
}

/** The shape of what runs from `start` to the previous token, if no rule asks about it. */
function otherShape(cursor: PythonCursor, start: number): Shape {
  return { kind: "other", start, end: cursor.previousEnd };
}

/** A tuple or list is of interest only if it can be assigned to. */
function sequenceShape(cursor: PythonCursor, start: number, items: Shape[]): Shape {
  if (!items.every(isAssignable)) return otherShape(cursor, start);
  return { kind: "sequence", start, end: cursor.previousEnd, items };
}

/** One expression, or several with commas, which make a tuple. */
export function parseExpressionList(cursor: PythonCursor): Shape {
  const { start } = cursor;
  const first = parseExpression(cursor);
  if (!cursor.at(",")) return first;
  const items = [first];
  while (cursor.eat(",") && atExpression(cursor)) addItem(items, parseExpression(cursor));
  return sequenceShape(cursor, start, items);
}

/** An expression in a place that allows `:=`. A statement doesn't: there it is a mistyped `=`. */
export function parseNamedExpression(cursor: PythonCursor): Shape {
  const { start } = cursor;
  const shape = parseExpression(cursor);
  if (!cursor.eat(":=")) return shape;
  parseExpression(cursor);
  return otherShape(cursor, start);
}

export function parseExpression(cursor: PythonCursor): Shape {
  const { start } = cursor;
  const isStarred = cursor.eat("*");
  let shape = parseOperand(cursor);
  while (BINARY_OPERATORS.has(cursor.token)) {
    if (cursor.eat("not")) cursor.expect("in");
    else cursor.next();
    parseOperand(cursor);
    shape = otherShape(cursor, start);
  }
  return isStarred ? { kind: "starred", start, end: cursor.previousEnd, target: shape } : shape;
}

function parseOperand(cursor: PythonCursor): Shape {
  const { start } = cursor;
  if (!parsePrefixes(cursor)) return otherShape(cursor, start);
  const hasPrefix = cursor.start > start;
  let shape = cursor.at("(") || cursor.at("[") ? parseDisplay(cursor) : parseAtom(cursor);
  for (;;) {
    if (cursor.eat(".")) {
      const nameStart = cursor.start;
      cursor.expectName();
      shape = { kind: "attribute", start, end: cursor.previousEnd, target: shape, nameStart };
    } else if (cursor.at("(")) {
      cursor.skipGroup();
      shape = { kind: "call", start, end: cursor.previousEnd, target: shape };
    } else if (cursor.at("[")) {
      parseSubscript(cursor);
      shape = { kind: "subscript", start, end: cursor.previousEnd, target: shape };
    } else {
      return hasPrefix ? otherShape(cursor, start) : shape;
    }
  }
}

/** Any unary operators, `lambda …:` and `yield`. False after a bare `yield`, the only one that needs no operand. */
function parsePrefixes(cursor: PythonCursor): boolean {
  for (;;) {
    if (PREFIX_OPERATORS.has(cursor.token)) {
      cursor.next();
    } else if (cursor.eat("lambda")) {
      // A default value may be another lambda.
      cursor.enter();
      parseParameters(cursor, ":");
      cursor.leave();
      cursor.expect(":");
    } else if (cursor.eat("yield")) {
      if (!cursor.eat("from") && !atExpression(cursor)) return false;
    } else {
      return true;
    }
  }
}

/** Parsed, not skimmed, since a list that lost the `=` before it looks like one: `a [x for x in y]`. */
function parseSubscript(cursor: PythonCursor): void {
  cursor.open("[");
  do {
    // Any part of the slice `a:b:c` may be missing.
    if (!cursor.at(":")) parseNamedExpression(cursor);
    while (cursor.eat(":")) {
      if (atExpression(cursor)) parseExpression(cursor);
    }
  } while (cursor.eat(",") && !cursor.at("]"));
  cursor.close("]");
}

/** A name, a literal, a dict or a set. */
function parseAtom(cursor: PythonCursor): Shape {
  const { start, end } = cursor;
  if (cursor.atName()) {
    cursor.next();
    return { kind: "name", start, end };
  }
  if (cursor.at(STRING)) {
    // Strings side by side are one.
    while (cursor.at(STRING)) cursor.next();
  } else if (cursor.at("{")) {
    // Unlike a tuple or a list, a dict or a set is never assigned to.
    cursor.skipGroup();
  } else if (atConstant(cursor)) {
    cursor.next();
  } else {
    throw cursor.unexpected("an expression");
  }
  return otherShape(cursor, start);
}

/** What Python calls a display: a tuple, a list, a comprehension or an expression in parentheses. */
function parseDisplay(cursor: PythonCursor): Shape {
  const { start } = cursor;
  const closer = cursor.at("(") ? ")" : "]";
  const items: Shape[] = [];
  // Only a comma makes a tuple of `(a)`.
  let isSequence = closer === "]";
  let isComprehension = false;
  cursor.open(cursor.token);
  while (!cursor.at(closer)) {
    addItem(items, parseNamedExpression(cursor));
    isComprehension ||= parseOptionalForClauses(cursor);
    // As in `with (a as b, c as d):`.
    if (cursor.eat("as")) parseExpression(cursor);
    isSequence ||= cursor.at(",");
    cursor.endItem(closer);
  }
  cursor.close(closer);
  if (isComprehension) return otherShape(cursor, start);
  if (!isSequence && items[0]) return items[0];
  return sequenceShape(cursor, start, items);
}

/** The `for a in b` of a comprehension, any number of times. An `if` after one passes for an operator. */
function parseOptionalForClauses(cursor: PythonCursor): boolean {
  const { start } = cursor;
  while (cursor.eat("async") || cursor.at("for")) {
    cursor.expect("for");
    parseLoopHeader(cursor);
  }
  return cursor.start > start;
}

/** What follows `for`. Its `in` passes for an operator, except after the comma of `for x, in pairs`. */
export function parseLoopHeader(cursor: PythonCursor): void {
  parseExpressionList(cursor);
  if (cursor.eat("in")) parseExpressionList(cursor);
}

/** The parameters of a `def` up to its `)`, or of a `lambda` up to its `:`. Gives their names. */
export function parseParameters(cursor: PythonCursor, closer: ")" | ":"): string[] {
  const names: string[] = [];
  let isPositional = true;
  let previousHasDefault = false;
  while (!cursor.at(closer)) {
    // A `/` only marks the end of the parameters that can't be passed by name.
    if (!cursor.eat("/")) {
      if (cursor.eat("*") || cursor.eat("**")) {
        isPositional = false;
        // A bare `*` needs a parameter after it, so go on to that.
        cursor.eat(",");
      }
      names.push(cursor.takeName());
      if (closer === ")" && cursor.eat(":")) parseExpression(cursor);
      // Python asks this too, and it catches a name that has run into its value, as in `a=1, bNone`.
      if (isPositional && previousHasDefault && !cursor.at("=")) throw cursor.unexpected("a default value");
      previousHasDefault = cursor.eat("=");
      if (previousHasDefault) parseExpression(cursor);
    }
    cursor.endItem(closer);
  }
  return names;
}
