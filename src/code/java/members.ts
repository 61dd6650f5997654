// Methods, constructors and fields.

import { syntaxError } from "../syntax/fault.ts";
import { addEntity, endEntity, type Scope } from "../syntax/listing.ts";
import type { JavaCursor } from "./cursor.ts";
import { parseExpression } from "./expressions.ts";
import { addDeclaration, type Head } from "./head.ts";
import {
  parseAnnotations,
  parseDimensions,
  parseOptionalTypeClause,
  parseOptionalTypeParameters,
  parseType,
} from "./types.ts";

export interface JavaScope extends Scope {
  /** The type whose body this is. At the top of a file there is none. */
  owner?: {
    /** `class`, `interface`, `enum` or `record`. */
    keyword: string;
    /** With its Unicode escapes decoded, since a constructor may spell it another way. */
    decodedName: string;
  };
}

/** All three start alike, with what looks like a type. The token after that tells them apart. */
export function parseMethodOrFields(cursor: JavaCursor, scope: JavaScope, head: Head): void {
  const { owner } = scope;
  const isGeneric = cursor.at("<");
  parseOptionalTypeParameters(cursor);
  parseAnnotations(cursor);
  const { start: typeStart, end: firstWordEnd } = cursor;
  parseType(cursor);
  const typeEnd = cursor.previousEnd;

  // One word before the parameters is a constructor's name. In a record, even the parameters may be left out.
  if (typeEnd === firstWordEnd && (cursor.at("(") || (cursor.at("{") && owner?.keyword === "record"))) {
    const word = cursor.text.slice(typeStart, typeEnd);
    const isConstructor = word === owner?.decodedName && owner.keyword !== "interface";
    if (!isConstructor) throw syntaxError(typeStart, "a method needs a return type");
    parseRestOfMethod(cursor, scope, head, cursor.source.slice(typeStart, typeEnd));
    return;
  }

  const name = cursor.takeName();
  if (cursor.at("(")) {
    parseRestOfMethod(cursor, scope, head, name);
    return;
  }
  const mustBeMethod = isGeneric || cursor.source.slice(typeStart, typeEnd) === "void";
  if (mustBeMethod) throw cursor.unexpected('"("');
  parseRestOfFields(cursor, scope, head, name, typeEnd);
}

/** What follows the name of a method or constructor. */
function parseRestOfMethod(cursor: JavaCursor, scope: Scope, head: Head, name: string): void {
  const parameters = cursor.at("(") ? parseParameters(cursor) : [];
  // `int rows()[]` is an old way to write `int[] rows()`.
  parseDimensions(cursor);
  parseOptionalTypeClause(cursor, "throws");
  // The element of an annotation type may have a default value.
  if (cursor.eat("default")) parseExpression(cursor);
  const entity = addDeclaration(cursor, scope, head, name, scope.parentClass === null ? "function" : "method");
  entity.parameters = parameters;
  if (cursor.eat(";")) return;
  cursor.skipStatements();
  endEntity(cursor, entity);
}

/** The parameters of a method, or the components of a record. Gives their names. */
export function parseParameters(cursor: JavaCursor): string[] {
  const names: string[] = [];
  cursor.expect("(");
  if (cursor.eat(")")) return names;
  do {
    const name = parseParameter(cursor);
    if (name !== undefined) names.push(name);
  } while (cursor.eat(","));
  cursor.expect(")");
  return names;
}

/** Gives its name. The receiver, `this` or `Outer.this`, is written like a parameter but is none. */
function parseParameter(cursor: JavaCursor): string | undefined {
  parseAnnotations(cursor);
  cursor.eat("final");
  parseType(cursor);
  cursor.eat("...");
  if (cursor.eat("this")) return undefined;
  const name = cursor.takeName();
  const isReceiver = cursor.at(".");
  while (cursor.eat(".") && !cursor.eat("this")) cursor.expectName();
  parseDimensions(cursor);
  return isReceiver ? undefined : name;
}

/** What follows the `a` of `static int a = 1, b[] = {2};`. Each name, with what belongs to it, is a declarator. */
function parseRestOfFields(cursor: JavaCursor, scope: JavaScope, head: Head, firstName: string, typeEnd: number): void {
  // Only static fields are entities, and those of an interface are static without saying so.
  const isStatic = head.modifiers.includes("static") || scope.owner?.keyword === "interface";
  parseRestOfDeclarator(cursor);
  const first = isStatic ? addDeclaration(cursor, scope, head, firstName, "module_variable") : undefined;
  if (first) first.is_static = true;
  /** The modifiers and the type, with which each later signature starts too. */
  let prefix: string | undefined;
  while (cursor.eat(",")) {
    const { start } = cursor;
    const name = cursor.takeName();
    parseRestOfDeclarator(cursor);
    if (!first) continue;
    prefix ??= `${cursor.source.signatureOf(head.start, typeEnd)} `;
    const signature = cursor.signatureFrom(start, prefix);
    const later = addEntity(cursor, scope, { name, type: "module_variable", start, signature });
    later.docstring = first.docstring;
    later.decorators = first.decorators;
    later.is_static = true;
  }
  cursor.expect(";");
}

function parseRestOfDeclarator(cursor: JavaCursor): void {
  parseDimensions(cursor);
  if (cursor.eat("=")) parseExpression(cursor);
}
