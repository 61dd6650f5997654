// Types, and the signatures of functions.

import { syntaxError } from "../syntax/fault.ts";
import { END, wordSet } from "../syntax/lexicon.ts";
import type { GoCursor } from "./cursor.ts";

/** What starts a type that is written out, such as `[]int`, and not named. */
const TYPE_LITERAL_STARTS = wordSet("[ struct interface map chan func <-");

export function atType(cursor: GoCursor): boolean {
  return cursor.atName() || cursor.at("*") || cursor.at("(") || TYPE_LITERAL_STARTS.has(cursor.token);
}

export function parseType(cursor: GoCursor): void {
  parseTypePrefixes(cursor);
  if (cursor.eat("func")) {
    parseSignature(cursor);
  } else if (cursor.eat("struct") || cursor.eat("interface")) {
    // This type has no name, so its members are no entities.
    cursor.expectGroup("{");
  } else if (cursor.at("(")) {
    cursor.open("(");
    parseType(cursor);
    cursor.close(")");
  } else {
    if (!cursor.atName()) throw cursor.unexpected("a type");
    cursor.next();
    parseRestOfTypeName(cursor);
  }
}

/** What stands before an element type: all of `[]*map[K]chan T` but the `T`. */
function parseTypePrefixes(cursor: GoCursor): void {
  for (;;) {
    if (cursor.at("[") || cursor.eat("map")) cursor.expectGroup("[");
    else if (cursor.eat("<-")) cursor.expect("chan");
    else if (cursor.eat("chan")) cursor.eat("<-");
    else if (!cursor.eat("*")) return;
  }
}

/** What may follow the first name of `pkg.Set[T]`. */
export function parseRestOfTypeName(cursor: GoCursor): void {
  if (cursor.eat(".")) cursor.expectName();
  if (cursor.at("[")) parseIndex(cursor);
}

/** An index or type arguments. Neither can be empty, so `[]` here starts a type that doesn't belong. */
export function parseIndex(cursor: GoCursor): void {
  if (atSliceType(cursor)) throw cursor.unexpected("the end of the declaration");
  cursor.skipGroup();
}

function atSliceType(cursor: GoCursor): boolean {
  return cursor.text.startsWith("[]", cursor.start);
}

/**
 * A field or a parameter that starts with a name is either `name Type` or a type alone, such as `io.Reader`.
 * This parses what follows that first name, and tells whether it was the first form.
 */
export function parseTypeAfterName(cursor: GoCursor): boolean {
  if (cursor.at(".")) {
    parseRestOfTypeName(cursor);
    return false;
  }
  // These are an array's brackets if a type follows (`a [4]int`), and else type arguments (`Set[int]`).
  if (cursor.at("[") && !atSliceType(cursor)) cursor.skipGroup();
  if (!cursor.eat("...") && !atType(cursor)) return false;
  parseType(cursor);
  return true;
}

/** Parameters and results. Gives the parameters' names. */
export function parseSignature(cursor: GoCursor): string[] {
  const names = parseParameters(cursor);
  // A result may be a function type, whose result may be another.
  cursor.enter();
  if (cursor.at("(")) parseParameters(cursor);
  else if (atType(cursor)) parseType(cursor);
  cursor.leave();
  return names;
}

/**
 * Gives the parameters' names. Either all have one or none has, and only the whole list shows which:
 * `(a, b)` is two types, while `(a, b int)` is two names.
 */
function parseParameters(cursor: GoCursor): string[] {
  const { start } = cursor;
  const firstWords: string[] = [];
  let hasNameWithType = false;
  /** Whether an item is a type that can't be taken for a name, such as `*T` or `io.Reader`. */
  let hasTypeAlone = false;
  let lastWordHasType = false;
  cursor.open("(");
  while (!cursor.at(")")) {
    if (cursor.atName()) {
      const wordEnd = cursor.end;
      firstWords.push(cursor.takeName());
      // `a, b ...int` would be two variadic parameters.
      if (cursor.at("...") && firstWords.length > 1 && !lastWordHasType) throw cursor.unexpected("a type");
      lastWordHasType = parseTypeAfterName(cursor);
      if (lastWordHasType) hasNameWithType = true;
      else if (cursor.previousEnd > wordEnd) hasTypeAlone = true;
    } else {
      hasTypeAlone = true;
      cursor.eat("...");
      parseType(cursor);
    }
    cursor.endItem(")");
  }
  if (hasNameWithType && (hasTypeAlone || !lastWordHasType)) {
    throw syntaxError(start, "only some parameters have names");
  }
  cursor.close(")");
  return hasNameWithType ? firstWords : [];
}

/** Tells the `[P any]` of a generic type from the `[N]` of an array, as the language does. */
export function atTypeParameters(cursor: GoCursor): boolean {
  if (!cursor.at("[")) return false;
  return cursor.lookAhead(() => {
    if (!cursor.atName()) return false;
    cursor.next();
    // `[P *C]` and `[P (C)]` could be a product and a call. Go reads them so unless the rest rules that out.
    if (cursor.at("*") || cursor.at("(")) return skipToSignOfTypeParameters(cursor);
    return cursor.at(",") || cursor.at("~") || atType(cursor);
  });
}

/** Moves on to something that an array's length can't hold. False if the brackets end first. */
function skipToSignOfTypeParameters(cursor: GoCursor): boolean {
  let followsOperator = false;
  while (!cursor.at("]") && !cursor.at(END)) {
    if (cursor.at(",") || cursor.at("~")) return true;
    if (followsOperator && TYPE_LITERAL_STARTS.has(cursor.token)) return true;
    followsOperator = cursor.at("*") || cursor.at("|");
    if (cursor.atOpeningBracket()) cursor.skipGroup();
    else cursor.next();
  }
  return false;
}
