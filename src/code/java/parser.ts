// The Java parser. `../syntax/cursor.ts` explains what all the parsers share.
//
// Java's entities are types and their members, and types nest. So the parser goes down into the body of each named
// type, and into nothing else: the bodies of methods, lambdas and anonymous classes, and all arguments, are skimmed to
// their closing bracket (`../syntax/skimming.ts`).
//
// Every declaration starts with a head of annotations and modifiers, which is read before its kind is known. A keyword
// after the head starts a type. Anything else starts a method, a constructor or a field, and what follows the first
// type tells which. A field's value has to be parsed, because a comma in it may or may not start another field:
// compare `a = b < c, d = e` with `a = new Map<B, C>()`.
//
// Java decodes `\uXXXX` anywhere in a file before it scans. The cursor reads the decoded text, while names, signatures
// and lines come from the text as it is written (`unicode-escapes.ts`).
//
//   cursor.ts        tokens
//   head.ts          annotations and modifiers
//                    and `markdown-comment.ts` for the `///` comments above them
//   declarations.ts  classes, interfaces, enums and records
//   members.ts       methods, constructors and fields
//   types.ts         types and annotations
//   expressions.ts   the values of fields

import type { PlacingHandler } from "../documentation.ts";
import { END } from "../syntax/lexicon.ts";
import { deliver, readEntities, type Scope } from "../syntax/listing.ts";
import { parseOrRecover } from "../syntax/recovery.ts";
import { END_MARK, JavaCursor } from "./cursor.ts";
import { parseDeclaration } from "./declarations.ts";
import { parseHead } from "./head.ts";
import { parseDottedName } from "./types.ts";

export const handler: PlacingHandler = {
  parse: (source, options) => deliver(readEntities(new JavaCursor(source), parseFile, options), options),
};

function parseFile(cursor: JavaCursor, scope: Scope): void {
  while (!cursor.at(END)) parseOrRecover(cursor, scope, parseTopLevelDeclaration);
}

function parseTopLevelDeclaration(cursor: JavaCursor, scope: Scope): void {
  if (cursor.eat(";") || cursor.eat(END_MARK)) return;
  // A package or a module may have annotations too.
  const head = parseHead(cursor);
  if (cursor.at("package")) parsePackage(cursor);
  else if (cursor.at("import")) parseImport(cursor);
  else if (atKeywordBeforeName(cursor, "module") || atKeywordBeforeName(cursor, "open")) parseModule(cursor);
  // This takes methods and fields as well, which a compact source file has outside any class.
  else parseDeclaration(cursor, scope, head);
}

/** `module` and `open` may also name a package, as in `import module.Part`. As keywords, a name follows them. */
function atKeywordBeforeName(cursor: JavaCursor, keyword: string): boolean {
  return cursor.at(keyword) && cursor.peek().wordKind === "name";
}

function parsePackage(cursor: JavaCursor): void {
  cursor.expect("package");
  parseDottedName(cursor);
  cursor.expect(";");
}

function parseImport(cursor: JavaCursor): void {
  cursor.expect("import");
  if (cursor.at("static") || atKeywordBeforeName(cursor, "module")) cursor.next();
  cursor.expectName();
  while (cursor.eat(".") && !cursor.eat("*")) cursor.expectName();
  cursor.expect(";");
}

/** The declaration in a `module-info.java`, which holds no entity. */
function parseModule(cursor: JavaCursor): void {
  cursor.eat("open");
  cursor.expect("module");
  parseDottedName(cursor);
  cursor.expectGroup("{");
}
