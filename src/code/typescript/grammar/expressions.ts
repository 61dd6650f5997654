// Operators. Precedence has no bearing on where an expression ends, so it is ignored: operands and operators only have
// to alternate. One loop reads them all, and so a long chain such as `a + b + …` takes no stack.

import { matchEnd } from "../../syntax/characters.ts";
import type { ScriptCursor } from "../cursor.ts";
import type { Callable } from "../entities.ts";
import { ASSIGNMENT_OPERATORS, BINARY_OPERATORS } from "../tokens.ts";
import { parseOperand } from "./operands.ts";
import { parseType } from "./types.ts";

const ANGLE_OPERATOR = /<<?=?|>{1,3}=?/y;
const SHIFT_ASSIGNMENTS = new Set(["<<=", ">>=", ">>>="]);

/**
 * Where an expression stands, if that changes where it ends.
 *
 * - `before-in`: first in a `for`, where `in` is no operator.
 * - `before-colon`: in a `case`, or the first branch of `a ? b : c`, where a colon may not start a return type.
 */
export type Place = "before-in" | "before-colon" | undefined;

/** One assignment, or several with commas. */
export function parseExpression(cursor: ScriptCursor, place?: Place): void {
  do parseAssignment(cursor, place);
  while (cursor.eat(","));
}

/**
 * Any expression without a comma at its top, which the language's grammar calls an assignment expression.
 * Gives the function, if that is all there is to it.
 */
export function parseAssignment(cursor: ScriptCursor, place?: Place): Callable | undefined {
  let loneFunction = parseOperand(cursor, true, place);
  let lastOperand = loneFunction;
  // After `a + b`, an `=` is an error. That catches a declaration that lost its first words.
  let isAssignable = true;
  // An arrow function's body has taken all the operators that could follow it.
  while (!lastOperand?.isArrow) {
    const { token } = cursor;
    // The usual ends are asked about first, to save time.
    if (token === "," || token === ")" || token === ";") break;
    if (BINARY_OPERATORS.has(token)) {
      if (token === "in" && place === "before-in") break;
      isAssignable = parseBinaryOperator(cursor) === "assignment";
      lastOperand = parseOperand(cursor, isAssignable, place);
    } else if (isAssignable && ASSIGNMENT_OPERATORS.has(token)) {
      cursor.next();
      lastOperand = parseOperand(cursor, true, place);
    } else if (token === "?") {
      // `? b :` is like one operator, with an expression in its brackets.
      cursor.open("?");
      parseAssignment(cursor, "before-colon");
      cursor.close(":");
      isAssignable = true;
      lastOperand = parseOperand(cursor, true, place);
    } else if (cursor.hasTypes && (cursor.eatOnSameLine("as") || cursor.eatOnSameLine("satisfies"))) {
      parseType(cursor);
    } else {
      break;
    }
    loneFunction = undefined;
  }
  return loneFunction;
}

/** An assignment inside another with no brackets around it, which counts as a level all the same. */
export function parseNestedAssignment(cursor: ScriptCursor, place: Place): void {
  cursor.enter();
  parseAssignment(cursor, place);
  cursor.leave();
}

/** The token `<` or `>` may be only the start of its operator, which may turn out to assign, as `>>=` does. */
function parseBinaryOperator(cursor: ScriptCursor): "assignment" | "other" {
  if (!cursor.at("<") && !cursor.at(">")) {
    cursor.next();
    return "other";
  }
  const { text, start } = cursor;
  const end = matchEnd(ANGLE_OPERATOR, text, start);
  cursor.skipTo(end);
  return SHIFT_ASSIGNMENTS.has(text.slice(start, end)) ? "assignment" : "other";
}
