// Statements. Those in this file declare nothing, and are parsed only to find where they end.

import type { Scope } from "../../syntax/listing.ts";
import type { ScriptCursor } from "../cursor.ts";
import { parseOptionalAssignments } from "./commonjs.ts";
import { atDeclaration, parseDeclaration } from "./declarations.ts";
import { parseHead } from "./decorators.ts";
import { parseExpression } from "./expressions.ts";
import { atImport, parseExport, parseImport } from "./modules.ts";
import { parseBracketed } from "./operands.ts";
import { parseParameters } from "./signatures.ts";
import { parseOptionalLoopVariables } from "./variables.ts";

/** Any statement. What it declares is listed in `scope`, if there is one. */
export function parseStatement(cursor: ScriptCursor, scope: Scope | undefined): void {
  if (atDeclaration(cursor)) {
    const head = parseHead(cursor, scope);
    if (cursor.at("export")) parseExport(cursor, head);
    else parseDeclaration(cursor, head, false);
    return;
  }
  switch (cursor.token) {
    case "if":
      parseIf(cursor);
      break;
    case "return":
    case "throw":
    case "break":
    case "continue":
    case "debugger":
      parseKeywordAndValue(cursor);
      break;
    case "for":
      parseFor(cursor);
      break;
    case "while":
    case "with":
      parseWhileOrWith(cursor);
      break;
    case "do":
      parseDoWhile(cursor);
      break;
    case "switch":
      parseSwitch(cursor);
      break;
    case "try":
      parseTry(cursor);
      break;
    case "{":
      parseBlock(cursor);
      break;
    case ";":
      cursor.next();
      break;
    default:
      if (atImport(cursor)) parseImport(cursor);
      else if (!scope || cursor.hasTypes || !parseOptionalAssignments(cursor, scope)) parseExpressionOrLabelled(cursor);
  }
}

/** Statements in braces, such as a function's body. Whatever they declare is local. */
export function parseBlock(cursor: ScriptCursor): void {
  cursor.open("{");
  while (!cursor.at("}")) parseStatement(cursor, undefined);
  cursor.close("}");
}

/** The statement after an `if`, a loop or a label. It is one level down, with or without braces. */
function parseBody(cursor: ScriptCursor): void {
  if (cursor.at("{")) {
    parseBlock(cursor);
    return;
  }
  cursor.enter();
  parseStatement(cursor, undefined);
  cursor.leave();
}

/** A label, as in `outer: for (…)`, is first read as an expression. It is one if that was a single name. */
function parseExpressionOrLabelled(cursor: ScriptCursor): void {
  const nameEnd = cursor.atName() ? cursor.end : undefined;
  parseExpression(cursor);
  if (cursor.previousEnd === nameEnd && cursor.eat(":")) parseBody(cursor);
  else cursor.endStatement();
}

/** `return`, `break` and the like, with whatever follows on the same line. A label reads like an expression. */
function parseKeywordAndValue(cursor: ScriptCursor): void {
  cursor.next();
  if (!cursor.atStatementEnd()) parseExpression(cursor);
  cursor.endStatement();
}

/** Each `else if` is read by the loop, so a long chain of them is no nesting. */
function parseIf(cursor: ScriptCursor): void {
  while (cursor.eat("if")) {
    parseBracketed(cursor, "(", ")");
    parseBody(cursor);
    if (!cursor.eat("else")) return;
  }
  parseBody(cursor);
}

function parseFor(cursor: ScriptCursor): void {
  cursor.expect("for");
  cursor.eat("await");
  cursor.open("(");
  if (!cursor.at(";") && !parseOptionalLoopVariables(cursor)) parseExpression(cursor, "before-in");
  if (cursor.eat("of") || cursor.eat("in")) {
    parseExpression(cursor);
  } else {
    cursor.expect(";");
    if (!cursor.at(";")) parseExpression(cursor);
    cursor.expect(";");
    if (!cursor.at(")")) parseExpression(cursor);
  }
  cursor.close(")");
  parseBody(cursor);
}

function parseWhileOrWith(cursor: ScriptCursor): void {
  cursor.next();
  parseBracketed(cursor, "(", ")");
  parseBody(cursor);
}

function parseDoWhile(cursor: ScriptCursor): void {
  cursor.expect("do");
  parseBody(cursor);
  cursor.expect("while");
  parseBracketed(cursor, "(", ")");
  // This one semicolon may be left out even in the middle of a line.
  cursor.eat(";");
}

function parseSwitch(cursor: ScriptCursor): void {
  cursor.expect("switch");
  parseBracketed(cursor, "(", ")");
  cursor.open("{");
  while (!cursor.at("}")) {
    if (!cursor.eat("default")) {
      cursor.expect("case");
      parseExpression(cursor, "before-colon");
    }
    cursor.expect(":");
    while (!cursor.at("case") && !cursor.at("default") && !cursor.at("}")) parseStatement(cursor, undefined);
  }
  cursor.close("}");
}

function parseTry(cursor: ScriptCursor): void {
  cursor.expect("try");
  parseBlock(cursor);
  if (cursor.eat("catch")) {
    if (cursor.at("(")) parseParameters(cursor);
    parseBlock(cursor);
    if (!cursor.at("finally")) return;
  }
  // Without a `catch`, there must be a `finally`.
  cursor.expect("finally");
  parseBlock(cursor);
}
