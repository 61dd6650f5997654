// A docstring is the value of a body's first statement, if that is nothing but a string.

import { dedent, trimmedOrNull } from "../syntax/docstring.ts";
import { STRING } from "../syntax/lexicon.ts";
import { type Documented, UNDOCUMENTED } from "../syntax/listing.ts";
import type { Span } from "../syntax/source-text.ts";
import { NEWLINE, type PythonCursor } from "./cursor.ts";
import { tabWidth } from "./indentation.ts";

/** Captures one of: octal digits, the digits of `\x`, of `\u` or of `\U`, or any other escaped character. */
const ESCAPE = /\\(?:([0-7]{1,3})|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|(.))/gs;
const SIMPLE_ESCAPES: Readonly<Record<string, string>> = {
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** The docstring of the body that starts at the current token, cleaned as by `ast.get_docstring`. Doesn't move. */
export function docstringAt(cursor: PythonCursor): Documented {
  const statement = stringStatementAt(cursor);
  if (!statement) return UNDOCUMENTED;
  let value = "";
  for (const literal of statement.literals) {
    const part = valueOfLiteral(literal);
    if (part === undefined) return UNDOCUMENTED;
    value += part;
  }
  const docstring = trimmedOrNull(dedent(value.includes("\t") ? expandTabs(value) : value));
  return { docstring, comments: [statement.span] };
}

/** If the current statement is only strings side by side, perhaps in parentheses, gives each as it is written. */
function stringStatementAt(cursor: PythonCursor): { literals: string[]; span: Span } | undefined {
  if (!cursor.at(STRING) && !cursor.at("(")) return undefined;
  const statementStart = cursor.mark();
  const literals: string[] = [];
  let parentheses = 0;
  while (cursor.at("(")) {
    cursor.open("(");
    parentheses++;
  }
  while (cursor.at(STRING)) {
    literals.push(cursor.source.slice(cursor.start, cursor.end));
    cursor.next();
  }
  while (parentheses > 0 && cursor.at(")")) {
    cursor.close(")");
    parentheses--;
  }
  const isWholeStatement = parentheses === 0 && (cursor.at(NEWLINE) || cursor.at(";"));
  const span = cursor.spanFrom(statementStart.start);
  cursor.reset(statementStart);
  cursor.forgetBrackets();
  return isWholeStatement ? { literals, span } : undefined;
}

/** `undefined` for bytes, f-strings and t-strings, which make no docstring. */
function valueOfLiteral(literal: string): string | undefined {
  const quote = literal.search(/["']/);
  const prefix = literal.slice(0, quote).toLowerCase();
  if (prefix !== "" && prefix !== "r" && prefix !== "u") return undefined;
  // The empty string also starts with two quotes, but is too short to be triple-quoted.
  const isTriple = literal.length - quote >= '""""""'.length && literal[quote + 1] === literal[quote];
  const quotes = isTriple ? 3 : 1;
  const body = literal.slice(quote + quotes, -quotes);
  return prefix === "r" || !body.includes("\\") ? body : body.replace(ESCAPE, decodeEscape);
}

/** An unknown escape stays as written, as in Python. So does `\N{…}`, which would need Unicode's table of names. */
function decodeEscape(
  written: string,
  octal?: string,
  twoDigits?: string,
  fourDigits?: string,
  eightDigits?: string,
  character?: string,
): string {
  if (character !== undefined) return SIMPLE_ESCAPES[character] ?? written;
  if (octal !== undefined) return String.fromCodePoint(Number.parseInt(octal, 8));
  return String.fromCodePoint(Number.parseInt(twoDigits ?? fourDigits ?? eightDigits ?? "", 16));
}

/** As Python's `str.expandtabs`. */
function expandTabs(text: string): string {
  let expanded = "";
  let column = 0;
  for (const character of text) {
    const width = character === "\t" ? tabWidth(column) : 1;
    expanded += character === "\t" ? " ".repeat(width) : character;
    column = character === "\n" || character === "\r" ? 0 : column + width;
  }
  return expanded;
}
