// Type parameters, parameters and return types, which functions, methods and function types all have.

import { wordSet } from "../../syntax/lexicon.ts";
import type { Span } from "../../syntax/source-text.ts";
import type { ScriptCursor } from "../cursor.ts";
import type { Callable } from "../entities.ts";
import { parseDecorators } from "./decorators.ts";
import { parseAssignment } from "./expressions.ts";
import { atPattern, parsePattern } from "./patterns.ts";
import { parseType } from "./types.ts";

const PARAMETER_MODIFIERS = wordSet("public private protected readonly override");
const TYPE_PARAMETER_MODIFIERS = wordSet("const in out");
const AFTER_OPTIONAL_PARAMETER = wordSet(": , = )");

export function atSignature(cursor: ScriptCursor): boolean {
  return cursor.at("(") || cursor.at("<");
}

/** `<T>(a: T): T`, in anything but an arrow function. */
export function parseSignature(cursor: ScriptCursor, isAsync = false): Callable {
  const parameters = parseParameters(cursor);
  parseOptionalAnnotation(cursor);
  return { parameters, isAsync, signatureEnd: cursor.previousEnd, isArrow: false };
}

/** A colon and a type. */
export function parseOptionalAnnotation(cursor: ScriptCursor): void {
  if (cursor.hasTypes && cursor.eat(":")) parseType(cursor);
}

/** Any type parameters, and then the parameters. Gives the name or pattern of each parameter. */
export function parseParameters(cursor: ScriptCursor): Span[] {
  const patterns: Span[] = [];
  parseOptionalTypeParameters(cursor);
  cursor.open("(");
  while (!cursor.at(")")) {
    if (cursor.at("@")) parseDecorators(cursor);
    while (atParameterModifier(cursor)) cursor.next();
    cursor.eat("...");
    // `this: T` states the type of `this`, and is no parameter.
    if (!cursor.eat("this")) {
      const { start } = cursor;
      parsePattern(cursor);
      patterns.push(cursor.spanFrom(start));
    }
    if (cursor.hasTypes) cursor.eat("?");
    parseOptionalAnnotation(cursor);
    if (cursor.eat("=")) parseAssignment(cursor);
    cursor.endItem(")");
  }
  cursor.close(")");
  return patterns;
}

/** These words are modifiers if the parameter follows, and else its name. */
function atParameterModifier(cursor: ScriptCursor): boolean {
  if (!cursor.hasTypes || !PARAMETER_MODIFIERS.has(cursor.token)) return false;
  return cursor.lookAhead((ahead) => atPattern(ahead) || ahead.at("..."));
}

/** `<const K extends string, V = K>` */
export function parseOptionalTypeParameters(cursor: ScriptCursor): void {
  if (!cursor.hasTypes || !cursor.at("<")) return;
  cursor.open("<");
  while (!cursor.at(">")) {
    while (atTypeParameterModifier(cursor)) cursor.next();
    cursor.expectName();
    if (cursor.eat("extends")) parseType(cursor);
    if (cursor.eat("=")) parseType(cursor);
    cursor.endItem(">");
  }
  cursor.close(">");
}

/** In `<out>` and `<out extends T>`, the word is the parameter's name. */
function atTypeParameterModifier(cursor: ScriptCursor): boolean {
  if (!TYPE_PARAMETER_MODIFIERS.has(cursor.token)) return false;
  return cursor.peek().wordKind !== undefined && cursor.peek().token !== "extends";
}

/**
 * Whether the current `(` opens parameters, and not an expression or a type in parentheses.
 * Three more tokens mostly tell, which spares a guess and reading the text twice.
 */
export function opensParameters(cursor: ScriptCursor): "yes" | "no" | "maybe" {
  return cursor.lookAhead((ahead) => {
    if (ahead.at(")") || ahead.at("...")) return "yes";
    // A pattern, or an array or object.
    if (ahead.at("[") || ahead.at("{")) return "maybe";
    if (!ahead.atName() && !ahead.at("this")) return "no";
    ahead.next();
    // `(a?: T)`, but not `(a ? b : c)`.
    if (ahead.eat("?")) return AFTER_OPTIONAL_PARAMETER.has(ahead.token) ? "yes" : "no";
    // After `(a)`, a colon may start a return type or the other branch of a conditional.
    if (ahead.eat(")")) return ahead.at("=>") || (ahead.hasTypes && ahead.at(":")) ? "maybe" : "no";
    if (ahead.at(",") || ahead.at("=")) return "maybe";
    return ahead.at(":") ? "yes" : "no";
  });
}
