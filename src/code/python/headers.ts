// Decorators, and the line of a `def` or a `class` up to its colon: all that an entity is made from, but the docstring.

import type { Entity, EntityType } from "../entity.ts";
import { syntaxError } from "../syntax/fault.ts";
import { wordSet } from "../syntax/lexicon.ts";
import { addEntity, type Scope } from "../syntax/listing.ts";
import type { SourceText } from "../syntax/source-text.ts";
import type { PythonCursor } from "./cursor.ts";
import { parseExpression, parseNamedExpression, parseParameters } from "./expressions.ts";
import { lastName, type Shape } from "./shapes.ts";

const ENUM_BASES = wordSet("Enum IntEnum StrEnum Flag IntFlag ReprEnum");

/** What stands before a statement's keyword. For most statements, nothing does. */
export interface Head {
  decorators: string[];
  /** The first token that is no decorator. */
  start: number;
  isAsync: boolean;
}

export function parseHead(cursor: PythonCursor): Head {
  const { level } = cursor;
  const decorators: string[] = [];
  while (cursor.eat("@")) {
    let decorator = parseNamedExpression(cursor);
    while (decorator.kind === "call") decorator = decorator.target;
    decorators.push(cursor.source.textOfSpan(decorator));
    cursor.endLine();
    if (cursor.level !== level) throw syntaxError(cursor.start, "a definition must be indented like its decorator");
  }
  const { start } = cursor;
  const isAsync = cursor.eat("async");
  return { decorators, start, isAsync };
}

/** From `def` up to the colon. Lists the function. */
export function parseFunctionHeader(cursor: PythonCursor, scope: Scope, { decorators, start, isAsync }: Head): Entity {
  const name = parseKeywordAndName(cursor, "def");
  cursor.open("(");
  const parameters = parseParameters(cursor, ")");
  cursor.close(")");
  if (cursor.eat("->")) parseExpression(cursor);
  const type = scope.parentClass === null ? "function" : "method";
  const entity = addEntity(cursor, scope, { name, type, start, signature: cursor.signatureFrom(start) });
  entity.decorators = decorators;
  entity.parameters = parameters;
  entity.is_async = isAsync;
  entity.is_static = decorators.includes("staticmethod");
  return entity;
}

/** From `class` up to the colon. Lists the class. */
export function parseClassHeader(cursor: PythonCursor, scope: Scope, { decorators, start }: Head): Entity {
  const name = parseKeywordAndName(cursor, "class");
  const bases = cursor.at("(") ? parseBases(cursor) : [];
  const type = typeOfClass(cursor.source, bases);
  const entity = addEntity(cursor, scope, { name, type, start, signature: cursor.signatureFrom(start) });
  entity.decorators = decorators;
  entity.base_classes = bases.map((base) => cursor.source.textOfSpan(base));
  return entity;
}

/** `def first[T]` or `class Pair[T]`, with or without the type parameters. Gives the name. */
function parseKeywordAndName(cursor: PythonCursor, keyword: string): string {
  cursor.expect(keyword);
  const name = cursor.takeName();
  if (cursor.at("[")) cursor.skipGroup();
  return name;
}

/** A class's arguments. Gives those that are bases, unlike `metaclass=M` and `**options`. */
function parseBases(cursor: PythonCursor): Shape[] {
  const bases: Shape[] = [];
  cursor.open("(");
  while (!cursor.at(")")) {
    const isUnpacked = cursor.eat("**");
    const argument = parseNamedExpression(cursor);
    if (argument.kind === "name" && cursor.eat("=")) parseExpression(cursor);
    else if (!isUnpacked) bases.push(argument);
    cursor.endItem(")");
  }
  cursor.close(")");
  return bases;
}

/** No import is followed, so a base is known by its last name: `typing.Protocol[T]` is `Protocol`. */
function typeOfClass(source: SourceText, bases: Shape[]): EntityType {
  const names = bases.map((base) => lastName(source, base.kind === "subscript" ? base.target : base));
  if (names.some((name) => ENUM_BASES.has(name))) return "enum";
  return names.includes("Protocol") ? "interface" : "class";
}
