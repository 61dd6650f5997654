// Scanners work on character codes and offsets, because making a string for each character or token is slow.
// A function named `xEnd` gives the offset just after an X.

export const TAB = 0x09;
export const LINE_FEED = 0x0a;
export const FORM_FEED = 0x0c;
export const SPACE = 0x20;
const DOUBLE_QUOTE = 0x22;
export const HASH = 0x23;
export const DOLLAR = 0x24;
const SINGLE_QUOTE = 0x27;
export const OPEN_PAREN = 0x28;
export const CLOSE_PAREN = 0x29;
export const STAR = 0x2a;
export const DOT = 0x2e;
export const SLASH = 0x2f;
export const COLON = 0x3a;
export const OPEN_BRACKET = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_BRACKET = 0x5d;
export const BACKTICK = 0x60;
export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;
export const FIRST_NON_ASCII = 0x80;

/** Stands for the end of a literal or comment that has none. */
export const UNCLOSED = -1;

/**
 * `charCodeAt`, but -1 past either end of the text.
 * One read out of bounds would make V8 compile the calling loop to slower code for good.
 */
export function codeAt(text: string, offset: number): number {
  return offset >= 0 && offset < text.length ? text.charCodeAt(offset) : -1;
}

/** Space, tab, line feed, vertical tab or form feed. */
export function isWhiteSpace(code: number): boolean {
  return code === SPACE || (code >= TAB && code <= FORM_FEED);
}

export function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

export function isQuote(code: number): boolean {
  return code === DOUBLE_QUOTE || code === SINGLE_QUOTE;
}

/** A table that holds 1 at the code of each of these ASCII characters. */
export function asciiTable(characters: string): Uint8Array {
  const table = new Uint8Array(FIRST_NON_ASCII);
  for (const character of characters) table[character.charCodeAt(0)] = 1;
  return table;
}

/** The end of the run of spaces and tabs at `offset`. */
export function indentationEnd(text: string, offset: number): number {
  for (let end = offset; ; end++) {
    const code = codeAt(text, end);
    if (code !== SPACE && code !== TAB) return end;
  }
}

/** The offset of the next line feed, or the text's length. */
export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

/** The end of the one-line literal whose opening quote is at `start`. A backslash escapes any character. */
export function quotedEnd(text: string, start: number): number {
  const quote = text.charCodeAt(start);
  for (let offset = start + 1; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code === quote) return offset + 1;
    if (code === LINE_FEED) break;
    if (code === BACKSLASH) offset++;
  }
  return UNCLOSED;
}

/** The end of the literal that three quotes open at `start`. */
export function tripleQuotedEnd(text: string, start: number): number {
  const quotes = text.charCodeAt(start) === DOUBLE_QUOTE ? '"""' : "'''";
  for (let offset = text.indexOf(quotes, start + 3); offset >= 0; offset = text.indexOf(quotes, offset + 1)) {
    // Backslashes escape each other in pairs, so only an odd number of them escapes the first quote.
    let backslashes = 0;
    while (text.charCodeAt(offset - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return offset + 3;
  }
  return UNCLOSED;
}

/** The end of the `//` or block comment at `start`; `start` itself if none starts there. */
export function slashCommentEnd(text: string, start: number): number {
  const second = codeAt(text, start + 1);
  if (second === SLASH) return lineEnd(text, start);
  if (second !== STAR) return start;
  // Slashes are much rarer than stars in documentation, so searching for them is faster.
  for (let slash = text.indexOf("/", start + 3); slash >= 0; slash = text.indexOf("/", slash + 1)) {
    if (text.charCodeAt(slash - 1) === STAR) return slash + 1;
  }
  return UNCLOSED;
}

/** The end of what the sticky `pattern` matches at `start`; `start` itself if it doesn't. */
export function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}
