/** Minifiers that wrap their output do so at about 500 characters. */
const LONG_LINE = 400;
/** A line of code has a statement or function in every so many characters. A line of data has next to none. */
const CHARACTERS_PER_STATEMENT = 200;
const MIN_STATEMENTS = 4;
const QUOTE_OR_STATEMENT = /\\.|["'`]|(?:;|\)\{|=>)(?! )|\s\/\/ |^\s*(?:\/\/|#|\*)/g;

/** Whether most of the text lies in very long lines that hold many statements. Long strings and tables don't count. */
export function looksMinified(text: string): boolean {
  const isMost = (lines: string[]): boolean => lines.reduce((sum, line) => sum + line.length, 0) > text.length / 2;
  const lines = longLines(text);
  return isMost(lines) && isMost(lines.filter(isPacked));
}

/** Takes long strides, so that ordinary lines cost next to nothing. */
function longLines(text: string): string[] {
  const lineBreak = text.includes("\n") ? "\n" : "\r";
  const lines: string[] = [];
  for (let start = 0; start + LONG_LINE < text.length; ) {
    let end = text.lastIndexOf(lineBreak, start + LONG_LINE);
    if (end < start) {
      end = text.indexOf(lineBreak, start);
      if (end < 0) end = text.length;
      lines.push(text.slice(start, end));
    }
    start = end + 1;
  }
  return lines;
}

function isPacked(line: string): boolean {
  return countStatements(line) >= Math.max(MIN_STATEMENTS, line.length / CHARACTERS_PER_STATEMENT);
}

/** A rough count of those with no space after them, outside strings and line comments. */
function countStatements(line: string): number {
  let count = 0;
  let openQuote: string | undefined;
  for (const [match] of line.matchAll(QUOTE_OR_STATEMENT)) {
    if (openQuote !== undefined) openQuote = match === openQuote ? undefined : openQuote;
    else if (match === ";" || match === "){" || match === "=>") count++;
    else if ("\"'`".includes(match)) openQuote = match;
    else if (!match.startsWith("\\")) break;
  }
  return count;
}
