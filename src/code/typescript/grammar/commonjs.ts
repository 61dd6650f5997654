// Before JavaScript had modules and classes, it declared things by assignment, and much code still does:
//
//   exports.a = …, module.exports.a = …       a function, a class or a variable
//   module.exports = …                        a function, a class, or an object of functions
//   A.prototype.b = …, A.prototype = { … }    methods
//
// Only a whole statement at the top of a file counts. `exports.a = a` names what is declared elsewhere, so it doesn't.

import { END } from "../../syntax/lexicon.ts";
import { memberScope, type Scope } from "../../syntax/listing.ts";
import type { Span } from "../../syntax/source-text.ts";
import type { ScriptCursor } from "../cursor.ts";
import { addDeclaration, type Head } from "../entities.ts";
import { parseClass } from "./classes.ts";
import { parseHead } from "./decorators.ts";
import { parseAssignment, parseExpression } from "./expressions.ts";
import { parseRestOfFunction } from "./functions.ts";
import { atKey, eatAccessorKeyword, parseKey, parseName } from "./patterns.ts";
import { atSignature } from "./signatures.ts";

const EXPORTS = /^(?:module\.)?exports$/;
/** Compilers set every export to this before they give it its value. */
const PLACEHOLDER = "void 0";
/** By this they mark a file that was a module. Nobody wrote it. */
const COMPILERS_MARK = "__esModule";

/** What an assignment declares into: the exports or a prototype. With no `name`, it replaces the whole of that. */
interface Target {
  scope: Scope;
  name?: Span;
}

/** A statement that starts with `a.b =`, and lists what it declares. If none starts here, it stays and gives false. */
export function parseOptionalAssignments(cursor: ScriptCursor, scope: Scope): boolean {
  const head: Head = { scope, start: cursor.start, docComment: cursor.docComment, decorators: [] };
  const targets: Target[] = [];
  // `exports.a = exports.b = …` declares both.
  while (cursor.atName() && cursor.attempt("target", () => parseTarget(cursor, scope, targets)));
  if (cursor.start === head.start) return false;

  const { entities } = scope.listing;
  const [listedBefore, valueStart] = [entities.length, cursor.mark()];
  parseValue(cursor, head, targets);
  if (!cursor.at(";") && !cursor.at(END)) {
    // The statement may go on, as in `exports.a = {…}.b`. Then what was read is only a part of its value.
    const { previousEnd } = cursor;
    cursor.reset(valueStart);
    parseAssignment(cursor);
    if (cursor.previousEnd > previousEnd || cursor.at(",")) entities.length = listedBefore;
    if (cursor.eat(",")) parseExpression(cursor);
    else if (cursor.previousEnd > previousEnd) addVariables(cursor, head, targets);
  }
  cursor.endStatement();
  return true;
}

/** `a.b.c =` or `a.b[c] =`. Adds it to `targets` if it can declare something. */
function parseTarget(cursor: ScriptCursor, scope: Scope, targets: Target[]): boolean {
  const parts = [parseName(cursor)];
  while (cursor.eat(".")) {
    if (!cursor.atWord()) return false;
    parts.push(parseKey(cursor));
  }
  if (cursor.at("[")) parts.push(parseKey(cursor));
  if (!cursor.eat("=")) return false;

  const names = parts.map((part) => cursor.source.textOfSpan(part));
  const owner = names.slice(0, -1);
  const [whole, memberOf] = [names, owner].map((path) => (path.at(-1) === "prototype" ? path.at(-2) : undefined));
  if (whole !== undefined) targets.push({ scope: memberScope(scope, whole) });
  else if (memberOf !== undefined) targets.push({ scope: memberScope(scope, memberOf), name: parts.at(-1) });
  else if (names.join(".") === "module.exports") targets.push({ scope });
  else if (EXPORTS.test(owner.join(".")) && names.at(-1) !== COMPILERS_MARK)
    targets.push({ scope, name: parts.at(-1) });
  return true;
}

function parseValue(cursor: ScriptCursor, head: Head, targets: readonly Target[]): void {
  const whole = targets.find(({ name }) => name === undefined);
  const exported = targets.find(isExport);
  if (exported && cursor.at("class")) {
    parseClass(cursor, head, true, exported.name);
  } else if (whole && cursor.at("{")) {
    parseListedObject(cursor, whole);
  } else {
    const { start } = cursor;
    const nameEnd = cursor.atName() ? cursor.end : undefined;
    const ownName = peekFunctionName(cursor);
    const callable = parseAssignment(cursor);
    if (callable) {
      for (const target of targets) {
        if (target.name === undefined && !isExport(target)) continue;
        addDeclaration(cursor, { ...head, scope: target.scope }, target.name ?? ownName, typeIn(target), callable);
      }
    } else if (cursor.previousEnd !== nameEnd && cursor.signatureFrom(start) !== PLACEHOLDER) {
      addVariables(cursor, head, targets);
    }
  }
}

function addVariables(cursor: ScriptCursor, head: Head, targets: readonly Target[]): void {
  for (const { name } of targets.filter(isExport)) if (name) addDeclaration(cursor, head, name, "module_variable");
}

/** The `a` of `async function* a() {}`. */
function peekFunctionName(cursor: ScriptCursor): Span | undefined {
  const mark = cursor.mark();
  cursor.eat("async");
  const isFunction = cursor.eat("function");
  if (isFunction) cursor.eat("*");
  const name = isFunction && cursor.atName() ? parseName(cursor) : undefined;
  cursor.reset(mark);
  return name;
}

/** An object whose methods, and properties that are functions, are entities. */
function parseListedObject(cursor: ScriptCursor, target: Target): void {
  cursor.open("{");
  while (!cursor.at("}")) {
    if (cursor.eat("...")) parseAssignment(cursor);
    else parseListedProperty(cursor, target);
    cursor.endItem("}");
  }
  cursor.close("}");
}

function parseListedProperty(cursor: ScriptCursor, target: Target): void {
  const head = parseHead(cursor, target.scope);
  const isAsync = cursor.eatKeywordIf("async", (ahead) => atKey(ahead) || ahead.at("*"));
  cursor.eat("*");
  // To those who import it, an exported getter is no function.
  if (eatAccessorKeyword(cursor) && isExport(target)) head.scope = undefined;
  const name = parseKey(cursor);
  if (atSignature(cursor)) {
    parseRestOfFunction(cursor, head, name, typeIn(target), isAsync);
  } else if (cursor.eat(":")) {
    const callable = parseAssignment(cursor);
    if (callable) addDeclaration(cursor, head, name, typeIn(target), callable);
  }
}

function isExport({ scope }: Target): boolean {
  return scope.parentClass === null;
}

function typeIn(target: Target): "function" | "method" {
  return isExport(target) ? "function" : "method";
}
