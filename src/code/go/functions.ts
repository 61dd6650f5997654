import type { Entity } from "../entity.ts";
import { endEntity, memberScope, type Scope } from "../syntax/listing.ts";
import type { GoCursor } from "./cursor.ts";
import { addDeclaration, type Head, headAt } from "./entities.ts";
import { parseSignature } from "./types.ts";

/** A function, or a method with its receiver. */
export function parseFunction(cursor: GoCursor, fileScope: Scope): void {
  const head = headAt(cursor);
  cursor.expect("func");
  const scope = cursor.at("(") ? memberScope(fileScope, parseReceiver(cursor)) : fileScope;
  const name = cursor.takeName();
  if (cursor.at("[")) cursor.skipGroup();
  const entity = parseListedSignature(cursor, scope, head, name);
  // A function that is written in assembly has no body.
  if (!cursor.at("{")) return;
  cursor.skipGroup();
  endEntity(cursor, entity);
}

/** Parses the parameters and results after the name of a function or method, and lists it. */
export function parseListedSignature(cursor: GoCursor, scope: Scope, head: Head, name: string): Entity {
  const parameters = parseSignature(cursor);
  const type = scope.parentClass === null ? "function" : "method";
  const entity = addDeclaration(cursor, scope, head, { name, type, signature: cursor.signatureFrom(head.start) });
  entity.parameters = parameters;
  return entity;
}

/** Gives the bare name of the receiver's type: the `Set` of `(Set)`, `(s *Set[T])` or `(s (*Set))`. */
function parseReceiver(cursor: GoCursor): string {
  cursor.open("(");
  let typeName = cursor.atName() ? cursor.takeName() : undefined;
  let parentheses = 0;
  // If a type still follows, the first name was that of the receiver itself.
  if (typeName === undefined || cursor.atName() || cursor.at("*") || cursor.at("(")) {
    while (cursor.at("*") || cursor.at("(")) {
      if (cursor.at("(")) parentheses++;
      cursor.next();
    }
    typeName = cursor.takeName();
  }
  if (cursor.at("[")) cursor.skipGroup();
  for (; parentheses > 0; parentheses--) cursor.expect(")");
  cursor.eat(",");
  cursor.close(")");
  return typeName;
}
