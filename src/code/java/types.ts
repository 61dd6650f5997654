// Types, and annotations, which may stand almost anywhere in a type.

import { wordSet } from "../syntax/lexicon.ts";
import { type JavaCursor, PRIMITIVES } from "./cursor.ts";

const PRIMITIVE_TYPES = wordSet(PRIMITIVES);

export function parseDottedName(cursor: JavaCursor): void {
  do cursor.expectName();
  while (cursor.eat("."));
}

/** What follows an annotation's `@`. Gives its name. */
export function parseAnnotation(cursor: JavaCursor): string {
  const { start } = cursor;
  parseDottedName(cursor);
  const name = cursor.textFrom(start);
  if (cursor.at("(")) cursor.skipGroup();
  return name;
}

/** Any number of annotations, in a place where they are not an entity's decorators. */
export function parseAnnotations(cursor: JavaCursor): void {
  while (cursor.eat("@")) parseAnnotation(cursor);
}

export function parseType(cursor: JavaCursor): void {
  parseElementType(cursor);
  parseDimensions(cursor);
}

/** A type up to any array brackets: `int`, or `Outer<T>.Inner`. */
export function parseElementType(cursor: JavaCursor): void {
  do {
    parseAnnotations(cursor);
    if (!cursor.atName() && !PRIMITIVE_TYPES.has(cursor.token)) throw cursor.unexpected("a type");
    cursor.next();
    parseOptionalTypeArguments(cursor);
  } while (cursor.eat("."));
}

/** Any number of `[]`. Annotations may stand before each, and after the last if a parameter's `...` follows. */
export function parseDimensions(cursor: JavaCursor): void {
  parseAnnotations(cursor);
  while (cursor.eat("[")) {
    cursor.expect("]");
    parseAnnotations(cursor);
  }
}

/** `<String, ?, ? extends T>` */
export function parseOptionalTypeArguments(cursor: JavaCursor): void {
  if (!cursor.at("<")) return;
  cursor.open("<");
  while (!cursor.at(">")) {
    parseAnnotations(cursor);
    const isWildcard = cursor.eat("?");
    if (!isWildcard || cursor.eat("extends") || cursor.eat("super")) parseType(cursor);
    cursor.endItem(">");
  }
  cursor.close(">");
}

/** `<K, V extends A & B>` */
export function parseOptionalTypeParameters(cursor: JavaCursor): void {
  if (!cursor.eat("<")) return;
  do {
    parseAnnotations(cursor);
    cursor.expectName();
    if (cursor.eat("extends")) {
      do parseType(cursor);
      while (cursor.eat("&"));
    }
  } while (cursor.eat(","));
  cursor.expect(">");
}

/** A keyword such as `implements` or `throws`, and the types after it. Gives the text of each type. */
export function parseOptionalTypeClause(cursor: JavaCursor, keyword: string): string[] {
  const types: string[] = [];
  if (!cursor.eat(keyword)) return types;
  do {
    const { start } = cursor;
    parseType(cursor);
    types.push(cursor.textFrom(start));
  } while (cursor.eat(","));
  return types;
}
