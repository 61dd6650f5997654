// The Go parser. `../syntax/cursor.ts` explains what all the parsers share; this one is the shortest to start with.
//
// A Go file is a flat list of declarations, and each starts with a keyword that says what it is. Nothing that is
// declared inside a function is an entity, so only the outside of each declaration is parsed: names, types, signatures
// and the outermost operators of a value. Function bodies, arguments and the braces of literals are skimmed to their
// closing bracket (`../syntax/skimming.ts`).
//
// Go's grammar ends each declaration with a semicolon that nobody writes. The cursor puts one in wherever a line ends
// after a name, a literal or a closing bracket, as Go's own scanner does, so no rule has to think about lines.
//
// A method stands at the top of the file like a function, and its receiver says which type's scope it goes in. An enum
// is only known once the whole file is read (`enums.ts`).
//
//   cursor.ts       tokens, and the semicolons
//   functions.ts    functions and methods
//   specs.ts        imports, constants, variables and named types
//   types.ts        types and signatures
//   expressions.ts  values
//   entities.ts     listing what was found, with its comment (`doc-comment.ts`)

import type { PlacingHandler } from "../documentation.ts";
import { END } from "../syntax/lexicon.ts";
import { deliver, readEntities, type Scope } from "../syntax/listing.ts";
import { parseOrRecover } from "../syntax/recovery.ts";
import { GoCursor } from "./cursor.ts";
import { type EnumMembers, markEnums, parseConstants } from "./enums.ts";
import { parseFunction } from "./functions.ts";
import { parseImportSpec, parseSpecs, parseTypeSpec, parseValueSpec } from "./specs.ts";

export const handler: PlacingHandler = {
  parse: (source, options) => deliver(readEntities(new GoCursor(source), parseFile, options), options),
};

function parseFile(cursor: GoCursor, scope: Scope): void {
  const enumMembers: EnumMembers = new Map();
  while (!cursor.at(END)) parseOrRecover(cursor, scope, () => parseDeclaration(cursor, scope, enumMembers));
  markEnums(scope.listing.entities, enumMembers);
}

function parseDeclaration(cursor: GoCursor, scope: Scope, enumMembers: EnumMembers): void {
  if (cursor.at("func")) parseFunction(cursor, scope);
  else if (cursor.at("type")) parseSpecs(cursor, (head) => parseTypeSpec(cursor, scope, head));
  else if (cursor.at("var")) parseSpecs(cursor, (head) => parseValueSpec(cursor, scope, head));
  else if (cursor.at("const")) parseConstants(cursor, scope, enumMembers);
  else if (cursor.at("import")) parseSpecs(cursor, () => parseImportSpec(cursor));
  else if (cursor.eat("package")) cursor.expectName();
  else throw cursor.unexpected("a declaration");
  cursor.endLine(END);
}
