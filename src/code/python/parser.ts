// The Python parser. `../syntax/cursor.ts` explains what all the parsers share.
//
// Python marks its blocks by indentation. Its own scanner turns that into "indent" and "dedent" tokens; this one keeps
// a number instead, `cursor.level`, which says how many blocks the current line is in. A block is then the lines that
// follow until the level drops. Each logical line ends in a `NEWLINE` token, and inside brackets there are none.
//
// The parser goes into the module, into classes, and into the clauses of `if`, `try` and the like, whose definitions
// belong to the scope around them. Nothing in a function is an entity, so after a look for its docstring, its body is
// skimmed line by line. Dicts, sets and the arguments of calls are skimmed too (`../syntax/skimming.ts`).
//
// No keyword announces a variable: `a, b = f()` looks like an expression until its `=`. So the rules for expressions,
// unlike those of the other parsers, give back a small outline of what they read (`shapes.ts`). The statement then
// asks the outline which names it binds.
//
//   cursor.ts             tokens and logical lines, with `indentation.ts` and `strings.ts`
//   statements.ts         blocks, and the statements that hold them
//   headers.ts            decorators, and the first line of a `def` or `class`
//   simple-statements.ts  assignments, imports and the rest
//   expressions.ts        expressions and parameters
//   skimming.ts           passing over a function's body
//   docstring.ts          a docstring's value

import type { PlacingHandler } from "../documentation.ts";
import { deliver, readEntities, type Scope } from "../syntax/listing.ts";
import { PythonCursor } from "./cursor.ts";
import { parseBlock } from "./statements.ts";

export const handler: PlacingHandler = {
  parse: (source, options) => deliver(readEntities(new PythonCursor(source), parseFile, options), options),
};

function parseFile(cursor: PythonCursor, scope: Scope): void {
  parseBlock(cursor, scope, 0);
}
