// `import` and `export`. Only an export that holds a declaration or a function gives an entity.

import { syntaxError } from "../../syntax/fault.ts";
import { STRING } from "../../syntax/lexicon.ts";
import type { ScriptCursor } from "../cursor.ts";
import { addDeclaration, type Head } from "../entities.ts";
import { atDeclaration, parseDeclaration } from "./declarations.ts";
import { parseDecorators } from "./decorators.ts";
import { parseAssignment, parseExpression } from "./expressions.ts";
import { parsePrimary } from "./operands.ts";
import { parseKey } from "./patterns.ts";

/** The longest item in the braces of an import or export is `type a as b`. */
const MAX_BINDING_WORDS = 4;

/** `import("a")` and `import.meta` are expressions. */
export function atImport(cursor: ScriptCursor): boolean {
  return cursor.at("import") && cursor.lookAhead((ahead) => !ahead.at("(") && !ahead.at("."));
}

export function parseImport(cursor: ScriptCursor): void {
  cursor.expect("import");
  if (cursor.at(STRING)) {
    parseModuleName(cursor);
    return;
  }
  // A word before the bindings, such as `type` or `defer`, says how they are imported.
  if (cursor.atName() && cursor.lookAhead(atImportedBindings)) cursor.next();
  if (cursor.atName()) {
    cursor.next();
    // `import a = require("a")`, or `import a = b.c`.
    if (cursor.hasTypes && cursor.eat("=")) {
      parseExpression(cursor);
      cursor.endStatement();
      return;
    }
    if (cursor.eat(",")) parseBindings(cursor);
  } else {
    parseBindings(cursor);
  }
  cursor.expect("from");
  parseModuleName(cursor);
}

/** A name is a binding unless a string follows it: in `import type from "a"`, `type` is what is imported. */
function atImportedBindings(cursor: ScriptCursor): boolean {
  return atBindings(cursor) || (cursor.atName() && cursor.peek().token !== STRING);
}

function atBindings(cursor: ScriptCursor): boolean {
  return cursor.at("{") || cursor.at("*");
}

/** `*`, `* as name` or `{ a, b as c }`. */
function parseBindings(cursor: ScriptCursor): void {
  if (cursor.eat("*")) {
    if (cursor.eat("as")) parseKey(cursor);
    return;
  }
  cursor.open("{");
  while (!cursor.at("}")) {
    // `type` and `as` may be names as well. It doesn't matter which word is which, so they are only counted.
    for (let words = 0; words < MAX_BINDING_WORDS && (cursor.atWord() || cursor.at(STRING)); words++) cursor.next();
    cursor.endItem("}");
  }
  cursor.close("}");
}

/** The string that names a module, any attributes such as `with { type: "json" }`, and the end of the statement. */
function parseModuleName(cursor: ScriptCursor): void {
  if (!cursor.eat(STRING)) throw cursor.unexpected("a module's name");
  // Without braces after it, `with` starts the next statement. `assert` is its older spelling.
  const hasAttributes = cursor.eatKeywordIf("with", (ahead) => ahead.at("{")) || cursor.eatOnSameLine("assert");
  if (hasAttributes) parsePrimary(cursor);
  cursor.endStatement();
}

export function parseExport(cursor: ScriptCursor, head: Head): void {
  if (!head.scope) throw syntaxError(cursor.start, 'found "export" in a block: a closing brace may be missing');
  cursor.expect("export");
  // A class's decorators may stand on either side of `export`, or after `default`.
  parseDecorators(cursor, head.decorators);
  if (cursor.eat("default")) {
    parseDefaultExport(cursor, head);
  } else if (head.decorators.length > 0) {
    parseDeclaration(cursor, head, false);
  } else if (cursor.at("import")) {
    parseImport(cursor);
  } else if (cursor.hasTypes && (cursor.eat("=") || (cursor.eat("as") && cursor.eat("namespace")))) {
    // `export = a`, or `export as namespace A`.
    parseAssignment(cursor);
    cursor.endStatement();
  } else if (atBindings(cursor) || (cursor.hasTypes && cursor.eatKeywordIf("type", atBindings))) {
    parseExportedBindings(cursor);
  } else {
    parseDeclaration(cursor, head, false);
  }
}

/** What follows `export default`. */
function parseDefaultExport(cursor: ScriptCursor, head: Head): void {
  parseDecorators(cursor, head.decorators);
  // A type alias can't be a default export, so here `type` is a name.
  if (atDeclaration(cursor) && !cursor.at("type")) {
    parseDeclaration(cursor, head, true);
    return;
  }
  const callable = parseAssignment(cursor);
  if (callable) addDeclaration(cursor, head, undefined, "function", callable);
  cursor.endStatement();
}

/** `* from "a"`, `{ a } from "a"` or `{ a }`. */
function parseExportedBindings(cursor: ScriptCursor): void {
  const needsModule = cursor.at("*");
  parseBindings(cursor);
  // After `{ a }`, a `from` without a string is a name that starts the next statement.
  if (needsModule || (cursor.at("from") && cursor.peek().token === STRING)) {
    cursor.expect("from");
    parseModuleName(cursor);
  } else {
    cursor.endStatement();
  }
}
