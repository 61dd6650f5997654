// The statements that hold no block. Among them, assignments and `type` may declare entities.

import { wordSet } from "../syntax/lexicon.ts";
import { addEntity, type Scope } from "../syntax/listing.ts";
import { AUGMENTED_ASSIGNMENTS, NEWLINE, type PythonCursor } from "./cursor.ts";
import { atExpression, parseExpression, parseExpressionList } from "./expressions.ts";
import { collectBoundNames, lastName, type Shape } from "./shapes.ts";

const BARE_STATEMENTS = wordSet("pass break continue");
const KEYWORDS_BEFORE_EXPRESSIONS = wordSet("assert del global nonlocal raise return");
const AUGMENTING_OPERATORS = wordSet(AUGMENTED_ASSIGNMENTS);

export interface PythonScope extends Scope {
  /** In the body of an enum, the names that have been given a value. */
  assignedNames?: Set<string>;
}

/** What a statement binds. */
interface Binding {
  names: string[];
  /** False for an annotation alone, such as `a: int`. */
  hasValue: boolean;
  isTypeAlias: boolean;
}

/** The statements of one line, with `;` between them. In a function there is no `scope`. */
export function parseSimpleStatements(cursor: PythonCursor, scope: PythonScope | undefined): void {
  do parseSimpleStatement(cursor, scope);
  while (cursor.eat(";") && !cursor.at(NEWLINE));
  cursor.endLine();
}

function parseSimpleStatement(cursor: PythonCursor, scope: PythonScope | undefined): void {
  // `lazy` and `type` are keywords only before what no name could be followed by.
  if (cursor.at("lazy") && cursor.lookAhead(atImport)) cursor.next();
  if (BARE_STATEMENTS.has(cursor.token)) {
    cursor.next();
  } else if (atImport(cursor)) {
    parseImport(cursor);
  } else if (cursor.at("type") && cursor.peek().wordKind === "name") {
    parseTypeStatement(cursor, scope);
  } else if (KEYWORDS_BEFORE_EXPRESSIONS.has(cursor.token)) {
    cursor.next();
    if (atExpression(cursor)) parseExpressionList(cursor);
    // As in `raise Error from cause`.
    if (cursor.eat("from")) parseExpression(cursor);
  } else {
    parseExpressionStatement(cursor, scope);
  }
}

function atImport(cursor: PythonCursor): boolean {
  return cursor.at("import") || cursor.at("from");
}

function parseImport(cursor: PythonCursor): void {
  if (cursor.eat("from")) {
    // The three dots of `from ...a` are scanned as one token.
    while (cursor.atName() || cursor.at(".") || cursor.at("...")) cursor.next();
  }
  cursor.expect("import");
  if (cursor.at("(")) {
    cursor.skipGroup();
  } else if (!cursor.eat("*")) {
    do cursor.expectName();
    while (cursor.eat(".") || cursor.eat("as") || cursor.eat(","));
  }
}

/** `type Pair[T] = tuple[T, T]` */
function parseTypeStatement(cursor: PythonCursor, scope: Scope | undefined): void {
  const { start } = cursor;
  cursor.expect("type");
  const name = cursor.takeName();
  if (cursor.at("[")) cursor.skipGroup();
  cursor.expect("=");
  parseExpression(cursor);
  if (!scope || scope.parentClass !== null) return;
  addEntity(cursor, scope, { name, type: "type_alias", start, signature: cursor.signatureFrom(start) });
}

/** An expression or an assignment: they start alike. */
function parseExpressionStatement(cursor: PythonCursor, scope: PythonScope | undefined): void {
  const { start } = cursor;
  const { names, hasValue, isTypeAlias } = parseRestOfAssignment(cursor, parseExpressionList(cursor));
  // Check the end first, so that a statement with an error in it gives no entity.
  if (!cursor.at(NEWLINE) && !cursor.at(";")) throw cursor.unexpected(NEWLINE);
  if (!scope || names.length === 0) return;
  if (scope.parentClass === null) {
    const type = isTypeAlias ? "type_alias" : "module_variable";
    const signature = cursor.signatureFrom(start);
    for (const name of names) addEntity(cursor, scope, { name, type, start, signature });
  } else if (hasValue) {
    for (const name of names) scope.assignedNames?.add(name);
  }
}

/** What follows a statement's first expression, which may be nothing. */
function parseRestOfAssignment(cursor: PythonCursor, first: Shape): Binding {
  const binding: Binding = { names: [], hasValue: true, isTypeAlias: false };
  if (AUGMENTING_OPERATORS.has(cursor.token)) {
    // `a += 1` declares nothing.
    cursor.next();
    parseExpressionList(cursor);
  } else if (first.kind !== "sequence" && cursor.eat(":")) {
    collectBoundNames(cursor.source, first, binding.names);
    const annotation = parseExpression(cursor);
    binding.hasValue = cursor.eat("=");
    if (binding.hasValue) {
      parseExpressionList(cursor);
      binding.isTypeAlias = lastName(cursor.source, annotation) === "TypeAlias";
    }
  } else {
    // In `a = b = c`, each expression turns out to be a target when another `=` follows it.
    let last = first;
    while (cursor.eat("=")) {
      collectBoundNames(cursor.source, last, binding.names);
      last = parseExpressionList(cursor);
    }
  }
  return binding;
}
