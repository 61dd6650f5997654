// Blocks, and the statements that hold them. Nested blocks recurse through these rules, so each call and each local
// variable here takes stack up to a thousand times. That is why the headers are parsed by rules that return first.

import type { Entity } from "../entity.ts";
import { syntaxError } from "../syntax/fault.ts";
import { END, wordSet } from "../syntax/lexicon.ts";
import { documentEntity, endEntity, memberScope, type Scope } from "../syntax/listing.ts";
import { parseOrRecover } from "../syntax/recovery.ts";
import { NEWLINE, type PythonCursor } from "./cursor.ts";
import { docstringAt } from "./docstring.ts";
import { parseExpressionList, parseLoopHeader } from "./expressions.ts";
import { type Head, parseClassHeader, parseFunctionHeader, parseHead } from "./headers.ts";
import { type PythonScope, parseSimpleStatements } from "./simple-statements.ts";
import { atBlockHeader, skipBlock } from "./skimming.ts";

const CLAUSE_KEYWORDS = wordSet("if elif else while for try except finally with");

/** The lines at `level`, up to one that is indented less. They are statements, or in a `match` its cases. */
export function parseBlock(cursor: PythonCursor, scope: PythonScope, level: number, holdsCases = false): void {
  const parseLine = (): void => {
    if (cursor.level > level) throw syntaxError(cursor.start, "unexpected indentation");
    if (holdsCases) parseCase(cursor, scope);
    else parseStatement(cursor, scope);
  };
  while (cursor.level >= level && !cursor.at(END)) parseOrRecover(cursor, scope, parseLine);
}

function parseStatement(cursor: PythonCursor, scope: PythonScope): void {
  const head = parseHead(cursor);
  if (cursor.at("def")) parseFunction(cursor, scope, head);
  else if (cursor.at("class") && !head.isAsync) parseClass(cursor, scope, head);
  else if (needsDefinition(cursor, head)) throw cursor.unexpected('"def"');
  else if (CLAUSE_KEYWORDS.has(cursor.token)) parseClause(cursor, scope);
  // `match` may also be a name, but no statement that starts with a name ends in a colon.
  else if (cursor.at("match") && atBlockHeader(cursor)) parseMatch(cursor, scope);
  else parseSimpleStatements(cursor, scope);
}

/** Only a definition can have decorators, and besides `def` only `for` and `with` can be `async`. */
function needsDefinition(cursor: PythonCursor, head: Head): boolean {
  return head.decorators.length > 0 || (head.isAsync && !cursor.at("for") && !cursor.at("with"));
}

/** The colon after a header. True if an indented block follows, and false if the body is on the same line. */
function parseBodyStart(cursor: PythonCursor): boolean {
  const { level } = cursor;
  cursor.expect(":");
  if (!cursor.eat(NEWLINE)) return false;
  if (cursor.level <= level) throw syntaxError(cursor.start, "expected an indented block");
  return true;
}

function parseFunction(cursor: PythonCursor, scope: Scope, head: Head): void {
  const entity = parseFunctionHeader(cursor, scope, head);
  const hasBlock = parseBodyStart(cursor);
  documentEntity(cursor, entity, docstringAt(cursor));
  if (hasBlock) skipBlock(cursor);
  else parseSimpleStatements(cursor, undefined);
  endBody(cursor, entity);
}

function parseClass(cursor: PythonCursor, scope: Scope, head: Head): void {
  const entity = parseClassHeader(cursor, scope, head);
  const inner: PythonScope = memberScope(scope, entity.name);
  if (entity.entity_type === "enum") inner.assignedNames = new Set();
  const hasBlock = parseBodyStart(cursor);
  documentEntity(cursor, entity, docstringAt(cursor));
  if (hasBlock) parseBlock(cursor, inner, cursor.level);
  else parseSimpleStatements(cursor, inner);
  endBody(cursor, entity);
  if (inner.assignedNames) entity.enum_members = enumMembers(inner.assignedNames);
}

/** The cursor is already at the next statement, past any blank lines and comments. */
function endBody(cursor: PythonCursor, entity: Entity): void {
  endEntity(cursor, entity, cursor.lastLineEnd);
}

function enumMembers(assignedNames: Set<string>): string[] {
  return [...assignedNames].filter((name) => !name.startsWith("_"));
}

/**
 * One clause, such as `if a:` or `else:`, and its body, which opens no scope. Each clause is a statement by itself
 * here, since which may follow which changes no entity. So a long chain of `elif` is no nesting.
 */
function parseClause(cursor: PythonCursor, scope: PythonScope): void {
  parseClauseHeader(cursor);
  if (parseBodyStart(cursor)) parseBlock(cursor, scope, cursor.level);
  else parseSimpleStatements(cursor, scope);
}

function parseClauseHeader(cursor: PythonCursor): void {
  const keyword = cursor.token;
  cursor.next();
  if (keyword === "else" || keyword === "try" || keyword === "finally") return;
  if (keyword === "except" && cursor.at(":")) return;
  if (keyword === "for") parseLoopHeader(cursor);
  else parseSubject(cursor);
}

/**
 * What stands between a keyword and its colon: a condition, the items of a `with` or the pattern of a `case`, which
 * reads like an expression. A guard's `if` passes for an operator, except after the comma of `case a, if b:`.
 */
function parseSubject(cursor: PythonCursor): void {
  do parseExpressionList(cursor);
  while (cursor.eat("as") || cursor.eat(":=") || cursor.eat("if"));
}

function parseMatch(cursor: PythonCursor, scope: PythonScope): void {
  parseClauseHeader(cursor);
  parseBodyStart(cursor);
  parseBlock(cursor, scope, cursor.level, true);
}

function parseCase(cursor: PythonCursor, scope: PythonScope): void {
  cursor.expectAt("case");
  parseClause(cursor, scope);
}
