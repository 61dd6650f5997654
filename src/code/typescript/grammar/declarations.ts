// Telling a declaration from a statement, and the declarations that only TypeScript has.

import { END, NAME, STRING, wordSet } from "../../syntax/lexicon.ts";
import { endEntity, type Scope } from "../../syntax/listing.ts";
import { parseOrRecover } from "../../syntax/recovery.ts";
import type { ScriptCursor } from "../cursor.ts";
import { addDeclaration, addType, type Head } from "../entities.ts";
import { parseBases, parseClass } from "./classes.ts";
import { parseAssignment } from "./expressions.ts";
import { parseFunctionDeclaration } from "./functions.ts";
import { atPattern, parseKey, parseName } from "./patterns.ts";
import { parseOptionalTypeParameters } from "./signatures.ts";
import { parseBlock, parseStatement } from "./statements.ts";
import { parseTypeMembers } from "./type-members.ts";
import { parseType } from "./types.ts";
import { eatVariableKeyword, parseListedVariables, parseLocalVariables } from "./variables.ts";

const DECLARATION_STARTS = wordSet(`@ export var let const using await function async class enum interface type
  namespace module global abstract declare`);

export function atDeclaration(cursor: ScriptCursor): boolean {
  if (cursor.at(NAME) || !DECLARATION_STARTS.has(cursor.token)) return false;
  // Most of these words may also be names, as in `type = 1` or `module.exports`. The next token tells.
  return !cursor.atName() || isUsedAsKeyword(cursor, cursor.token);
}

function isUsedAsKeyword(cursor: ScriptCursor, word: string): boolean {
  return cursor.lookAhead((ahead) => {
    if (word === "let") return atPattern(ahead);
    if (word === "global") return ahead.hasTypes && ahead.at("{");
    // Before a line break, any other is a name and a whole statement.
    if (ahead.startsLine) return false;
    if (word === "async") return ahead.at("function");
    if (word === "await") return ahead.at("using") && ahead.lookAhead((third) => third.atName() && !third.startsLine);
    if (word === "using") return ahead.atName();
    if (!ahead.hasTypes) return false;
    if (word === "abstract") return ahead.at("class");
    if (word === "declare") return DECLARATION_STARTS.has(ahead.token);
    // `interface`, `type`, `namespace` and `module` are left.
    return ahead.atName() || (word === "module" && ahead.at(STRING));
  });
}

/** What follows a declaration's decorators and any `export`. Only a default export `mayBeNameless`. */
export function parseDeclaration(cursor: ScriptCursor, head: Head, mayBeNameless: boolean): void {
  while (cursor.hasTypes && (cursor.at("declare") || cursor.at("abstract"))) cursor.next();
  if (cursor.at("class")) {
    parseClass(cursor, head, mayBeNameless);
  } else if (head.decorators.length > 0) {
    throw cursor.unexpected('"class"');
  } else if (cursor.at("function") || cursor.at("async")) {
    parseFunctionDeclaration(cursor, head, mayBeNameless);
  } else if (eatVariableKeyword(cursor)) {
    // `const enum` starts like a variable.
    if (cursor.hasTypes && cursor.eat("enum")) parseEnum(cursor, head);
    else if (head.scope) parseListedVariables(cursor, head.scope, head);
    else parseLocalVariables(cursor);
  } else if (!cursor.hasTypes) {
    throw cursor.unexpected("a declaration");
  } else if (cursor.eat("interface")) {
    parseInterface(cursor, head);
  } else if (cursor.eat("enum")) {
    parseEnum(cursor, head);
  } else if (cursor.eat("type")) {
    parseTypeAlias(cursor, head);
  } else if (cursor.at("namespace") || cursor.at("module") || cursor.at("global")) {
    parseNamespace(cursor, head.scope);
  } else {
    throw cursor.unexpected("a declaration");
  }
}

/** What follows `interface`. */
function parseInterface(cursor: ScriptCursor, head: Head): void {
  const name = parseName(cursor);
  parseOptionalTypeParameters(cursor);
  const listed = addType(cursor, head, name, "interface", parseBases(cursor));
  parseTypeMembers(cursor, listed?.members);
  if (listed) endEntity(cursor, listed.entity);
}

/** What follows `enum`. */
function parseEnum(cursor: ScriptCursor, head: Head): void {
  const entity = addDeclaration(cursor, head, parseName(cursor), "enum");
  cursor.open("{");
  while (!cursor.at("}")) {
    const key = parseKey(cursor);
    entity?.enum_members.push(cursor.source.textOfSpan(key));
    if (cursor.eat("=")) parseAssignment(cursor);
    cursor.endItem("}");
  }
  cursor.close("}");
  if (entity) endEntity(cursor, entity);
}

/** What follows `type`. */
function parseTypeAlias(cursor: ScriptCursor, head: Head): void {
  const name = parseName(cursor);
  parseOptionalTypeParameters(cursor);
  cursor.expect("=");
  parseType(cursor);
  addDeclaration(cursor, head, name, "type_alias");
  cursor.endStatement();
}

/** `namespace A.B {…}`, `module "a" {…}` or `global {…}`. It is no entity, but what it declares are. */
function parseNamespace(cursor: ScriptCursor, outer: Scope | undefined): void {
  const { depth } = cursor;
  const path = parseNamespaceHeader(cursor);
  if (path === "" && !cursor.at("{")) {
    // `declare module "a";` needs no body.
    cursor.endStatement();
  } else if (outer) {
    const inner = { listing: outer.listing, prefix: outer.prefix + path, parentClass: null };
    cursor.open("{");
    while (!cursor.at("}") && !cursor.at(END)) parseOrRecover(cursor, inner, parseStatement);
    cursor.close("}");
  } else {
    parseBlock(cursor);
  }
  // Leave the levels that a dotted name has entered.
  cursor.depth = depth;
}

/** The keyword and the name. Gives what it adds to qualified names, such as `A.B.`, or nothing. */
function parseNamespaceHeader(cursor: ScriptCursor): string {
  const isGlobal = cursor.at("global");
  cursor.next();
  if (isGlobal || cursor.eat(STRING)) return "";
  let path = `${cursor.takeName()}.`;
  while (cursor.eat(".")) {
    path += `${cursor.source.slice(cursor.start, cursor.end)}.`;
    cursor.expectWord();
    // `A.B` is one namespace in another.
    cursor.enter();
  }
  return path;
}
