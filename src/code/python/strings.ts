import { MAX_NESTING } from "../../io/limits.ts";
import { codeAt, isQuote, lineEnd, quotedEnd, tripleQuotedEnd, UNCLOSED } from "../syntax/characters.ts";
import { dedent, trimmedOrNull } from "../syntax/docstring.ts";
import { tooDeep } from "../syntax/fault.ts";
import type { SourceText } from "../syntax/source-text.ts";

const TAB_STOP = 8;
/** Matches at a quote, and captures the prefix before it. */
const PREFIX = /(?<=(?<![\p{ID_Continue}])([uU]|[rR][bBfFtT]?|[bBfFtT][rR]?))/uy;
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

interface Template {
  source: SourceText;
  quotes: string;
  depth: number;
}

/** The letters, such as `rb`, that belong to the string whose first quote is at `quote`. */
export function prefixBefore(text: string, quote: number): string {
  if (codeAt(text, quote - 1) < "A".charCodeAt(0)) return "";
  PREFIX.lastIndex = quote;
  return PREFIX.exec(text)?.[1] ?? "";
}

/** The end of the string whose first quote is at `quote`. */
export function stringEnd(source: SourceText, quote: number, depth: number): number {
  const text = source.code;
  const code = text.charCodeAt(quote);
  const isTriple = codeAt(text, quote + 1) === code && codeAt(text, quote + 2) === code;
  const prefix = prefixBefore(text, quote);
  if (prefix === "" || !/[ft]/i.test(prefix)) return isTriple ? tripleQuotedEnd(text, quote) : quotedEnd(text, quote);
  const quotes = text.slice(quote, quote + (isTriple ? 3 : 1));
  return literalPartEnd({ source, quotes, depth }, quote + quotes.length, quotes, !/r/i.test(prefix));
}

/** Reads the text of an f-string or t-string up to `closer`: its quotes, or the `}` after a format specifier. */
function literalPartEnd(template: Template, start: number, closer: string, hasEscapes: boolean): number {
  const { quotes, source } = template;
  const text = source.code;
  for (let offset = start; offset !== UNCLOSED && offset < text.length; ) {
    const character = text[offset];
    if (character === closer[0] && text.startsWith(closer, offset)) return offset + closer.length;
    if (character === "\n" ? closer === quotes && quotes.length === 1 : text.startsWith(quotes, offset)) break;
    if (character === "{") {
      offset = closer === quotes && text[offset + 1] === "{" ? offset + 2 : fieldEnd(template, offset + 1);
    } else if (character !== "\\") offset++;
    else if (hasEscapes && text.startsWith("N{", offset + 1)) offset += "\\N{".length;
    else offset += text[offset + 1] === "{" || text[offset + 1] === "}" ? 1 : 2;
  }
  return UNCLOSED;
}

/** Since Python 3.12, a replacement field may hold comments and strings with the same quotes. */
function fieldEnd(outer: Template, start: number): number {
  const template = { ...outer, depth: outer.depth + 1 };
  const { source, depth } = template;
  const text = source.code;
  if (depth > MAX_NESTING) throw tooDeep(start);
  for (let offset = start, brackets = 0; offset !== UNCLOSED && offset < text.length; ) {
    const character = text[offset] as string;
    if (brackets === 0 && character === "}") return offset + 1;
    if (brackets === 0 && character === ":") return literalPartEnd(template, offset + 1, "}", false);
    if (isQuote(text.charCodeAt(offset))) offset = stringEnd(source, offset, depth);
    else if (character === "#") {
      const end = lineEnd(text, offset);
      source.addGap(offset, end);
      offset = end;
    } else {
      if ("([{".includes(character)) brackets++;
      else if (")]}".includes(character) && --brackets < 0) break;
      offset++;
    }
  }
  return UNCLOSED;
}

/** The docstring that these adjacent literals make, as `ast.get_docstring` cleans it. */
export function docstringOfLiterals(literals: string[]): string | null {
  let value = "";
  for (const literal of literals) {
    const quote = literal.search(/["']/);
    const prefix = literal.slice(0, quote).toLowerCase();
    if (prefix !== "" && prefix !== "r" && prefix !== "u") return null;
    const quotes = literal.length - quote >= 6 && literal[quote + 1] === literal[quote] ? 3 : 1;
    const body = literal.slice(quote + quotes, -quotes);
    value += prefix === "r" || !body.includes("\\") ? body : body.replace(ESCAPE, decodeEscape);
  }
  return trimmedOrNull(dedent(value.includes("\t") ? expandTabs(value) : value));
}

function decodeEscape(written: string, octal?: string, x?: string, u?: string, wide?: string, other?: string): string {
  if (other !== undefined) return SIMPLE_ESCAPES[other] ?? written;
  return String.fromCodePoint(octal ? Number.parseInt(octal, 8) : Number.parseInt(x ?? u ?? wide ?? "", 16));
}

function expandTabs(text: string): string {
  let expanded = "";
  let column = 0;
  for (const character of text) {
    const width = character === "\t" ? TAB_STOP - (column % TAB_STOP) : 1;
    expanded += character === "\t" ? " ".repeat(width) : character;
    column = character === "\n" || character === "\r" ? 0 : column + width;
  }
  return expanded;
}
