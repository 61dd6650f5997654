// Arrow functions. Until its `=>`, the header `(a, b = 1) =>` looks like an expression in parentheses. The next few
// tokens mostly tell the two apart. Where they don't, the parser tries the header first and comes back if it fails.

import { wordSet } from "../../syntax/lexicon.ts";
import type { Span } from "../../syntax/source-text.ts";
import type { ScriptCursor } from "../cursor.ts";
import type { Callable } from "../entities.ts";
import { type Place, parseNestedAssignment } from "./expressions.ts";
import { opensParameters, parseOptionalAnnotation, parseParameters, parseSignature } from "./signatures.ts";
import { parseBlock } from "./statements.ts";

const AFTER_TYPE_PARAMETER = wordSet(", = extends");

interface ArrowHeader extends Callable {
  /** Set if it took parsing the body to tell that this is an arrow function. */
  includesBody?: true;
}

/**
 * At a `(` or `<`, the header of an arrow function, up to and with its `=>`. If `isAsync`, the word `async` came
 * before. That is a plain name if no header follows, as in the call `async(a)`.
 */
export function parseOptionalArrowHeader(
  cursor: ScriptCursor,
  isAsync: boolean,
  place: Place,
): ArrowHeader | undefined {
  const opens = isAsync ? "maybe" : opensArrowHeader(cursor);
  if (opens === "no") return undefined;
  if (opens === "yes") {
    const { parameters } = parseSignature(cursor);
    return parseArrow(cursor, parameters, false);
  }
  // A guess that fails in a conditional's branch may hold elsewhere, so the two have different names.
  return cursor.attempt(place === "before-colon" ? "arrow in a branch" : "arrow", (trial) => {
    const parameters = parseParameters(trial);
    return parseRestOfGuessedHeader(trial, parameters, isAsync, place);
  });
}

/** What follows the parameters. Gives `undefined` if they turn out to be none. */
function parseRestOfGuessedHeader(
  cursor: ScriptCursor,
  parameters: Span[],
  isAsync: boolean,
  place: Place,
): ArrowHeader | undefined {
  const colonMayEndBranch = place === "before-colon" && cursor.at(":");
  parseOptionalAnnotation(cursor);
  if (!cursor.at("=>")) return undefined;
  const header = parseArrow(cursor, parameters, isAsync);
  if (!colonMayEndBranch) return header;
  // In `a ? (b) : c => d`, `c` is a return type only if another colon is left for the conditional.
  parseArrowBody(cursor, header, place);
  return cursor.at(":") ? { ...header, includesBody: true } : undefined;
}

function opensArrowHeader(cursor: ScriptCursor): "yes" | "no" | "maybe" {
  if (cursor.at("(")) return opensParameters(cursor);
  if (!cursor.hasTypes) return "no";
  return !cursor.hasJsx || cursor.lookAhead(atTypeParameterAndNoTag) ? "maybe" : "no";
}

/** Where there is JSX, `<T>` is a tag. Type parameters must then be written `<T,>`, `<T = U>` or `<T extends U>`. */
function atTypeParameterAndNoTag(cursor: ScriptCursor): boolean {
  cursor.eat("const");
  return cursor.atName() && AFTER_TYPE_PARAMETER.has(cursor.peek().token);
}

/** The `=>` itself, with which a header and its signature end. */
export function parseArrow(cursor: ScriptCursor, parameters: Span[], isAsync: boolean): ArrowHeader {
  cursor.expect("=>");
  return { parameters, isAsync, signatureEnd: cursor.previousEnd, isArrow: true };
}

/** What follows a header. Gives the function. */
export function parseArrowBody(cursor: ScriptCursor, header: ArrowHeader, place: Place): Callable {
  if (header.includesBody) return header;
  if (cursor.at("{")) parseBlock(cursor);
  else parseNestedAssignment(cursor, place);
  return header;
}
