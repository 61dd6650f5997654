// What stands between binary operators. An operand is any prefixes, then a primary, then any suffixes: in `!a.b(c)`
// the primary is `a`.

import { NAME, wordSet } from "../../syntax/lexicon.ts";
import type { ScriptCursor } from "../cursor.ts";
import type { Callable } from "../entities.ts";
import { BINARY_OPERATORS, ONE_TOKEN_OPERANDS, OTHER_EXPRESSION_STARTS, PREFIX_OPERATORS } from "../tokens.ts";
import { parseArrow, parseArrowBody, parseOptionalArrowHeader } from "./arrows.ts";
import { parseClassExpression } from "./classes.ts";
import { type Place, parseAssignment, parseExpression, parseNestedAssignment } from "./expressions.ts";
import { parseFunctionExpressionHeader } from "./functions.ts";
import { parseJsx } from "./jsx.ts";
import { parseArray, parseObject, parseRegularExpression, parseTemplate } from "./literals.ts";
import { parseMemberName, parseName } from "./patterns.ts";
import { atSignature } from "./signatures.ts";
import { parseBlock } from "./statements.ts";
import { atTypeArguments, parseTypeArguments } from "./types.ts";

/** These are binary operators, but could also start an operand or continue a `>`: `a < b > -c` compares. */
const NEVER_AFTER_TYPE_ARGUMENTS = wordSet("+ - < >");

function atExpression(cursor: ScriptCursor): boolean {
  return cursor.atName() || ONE_TOKEN_OPERANDS.has(cursor.token) || OTHER_EXPRESSION_STARTS.has(cursor.token);
}

/**
 * Gives the function, if the operand is nothing else.
 * `mayBeArrow` is false after an operator such as `+`, where the grammar allows no arrow function.
 */
export function parseOperand(cursor: ScriptCursor, mayBeArrow: boolean, place: Place): Callable | undefined {
  const firstToken = cursor.token;
  let callable = mayBeArrow && atSignature(cursor) ? parseOptionalArrowHeader(cursor, false, place) : undefined;
  if (callable) return parseArrowBody(cursor, callable, place);
  // Most operands start with a plain name, which is no prefix. Asking that first saves time.
  if (firstToken !== NAME && parseOptionalPrefixes(cursor)) {
    if (mayBeArrow && firstToken === "yield") {
      // `yield` takes a whole assignment, which may be an arrow function.
      parseNestedAssignment(cursor, place);
      return undefined;
    }
    if (cursor.eat(".")) {
      // The rest of `new.target`.
      cursor.expectWord();
    } else {
      cursor.eatKeywordIf("async", atFunctionOnSameLine);
      parsePrimary(cursor);
    }
  } else if (cursor.atName() || cursor.at("function")) {
    callable = parseNameOrFunctionHeader(cursor, mayBeArrow);
    // `async (a) =>` is guessed here, not in the rule above, to save a call for each level of nested parameters.
    if (!callable && mayBeArrow && firstToken === "async" && atSignature(cursor) && !cursor.startsLine) {
      callable = parseOptionalArrowHeader(cursor, true, place);
    }
    if (callable?.isArrow) return parseArrowBody(cursor, callable, place);
    if (callable) parseBlock(cursor);
  } else {
    parsePrimary(cursor);
  }
  // A function with anything after it, such as a call, is no longer the whole value.
  while (parseOptionalSuffix(cursor)) callable = undefined;
  if (cursor.eatOnSameLine("++") || cursor.eatOnSameLine("--")) return undefined;
  return callable;
}

function atFunctionOnSameLine(cursor: ScriptCursor): boolean {
  return cursor.at("function") && !cursor.startsLine;
}

/** Any prefix operators. False if there are none. `await` and `yield` are such if an operand follows, else names. */
function parseOptionalPrefixes(cursor: ScriptCursor): boolean {
  const { start } = cursor;
  for (;;) {
    if (PREFIX_OPERATORS.has(cursor.token)) {
      cursor.next();
    } else if (cursor.at("<") && !cursor.hasJsx) {
      // The cast `<T>a`, which only a file without JSX can have.
      parseTypeArguments(cursor);
    } else if (cursor.eatKeywordIf("yield", atYieldedValue)) {
      cursor.eat("*");
      return true;
    } else if (!cursor.eatKeywordIf("await", atExpression)) {
      return cursor.start > start;
    }
  }
}

