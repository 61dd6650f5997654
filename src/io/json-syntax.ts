// What `JSON.parse` doesn't tell: where a text goes wrong, and the digits of a number that is too long for a double.
import { createRequire } from "node:module";
import type * as Jsonc from "jsonc-parser";
import { lazy } from "./collections.ts";

/** Plain JSON Lines never need it. */
export const jsonc = lazy((): typeof Jsonc => createRequire(import.meta.url)("jsonc-parser"));

const QUOTED_LENGTH = 20;

/** What a fault's message says of the marks that git leaves in a file. */
export const MERGE_CONFLICT = "a merge conflict is unresolved";
const CONFLICT_MARK = /^(?:<{7} |={7}|>{7} |\|{7} )/;

const LFS_POINTER = /^version https:\/\/git-lfs/;

/** By the parser's name for them. */
const CAUSES: Readonly<Record<string, string>> = {
  CloseBraceExpected: "expected }",
  CloseBracketExpected: "expected ]",
  ColonExpected: "expected a colon",
  CommaExpected: "expected a comma or a closing bracket",
  EndOfFileExpected: "expected nothing more",
  InvalidCharacter: "a string holds a raw tab or control character",
  InvalidCommentToken: "JSON has no comments",
  InvalidEscapeCharacter: "a backslash in a string must be doubled",
  InvalidUnicode: "a backslash in a string must be doubled",
  PropertyNameExpected: "expected a name in double quotes",
  UnexpectedEndOfString: "a string is not closed on its line",
  ValueExpected: "expected a value",
};

export interface SyntaxFault {
  line: number;
  /** The cause, and the text at which it shows. */
  message: string;
}

/** The first error in a text that `JSON.parse` refused, and that starts on `firstLine` of its file. */
export function findSyntaxFault(text: string, firstLine = 1): SyntaxFault {
  if (LFS_POINTER.test(text)) return { line: firstLine, message: "it is a pointer of Git LFS; run `git lfs pull`" };
  let fault: SyntaxFault | undefined;
  const onError = (code: Jsonc.ParseErrorCode, offset: number, _: number, line: number): never => {
    const cause = CAUSES[jsonc().printParseErrorCode(code)] ?? "expected a JSON value or a name in double quotes";
    const found = /.*/.exec(text.slice(offset, offset + QUOTED_LENGTH))?.[0];
    const isStrayComma = /^[\]}]/.test(found ?? "") && text.slice(0, offset).trimEnd().endsWith(",");
    const place = found ? `at \`${found}\`` : "at the end";
    const mistake = CONFLICT_MARK.test(found ?? "") ? MERGE_CONFLICT : isStrayComma ? "a comma too many" : cause;
    fault = { line: firstLine + line, message: `${mistake} ${place}` };
    throw fault;
  };
  try {
    jsonc().visit(text.trimEnd(), { onError }, { disallowComments: true });
  } catch {
    // The parser would go on after an error, and only a throw stops it. It also runs out of stack on deep nesting.
  }
  return fault ?? { line: firstLine, message: "it is nested too deeply" };
}

/** The same as a clause, for a message about the whole file. */
export function explainBadJson(text: string, firstLine = 1): string {
  const { line, message } = findSyntaxFault(text, firstLine);
  return `line ${line} is not JSON (${message})`;
}

/** An object's `id` as text, if it is text or a number. `source` is the JSON that the object was parsed from. */
export function readId({ id }: Record<string, unknown>, source: string): string | undefined {
  if (typeof id !== "number") return typeof id === "string" ? id : undefined;
  let digits = String(id);
  if (Math.abs(id) <= Number.MAX_SAFE_INTEGER) return digits;
  jsonc().visit(source, {
    onLiteralValue(_value, offset, length, _line, _column, pathOf): void {
      if (pathOf().join("/") === "id") digits = source.slice(offset, offset + length);
    },
  });
  return digits;
}
