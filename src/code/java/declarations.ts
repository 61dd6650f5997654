// Classes, interfaces, enums and records, which may be nested in each other.

import type { Entity } from "../entity.ts";
import { END } from "../syntax/lexicon.ts";
import { endClass, memberScope, type Scope } from "../syntax/listing.ts";
import { parseOrRecover } from "../syntax/recovery.ts";
import type { JavaCursor } from "./cursor.ts";
import { addDeclaration, type Head, parseHead } from "./head.ts";
import { type JavaScope, parseMethodOrFields, parseParameters } from "./members.ts";
import { parseAnnotations, parseOptionalTypeClause, parseOptionalTypeParameters } from "./types.ts";

/** What follows a declaration's head. */
export function parseDeclaration(cursor: JavaCursor, scope: JavaScope, head: Head): void {
  // `record` is no reserved word, so a name must follow.
  const isRecord = cursor.at("record") && cursor.peek().wordKind === "name";
  const isType = isRecord || cursor.at("class") || cursor.at("interface") || cursor.at("enum");
  if (isType) parseTypeDeclaration(cursor, scope, head);
  else parseMethodOrFields(cursor, scope, head);
}

function parseTypeDeclaration(cursor: JavaCursor, scope: Scope, head: Head): void {
  const keyword = cursor.token;
  cursor.next();
  const decodedName = cursor.text.slice(cursor.start, cursor.end);
  const entity = parseTypeHeader(cursor, scope, head, keyword);
  const inner: JavaScope = { ...memberScope(scope, entity.name), owner: { keyword, decodedName } };
  cursor.open("{");
  if (keyword === "enum") parseEnumConstants(cursor, entity.enum_members);
  while (!cursor.at("}") && !cursor.at(END)) parseOrRecover(cursor, inner, parseMember);
  endClass(cursor, entity);
  cursor.close("}");
}

/** From a type's name up to its body. Lists the type. */
function parseTypeHeader(cursor: JavaCursor, scope: Scope, head: Head, keyword: string): Entity {
  const name = cursor.takeName();
  parseOptionalTypeParameters(cursor);
  if (keyword === "record") parseParameters(cursor);
  const extended = parseOptionalTypeClause(cursor, "extends");
  const implemented = parseOptionalTypeClause(cursor, "implements");
  parseOptionalTypeClause(cursor, "permits");
  const type = keyword === "interface" || keyword === "enum" ? keyword : "class";
  const entity = addDeclaration(cursor, scope, head, name, type);
  entity.base_classes = [...extended, ...implemented];
  return entity;
}

/** Adds each constant to `names` as it is read, so that an error doesn't cost those before it. */
function parseEnumConstants(cursor: JavaCursor, names: string[]): void {
  do {
    parseAnnotations(cursor);
    // The list may be empty, or end in a comma.
    if (cursor.atName()) {
      names.push(cursor.takeName());
      if (cursor.at("(")) cursor.skipGroup();
      if (cursor.at("{")) cursor.skipGroup();
    }
  } while (cursor.eat(","));
  if (!cursor.at("}")) cursor.expect(";");
}

function parseMember(cursor: JavaCursor, scope: JavaScope): void {
  if (cursor.eat(";")) return;
  const head = parseHead(cursor);
  if (cursor.at("{") && mayStartInitializer(head)) cursor.skipStatements();
  else parseDeclaration(cursor, scope, head);
}

/** An initializer is a block with at most `static` before it. After any other head, a method's name is lost. */
function mayStartInitializer({ annotations, modifiers }: Head): boolean {
  return annotations.length === 0 && modifiers.every((modifier) => modifier === "static");
}
