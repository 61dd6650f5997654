// The values of constants and variables. Precedence has no bearing on where an expression ends, so it is ignored.

import { NUMBER, STRING, wordSet } from "../syntax/lexicon.ts";
import type { GoCursor } from "./cursor.ts";
import { atType, parseIndex, parseType } from "./types.ts";

const UNARY_OPERATORS = wordSet("+ - ! ^ ~ * & <-");
const BINARY_OPERATORS = wordSet("+ - * / % & | ^ << >> &^ && || == != < <= > >=");

/** If the whole expression is a conversion such as `Color(iota)`, gives the type's name. */
export function parseExpression(cursor: GoCursor): string | undefined {
  let conversion = parseOperand(cursor);
  while (BINARY_OPERATORS.has(cursor.token)) {
    cursor.next();
    parseOperand(cursor);
    conversion = undefined;
  }
  return conversion;
}

function parseOperand(cursor: GoCursor): string | undefined {
  let conversion: string | undefined;
  if (cursor.atName()) {
    const name = cursor.takeName();
    if (cursor.at("(")) {
      cursor.skipGroup();
      conversion = name;
    }
  } else {
    while (UNARY_OPERATORS.has(cursor.token)) cursor.next();
    parsePrimary(cursor);
  }
  while (cursor.at(".") || cursor.atOpeningBracket()) {
    parseSuffix(cursor);
    conversion = undefined;
  }
  return conversion;
}

/** A literal such as `[]int{1}` or `func() {}` is read as a type, and its braces as a suffix. */
function parsePrimary(cursor: GoCursor): void {
  if (cursor.atName() || cursor.at(NUMBER) || cursor.at(STRING)) cursor.next();
  else if (cursor.at("(")) cursor.skipGroup();
  // If a value is missing, the function that is declared next must not be taken for it.
  else if (atType(cursor) && !cursor.atNamedFunction()) parseType(cursor);
  else throw cursor.unexpected("an expression");
}

/** A selector, a type assertion such as `.(T)`, an index, a call's arguments or a literal's braces. */
function parseSuffix(cursor: GoCursor): void {
  if (cursor.eat(".") && !cursor.at("(")) cursor.expectName();
  else if (cursor.at("[")) parseIndex(cursor);
  else cursor.skipGroup();
}
