// The comments and decorators before a declaration. Tools count them as part of it, and our first line comes after them.

import type { LinedText } from "./positions.ts";

/** How a language writes them. Each pattern is sticky. */
export interface PreambleSyntax {
  comment?: RegExp;
  /** Matches up to a decorator's first bracket, if it has one. */
  decorator?: RegExp;
}

export const SLASHES = /\/\/.*|\/\*[\s\S]*?\*\//y;
const SPACE = /\s*/y;
const STRING = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`/y;
/** As in `@app.route("/").cached`. */
const MEMBER = /(?:\.[\p{L}\p{N}_$]+)*/uy;

/** The offset of the first token at or after `start` that is no part of a comment or decorator. */
export function skipPreamble(text: string, start: number, syntax: PreambleSyntax): number {
  let at = start;
  for (let next: number | undefined = at; next !== undefined; ) {
    at = endOfMatch(SPACE, text, next) ?? next;
    next = endOfMatch(syntax.comment, text, at) ?? endOfDecorator(text, at, syntax);
  }
  return at;
}

/**
 * Whether the lines from `first` up to `last` hold only the decorators and the doc comment of what `last` declares. A
 * comment counts if it is whole, and if no blank line parts it from what follows.
 */
export function isPreamble(source: LinedText, first: number, last: number, syntax: PreambleSyntax): boolean {
  const { text } = source;
  if (source.textOfLine(first).trim() === "") return false;
  let at = endOfMatch(SPACE, text, source.startOfLine(first)) as number;
  if (startsLineComment(source, first, syntax) && startsLineComment(source, first - 1, syntax)) return false;
  while (source.lineAt(at) < last) {
    const commentEnd = endOfMatch(syntax.comment, text, at);
    const end = commentEnd ?? endOfDecorator(text, at, syntax);
    if (end === undefined) return false;
    const mustAdjoin = commentEnd !== undefined && !text.startsWith("/**", at);
    at = endOfMatch(SPACE, text, end) as number;
    if (mustAdjoin && source.lineAt(at) > source.lineAt(end) + 1) return false;
  }
  return source.lineAt(at) === last;
}

/** A line comment is one that would take in whatever was added to its line. */
function startsLineComment(source: LinedText, line: number, { comment }: PreambleSyntax): boolean {
  const padded = `${source.textOfLine(line).trim()} `;
  return endOfMatch(comment, padded, 0) === padded.length;
}

function endOfMatch(pattern: RegExp | undefined, text: string, start: number): number | undefined {
  if (!pattern) return undefined;
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

function endOfDecorator(text: string, start: number, syntax: PreambleSyntax): number | undefined {
  let at = endOfMatch(syntax.decorator, text, start);
  while (at !== undefined && (text[at] === "(" || text[at] === "[")) {
    const end = endOfBrackets(text, at, syntax);
    at = end && endOfMatch(MEMBER, text, end);
  }
  return at;
}

export function endOfBrackets(text: string, start: number, { comment }: PreambleSyntax): number | undefined {
  let depth = 0;
  for (let at = start; at < text.length; at = endOfMatch(STRING, text, at) ?? endOfMatch(comment, text, at) ?? at + 1) {
    if ("([{".includes(text[at] as string)) depth++;
    else if (")]}".includes(text[at] as string) && --depth === 0) return at + 1;
  }
  return undefined;
}