function atYieldedValue(cursor: ScriptCursor): boolean {
  return !cursor.startsLine && (cursor.at("*") || atExpression(cursor));
}

/** A name. Or, if the next tokens show that it starts a function, that up to its body: `a =>`, `function (a)`. */
function parseNameOrFunctionHeader(cursor: ScriptCursor, mayBeArrow: boolean): Callable | undefined {
  if (cursor.at("function")) return parseFunctionExpressionHeader(cursor, false);
  const { token, start, end } = cursor;
  cursor.next();
  if (mayBeArrow && cursor.at("=>")) return parseArrow(cursor, [{ start, end }], false);
  if (token !== "async" || cursor.startsLine) return undefined;
  if (cursor.at("function")) return parseFunctionExpressionHeader(cursor, true);
  const isArrow = mayBeArrow && cursor.atName() && cursor.peek().token === "=>";
  return isArrow ? parseArrow(cursor, [parseName(cursor)], true) : undefined;
}

export function parsePrimary(cursor: ScriptCursor): void {
  if (cursor.atName() || ONE_TOKEN_OPERANDS.has(cursor.token)) cursor.next();
  else if (cursor.at("(")) parseBracketed(cursor, "(", ")");
  else if (cursor.at("{")) parseObject(cursor);
  else if (cursor.at("[")) parseArray(cursor);
  else if (cursor.at("`")) parseTemplate(cursor);
  else if (cursor.at("/") || cursor.at("/=")) parseRegularExpression(cursor);
  else if (cursor.at("class") || cursor.at("@")) parseClassExpression(cursor);
  else if (cursor.at("<") && cursor.hasJsx) parseJsx(cursor);
  else if (cursor.at("function")) {
    parseFunctionExpressionHeader(cursor, false);
    parseBlock(cursor);
  } else throw cursor.unexpected("an expression");
}

/** An expression in parentheses or square brackets. */
export function parseBracketed(cursor: ScriptCursor, opener: string, closer: string): void {
  cursor.open(opener);
  parseExpression(cursor);
  cursor.close(closer);
}

/** One call, member access or the like, if there is one. Says whether it was a call, which a decorator's name omits. */
export function parseOptionalSuffix(cursor: ScriptCursor): "call" | "other" | undefined {
  switch (cursor.token) {
    case ".":
      cursor.next();
      parseMemberName(cursor);
      return "other";
    case "(":
      parseArguments(cursor);
      return "call";
    case "[":
      parseBracketed(cursor, "[", "]");
      return "other";
    case "`":
      parseTemplate(cursor);
      return "other";
    case "?.":
      cursor.next();
      // `a?.(b)` and `a?.[b]` are the usual suffixes, made optional.
      if (atSignature(cursor) || cursor.at("[") || cursor.at("`")) return parseOptionalSuffix(cursor);
      parseMemberName(cursor);
      return "other";
    case "<":
      if (!parseOptionalTypeArguments(cursor)) return undefined;
      if (!cursor.at("(")) return "other";
      parseArguments(cursor);
      return "call";
    case "!":
      return cursor.hasTypes && cursor.eatOnSameLine("!") ? "other" : undefined;
    default:
      return undefined;
  }
}

function parseArguments(cursor: ScriptCursor): void {
  cursor.open("(");
  while (!cursor.at(")")) {
    cursor.eat("...");
    parseAssignment(cursor);
    cursor.endItem(")");
  }
  cursor.close(")");
}

/** Tells `f<T>(x)` from `a < b` as TypeScript does: by whether types fit, and by what follows them. */
function parseOptionalTypeArguments(cursor: ScriptCursor): boolean {
  if (!cursor.hasTypes || !atTypeArguments(cursor)) return false;
  const areTypes = cursor.attempt("type arguments", (trial) => {
    parseTypeArguments(trial);
    return mayFollowTypeArguments(trial);
  });
  return areTypes === true;
}

function mayFollowTypeArguments(cursor: ScriptCursor): boolean {
  const closerStartsOperator = cursor.text[cursor.previousEnd] === "=";
  if (closerStartsOperator || NEVER_AFTER_TYPE_ARGUMENTS.has(cursor.token)) return false;
  if (cursor.at("(") || cursor.at("`") || cursor.startsLine) return true;
  // If an operand follows on the same line, the `>` was a comparison with it.
  return BINARY_OPERATORS.has(cursor.token) || cursor.at("as") || cursor.at("satisfies") || !atExpression(cursor);
}
