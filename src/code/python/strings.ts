// Where a string ends. For most that is the next unescaped quote. But since Python 3.12, the fields of an f-string may
// hold any code, even comments and strings with the same quotes: `f"{names["a"]}"`. So the text and the fields of an
// f-string or t-string are read by turns.

import { MAX_NESTING } from "../../io/limits.ts";
import { codeAt, isQuote, lineEnd, quotedEnd, tripleQuotedEnd, UNCLOSED } from "../syntax/characters.ts";
import { tooDeep } from "../syntax/fault.ts";
import type { SourceText } from "../syntax/source-text.ts";

/** Matches at a quote, and captures the prefix before it, if that is a whole word. */
const PREFIX = /(?<=(?<![\p{ID_Continue}])([uU]|[rR][bBfFtT]?|[bBfFtT][rR]?))/uy;
/** No character before this one is a letter. */
const FIRST_LETTER = "A".charCodeAt(0);

/** The f-string or t-string that is being read. */
interface Template {
  source: SourceText;
  /** The one or three quotes that close it. */
  quotes: string;
  depth: number;
}

/** The letters, such as `rb`, that belong to the string whose first quote is at `quote`. */
export function prefixBefore(text: string, quote: number): string {
  // Most strings follow a space or a bracket, and need no regular expression.
  if (codeAt(text, quote - 1) < FIRST_LETTER) return "";
  PREFIX.lastIndex = quote;
  return PREFIX.exec(text)?.[1] ?? "";
}

/** The end of the string whose first quote is at `quote`, or `UNCLOSED`. `depth` is the nesting around it. */
export function stringEnd(source: SourceText, quote: number, depth: number): number {
  const text = source.code;
  const code = text.charCodeAt(quote);
  const isTriple = codeAt(text, quote + 1) === code && codeAt(text, quote + 2) === code;
  const prefix = prefixBefore(text, quote);
  const hasFields = prefix !== "" && /[ft]/i.test(prefix);
  if (!hasFields) return isTriple ? tripleQuotedEnd(text, quote) : quotedEnd(text, quote);
  const quotes = text.slice(quote, quote + (isTriple ? 3 : 1));
  return templateTextEnd({ source, quotes, depth }, quote + quotes.length, quotes, !/r/i.test(prefix));
}

/**
 * Reads text with fields in it, up to and past `closer`. That is the template's quotes, or the `}` after a field's
 * format specifier, which may hold fields of its own: `f"{price:{width}.2f}"`.
 */
function templateTextEnd(template: Template, start: number, closer: string, hasNamedEscapes: boolean): number {
  const { quotes } = template;
  const text = template.source.code;
  const inSpecifier = closer !== quotes;
  let offset = start;
  while (offset !== UNCLOSED && offset < text.length) {
    const character = text[offset];
    if (character === closer[0] && text.startsWith(closer, offset)) return offset + closer.length;
    // The string ends, but not where it should: in a specifier, or at a line break that single quotes don't allow.
    if (text.startsWith(quotes, offset) || (character === "\n" && !inSpecifier && quotes.length === 1)) break;
    if (character === "{") {
      const isDoubled = !inSpecifier && text[offset + 1] === "{";
      offset = isDoubled ? offset + 2 : fieldEnd(template, offset + 1);
    } else if (character === "\\") {
      offset = escapeEnd(text, offset, hasNamedEscapes);
    } else {
      offset++;
    }
  }
  return UNCLOSED;
}

function escapeEnd(text: string, backslash: number, hasNamedEscapes: boolean): number {
  // The brace of `\N{BULLET}` opens no field.
  if (hasNamedEscapes && text.startsWith("\\N{", backslash)) return backslash + "\\N{".length;
  // A backslash can't escape a brace.
  const next = text[backslash + 1];
  return next === "{" || next === "}" ? backslash + 1 : backslash + 2;
}

/** Reads a field from just after its `{`, up to and past its `}`. */
function fieldEnd(outer: Template, start: number): number {
  const template = { ...outer, depth: outer.depth + 1 };
  const { source, depth } = template;
  const text = source.code;
  if (depth > MAX_NESTING) throw tooDeep(start);
  let openBrackets = 0;
  let offset = start;
  while (offset !== UNCLOSED && offset < text.length) {
    const character = text[offset] as string;
    if (openBrackets === 0 && character === "}") return offset + 1;
    if (openBrackets === 0 && character === ":") return templateTextEnd(template, offset + 1, "}", false);
    if (isQuote(text.charCodeAt(offset))) {
      offset = stringEnd(source, offset, depth);
    } else if (character === "#") {
      const commentEnd = lineEnd(text, offset);
      source.addGap(offset, commentEnd);
      offset = commentEnd;
    } else {
      if ("([{".includes(character)) openBrackets++;
      else if (")]}".includes(character)) openBrackets--;
      if (openBrackets < 0) break;
      offset++;
    }
  }
  return UNCLOSED;
}
