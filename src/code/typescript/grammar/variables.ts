// `const`, `let`, `var` and `using`. In `let a = 1, { b, c } = d`, each part between the commas is a declarator.

import { readDocComment } from "../../syntax/docstring.ts";
import { addEntity, type Documented, documentEntity, type Scope } from "../../syntax/listing.ts";
import type { Span } from "../../syntax/source-text.ts";
import type { ScriptCursor } from "../cursor.ts";
import { describeCallable, type Head } from "../entities.ts";
import { atDeclaration } from "./declarations.ts";
import { parseAssignment } from "./expressions.ts";
import { parsePattern } from "./patterns.ts";
import { parseOptionalAnnotation } from "./signatures.ts";

/** What a declarator takes from its statement. */
interface DeclaratorHead {
  /** Where the statement starts, or for a later declarator where that itself does. */
  start: number;
  /** For a later declarator, the statement's keywords, with which its signature starts too. */
  signaturePrefix: string;
  documented: Documented;
}

export function eatVariableKeyword(cursor: ScriptCursor): boolean {
  if (cursor.eat("await")) {
    cursor.expect("using");
    return true;
  }
  return cursor.eat("const") || cursor.eat("let") || cursor.eat("var") || cursor.eat("using");
}

/** What follows the keyword, in a place where variables are entities. */
export function parseListedVariables(cursor: ScriptCursor, scope: Scope, { start, docComment }: Head): void {
  const keywordEnd = cursor.previousEnd;
  const documented = readDocComment(cursor.source, docComment);
  parseListedDeclarator(cursor, scope, { start, signaturePrefix: "", documented });
  let signaturePrefix: string | undefined;
  while (cursor.eat(",")) {
    signaturePrefix ??= `${cursor.source.signatureOf(start, keywordEnd)} `;
    parseListedDeclarator(cursor, scope, { start: cursor.start, signaturePrefix, documented });
  }
  cursor.endStatement();
}

/** Lists each name that the declarator binds. */
function parseListedDeclarator(cursor: ScriptCursor, scope: Scope, head: DeclaratorHead): void {
  const { source } = cursor;
  const { start } = head;
  const isPlainName = cursor.atName();
  const names: Span[] = [];
  parseBinding(cursor, names);
  const value = cursor.eat("=") ? parseAssignment(cursor) : undefined;
  // A pattern takes a function apart, so its names are no functions.
  const callable = isPlainName ? value : undefined;
  const type = callable ? "function" : "module_variable";
  const signature = source.signatureOf(start, callable?.signatureEnd ?? cursor.previousEnd, head.signaturePrefix);
  for (const name of names) {
    const entity = addEntity(cursor, scope, { name: source.textOfSpan(name), type, start, signature });
    documentEntity(cursor, entity, head.documented);
    if (callable) describeCallable(cursor, entity, callable);
  }
}

/** What follows the keyword, in a function or a block. */
export function parseLocalVariables(cursor: ScriptCursor): void {
  do {
    parseBinding(cursor);
    if (cursor.eat("=")) parseAssignment(cursor);
  } while (cursor.eat(","));
  cursor.endStatement();
}

/** A declarator up to its `=`. Adds the names that it binds to `bound`. */
function parseBinding(cursor: ScriptCursor, bound?: Span[]): void {
  parsePattern(cursor, bound);
  // `let a!: T` says that the variable is set elsewhere.
  if (cursor.hasTypes) cursor.eatOnSameLine("!");
  parseOptionalAnnotation(cursor);
}

/** The variables that a `for` declares, with their keyword. False if it starts with an expression instead. */
export function parseOptionalLoopVariables(cursor: ScriptCursor): boolean {
  if (!atDeclaration(cursor)) return false;
  // In `for (using of list)`, `using` is the variable.
  if (cursor.at("using") && cursor.peek().token === "of") return false;
  if (!eatVariableKeyword(cursor)) return false;
  do {
    parsePattern(cursor);
    parseOptionalAnnotation(cursor);
    if (cursor.eat("=")) parseAssignment(cursor, "before-in");
  } while (cursor.eat(","));
  return true;
}
