// The TypeScript and JavaScript parser. `../syntax/cursor.ts` explains what all the parsers share.
//
// This one can't skim a function's body as the others do. A `/` may start a regular expression or divide, and a `<`
// may open JSX, open types or compare. Only the grammar knows which, and the answer decides whether the quotes and
// brackets that follow count. So every statement and expression is parsed, though only to find where it ends.
//
// The same rules serve inside and outside functions. Those that can declare something take a `scope`, which is
// `undefined` wherever declarations are local and so are no entities. A variable whose value is a function is listed
// as a function, so `parseAssignment` gives back a `Callable` if the value was nothing else.
//
// JavaScript is the same grammar with types switched off (`cursor.hasTypes`) and JSX switched on (`cursor.hasJsx`).
//
// Three things make the grammar hard to read from left to right:
//
// - Most keywords, such as `type`, `async` and `get`, may also be names. A look at the next token tells.
// - Semicolons may be left out, so a line break can end a statement. Rules ask `cursor.startsLine`.
// - Some forms start alike for any number of tokens: `(a, b)` and `(a, b) => c`, or `a < b` and `a<b>(c)`. There the
//   parser tries one reading, and comes back if it fails (`cursor.attempt`).
//
// The rules are in `grammar/`:
//
//   statements.ts    blocks, `if`, loops and the other statements that declare nothing
//   declarations.ts  telling a declaration from a statement; interfaces, enums, type aliases and namespaces
//   modules.ts       `import` and `export`
//   commonjs.ts      assignments to `exports` and to prototypes
//   variables.ts     `const`, `let`, `var` and `using`
//   functions.ts     functions, and `arrows.ts` for arrow functions
//   classes.ts       classes, and `decorators.ts`
//   signatures.ts    parameters, and `patterns.ts` for names, keys and destructuring
//   expressions.ts   operators, and `operands.ts`, `literals.ts` and `jsx.ts` for what stands between them
//   types.ts         types, and `type-members.ts` for what stands in their braces
//
// An expression may hold a function, a function statements, and a statement expressions, so those files import each
// other in a circle. That is safe because they export only function declarations, which exist before any module runs.
// A constant that several of them need goes in `tokens.ts`.
//
// Deep input takes several calls for each level, and a thousand levels must fit the stack. So a rule that leads to a
// body often leaves the part before it, its header, to another rule that has returned by then.

import type { PlacingHandler, PlacingOptions } from "../documentation.ts";
import type { Entity } from "../entity.ts";
import { END } from "../syntax/lexicon.ts";
import { deliver, type Reading, readEntities, type Scope } from "../syntax/listing.ts";
import { parseOrRecover } from "../syntax/recovery.ts";
import { ScriptCursor, type Syntax } from "./cursor.ts";
import { parseStatement } from "./grammar/statements.ts";

const TS: Syntax = { types: true, jsx: false };
const TSX: Syntax = { types: true, jsx: true };
const JAVASCRIPT: Syntax = { types: false, jsx: true };

export const typescriptHandler: PlacingHandler = {
  parse(source, options): Entity[] {
    const fileName = options?.fileName ?? "";
    if (/\.[cm]?ts$/.test(fileName)) return deliver(readAs(TS, source, options), options);
    if (fileName.endsWith(".tsx")) return deliver(readAs(TSX, source, options), options);
    return deliver(readWithOrWithoutJsx(source, options), options);
  },
};

export const javascriptHandler: PlacingHandler = {
  parse: (source, options) => deliver(readAs(JAVASCRIPT, source, options), options),
};

/** Without a telling file name, `<T>` may be a cast or an element. The reading that gets further wins. */
function readWithOrWithoutJsx(source: string, options: PlacingOptions | undefined): Reading {
  const plain = readAs(TS, source, options);
  if (!plain.warning) return plain;
  const withJsx = readAs(TSX, source, options);
  return !withJsx.warning || withJsx.warning.line > plain.warning.line ? withJsx : plain;
}

function readAs(syntax: Syntax, source: string, options: PlacingOptions | undefined): Reading {
  return readEntities(new ScriptCursor(source, syntax), parseFile, options);
}

function parseFile(cursor: ScriptCursor, scope: Scope): void {
  while (!cursor.at(END)) parseOrRecover(cursor, scope, parseStatement);
}
