// `import`, `const`, `var` and `type` are each followed by one spec, or by a group of them in parentheses.
// "Spec" is Go's word for such a line: the `Red = iota` in `const ( Red = iota; Green )`.

import { STRING } from "../syntax/lexicon.ts";
import { endEntity, memberScope, type Scope } from "../syntax/listing.ts";
import type { GoCursor } from "./cursor.ts";
import { addDeclaration, type Head, headAt } from "./entities.ts";
import { parseExpression } from "./expressions.ts";
import { parseListedSignature } from "./functions.ts";
import { atType, atTypeParameters, parseRestOfTypeName, parseType, parseTypeAfterName } from "./types.ts";

/** A lone spec has the first line and the comment of its keyword. In a group, each has its own. */
interface SpecHead extends Head {
  keyword: string;
  /** Where the spec itself starts, after any keyword. */
  specStart: number;
}

export interface ValueSpec {
  names: string[];
  /**
   * The type that it states, or that it converts its one value to. Empty if it has a value and neither of those, and
   * `undefined` if it is names alone, which in a group of constants repeats the spec before it.
   */
  typeName: string | undefined;
}

/** The current keyword, and the spec or the group of specs after it. */
export function parseSpecs(cursor: GoCursor, parseSpec: (head: SpecHead) => void): void {
  const keyword = cursor.token;
  const keywordHead = headAt(cursor);
  const parseSpecWith = ({ start, documented }: Head): void =>
    parseSpec({ start, documented, keyword, specStart: cursor.start });
  cursor.next();
  if (!cursor.at("(")) {
    parseSpecWith(keywordHead);
    return;
  }
  cursor.open("(");
  while (!cursor.at(")")) {
    parseSpecWith(headAt(cursor));
    cursor.endLine(")");
  }
  cursor.close(")");
}

/** The keyword, and the spec as far as it has been read. */
function specSignature(cursor: GoCursor, head: SpecHead): string {
  return cursor.signatureFrom(head.specStart, `${head.keyword} `);
}

export function parseImportSpec(cursor: GoCursor): void {
  if (cursor.atName() || cursor.at(".")) cursor.next();
  if (!cursor.eat(STRING)) throw cursor.unexpected("an import path");
}

/** A spec of constants or variables: `a, b T = 1, 2`. */
export function parseValueSpec(cursor: GoCursor, scope: Scope, head: SpecHead): ValueSpec {
  const names = [cursor.takeName()];
  while (cursor.eat(",")) names.push(cursor.takeName());
  let typeName: string | undefined;
  if (atType(cursor)) {
    const { start } = cursor;
    parseType(cursor);
    typeName = cursor.source.slice(start, cursor.previousEnd);
  }
  if (cursor.eat("=")) {
    const conversion = parseValues(cursor);
    typeName ??= conversion ?? "";
  } else if (typeName === undefined && head.keyword === "var") {
    throw cursor.unexpected('a type or "="');
  }
  const signature = specSignature(cursor, head);
  for (const name of names) addDeclaration(cursor, scope, head, { name, type: "module_variable", signature });
  return { names, typeName };
}

/** If there is one value and it is a conversion, gives the type's name. */
function parseValues(cursor: GoCursor): string | undefined {
  const conversion = parseExpression(cursor);
  if (!cursor.at(",")) return conversion;
  while (cursor.eat(",")) parseExpression(cursor);
  return undefined;
}

export function parseTypeSpec(cursor: GoCursor, scope: Scope, head: SpecHead): void {
  const name = cursor.takeName();
  if (atTypeParameters(cursor)) cursor.skipGroup();
  cursor.eat("=");
  const isStruct = cursor.eat("struct");
  if (!isStruct && !cursor.eat("interface")) {
    parseType(cursor);
    addDeclaration(cursor, scope, head, { name, type: "type_alias", signature: specSignature(cursor, head) });
    return;
  }
  const type = isStruct ? "class" : "interface";
  const entity = addDeclaration(cursor, scope, head, { name, type, signature: specSignature(cursor, head) });
  const inner = memberScope(scope, name);
  cursor.open("{");
  while (!cursor.at("}")) {
    const embedded = isStruct ? parseField(cursor) : parseInterfaceElement(cursor, inner);
    if (embedded !== undefined) entity.base_classes.push(embedded);
    cursor.endLine("}");
  }
  cursor.close("}");
  endEntity(cursor, entity);
}

/** A line of a struct. If it is an embedded field, which has a type and no name, gives that type. */
function parseField(cursor: GoCursor): string | undefined {
  const { start } = cursor;
  const isPointer = cursor.eat("*");
  cursor.expectName();
  let isEmbedded: boolean;
  if (isPointer) {
    parseRestOfTypeName(cursor);
    isEmbedded = true;
  } else if (cursor.at(",")) {
    while (cursor.eat(",")) cursor.expectName();
    parseType(cursor);
    isEmbedded = false;
  } else {
    isEmbedded = !parseTypeAfterName(cursor);
  }
  const embedded = isEmbedded ? cursor.textFrom(start) : undefined;
  // A tag, such as `json:"name"`.
  cursor.eat(STRING);
  return embedded;
}

/** A line of an interface: a method, a union such as `~int | string`, or one type's name, which it gives. */
function parseInterfaceElement(cursor: GoCursor, scope: Scope): string | undefined {
  if (cursor.atName()) {
    const head = headAt(cursor);
    const name = cursor.takeName();
    if (cursor.at("(")) {
      parseListedSignature(cursor, scope, head, name);
      return undefined;
    }
    parseRestOfTypeName(cursor);
    if (!cursor.eat("|")) return cursor.textFrom(head.start);
  }
  do {
    cursor.eat("~");
    parseType(cursor);
  } while (cursor.eat("|"));
  return undefined;
}
