// Classes and their members.

import type { Entity } from "../../entity.ts";
import { END, wordSet } from "../../syntax/lexicon.ts";
import { endClass, type Scope } from "../../syntax/listing.ts";
import { parseOrRecover } from "../../syntax/recovery.ts";
import type { Span } from "../../syntax/source-text.ts";
import type { ScriptCursor } from "../cursor.ts";
import { addDeclaration, addType, type Head, type ListedType } from "../entities.ts";
import { parseHead } from "./decorators.ts";
import { parseAssignment } from "./expressions.ts";
import { parseRestOfFunction } from "./functions.ts";
import { parseOptionalSuffix, parsePrimary } from "./operands.ts";
import { atKey, eatAccessorKeyword, parseKey, parseName } from "./patterns.ts";
import { atSignature, parseOptionalAnnotation, parseOptionalTypeParameters } from "./signatures.ts";
import { parseBlock } from "./statements.ts";
import { atIndexSignature, parseIndexSignature } from "./type-members.ts";
import { parseTypeArguments } from "./types.ts";

const JAVASCRIPT_MODIFIERS = wordSet("static async accessor");
const TYPESCRIPT_MODIFIERS = wordSet("public private protected abstract override readonly declare");

/** A class that is a value. Neither it nor its members are entities. */
export function parseClassExpression(cursor: ScriptCursor): void {
  // `class extends class extends …` nests without brackets.
  cursor.enter();
  parseClass(cursor, parseHead(cursor, undefined), true);
  cursor.leave();
}

/** It is listed as `givenName`, if it has one besides its own: `exports.A = class B {}`. */
export function parseClass(cursor: ScriptCursor, head: Head, mayBeNameless: boolean, givenName?: Span): void {
  const listed = parseClassHeader(cursor, head, mayBeNameless, givenName);
  cursor.open("{");
  while (!cursor.at("}") && !cursor.at(END)) {
    // After an error in a local class, it is the declaration around it that recovers.
    if (listed) parseOrRecover(cursor, listed.members, parseMember);
    else parseMember(cursor, undefined);
  }
  if (listed) endClass(cursor, listed.entity);
  cursor.close("}");
}

/** From `class` up to the body. */
function parseClassHeader(
  cursor: ScriptCursor,
  head: Head,
  mayBeNameless: boolean,
  givenName: Span | undefined,
): ListedType | undefined {
  cursor.expect("class");
  // `class implements A {}` has no name, while `class implements {}` has.
  const hasName = cursor.atName() && !(cursor.at("implements") && cursor.peek().wordKind === "name");
  const name = hasName || !mayBeNameless ? parseName(cursor) : undefined;
  parseOptionalTypeParameters(cursor);
  return addType(cursor, head, givenName ?? name, "class", parseBases(cursor));
}

/** Any `extends` and `implements` clauses, of a class or an interface. A base may be an expression: `mixin(A)`. */
export function parseBases(cursor: ScriptCursor): Span[] {
  const bases: Span[] = [];
  while (cursor.eat("extends") || (cursor.hasTypes && cursor.eat("implements"))) {
    do {
      const { start } = cursor;
      while (cursor.at("new")) cursor.next();
      cursor.eatKeywordIf("async", (ahead) => ahead.at("function"));
      parsePrimary(cursor);
      do {
        // Here a `<` can't be a comparison, so there is no need to guess.
        if (cursor.hasTypes && cursor.at("<")) parseTypeArguments(cursor);
      } while (parseOptionalSuffix(cursor));
      bases.push(cursor.spanFrom(start));
    } while (cursor.eat(","));
  }
  return bases;
}

function parseMember(cursor: ScriptCursor, scope: Scope | undefined): void {
  if (cursor.eat(";")) return;
  const head = parseHead(cursor, scope);
  let isStatic = false;
  let isAsync = false;
  // A second `static` is the member's name.
  while (atModifier(cursor) && !(isStatic && cursor.at("static"))) {
    isStatic ||= cursor.at("static");
    isAsync ||= cursor.at("async");
    cursor.next();
  }
  if (isStatic && cursor.at("{")) {
    parseBlock(cursor);
  } else if (atIndexSignature(cursor)) {
    parseIndexSignature(cursor);
    cursor.endStatement();
  } else {
    const entity = parseMethodOrProperty(cursor, head, isAsync);
    if (entity) entity.is_static = isStatic;
  }
}

/** These words are modifiers if more of the member follows, and else its name. */
function atModifier(cursor: ScriptCursor): boolean {
  const { token } = cursor;
  if (!JAVASCRIPT_MODIFIERS.has(token) && !(cursor.hasTypes && TYPESCRIPT_MODIFIERS.has(token))) return false;
  // Before a line break, any of them but `static` is a property with no value.
  return cursor.lookAhead(token === "static" ? atRestOfMember : (ahead) => !ahead.startsLine && atRestOfMember(ahead));
}

function atRestOfMember(cursor: ScriptCursor): boolean {
  return atKey(cursor) || cursor.at("*") || cursor.at("{");
}

/** What follows a member's modifiers. A property is listed, as a method, only if its value is a function. */
function parseMethodOrProperty(cursor: ScriptCursor, head: Head, isAsync: boolean): Entity | undefined {
  const mustBeMethod = cursor.eat("*") || eatAccessorKeyword(cursor) || isAsync;
  const name = parseKey(cursor);
  // `a?: T` may be missing, and `a!: T` is set elsewhere.
  if (cursor.hasTypes && !cursor.eat("?")) cursor.eatOnSameLine("!");
  if (mustBeMethod || atSignature(cursor)) return parseRestOfFunction(cursor, head, name, "method", isAsync);
  parseOptionalAnnotation(cursor);
  const callable = cursor.eat("=") ? parseAssignment(cursor) : undefined;
  const entity = callable && addDeclaration(cursor, head, name, "method", callable);
  cursor.endStatement();
  return entity;
}
