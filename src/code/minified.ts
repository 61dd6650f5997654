// A minified file is a build's output, and its entities would be names such as `a` and `b` that nobody looks for.

/** Minifiers that wrap their output do so at about 500 characters. */
const LONG_LINE = 400;
/** A line of code has a statement or function in every so many characters. A line of data has next to none. */
const CHARACTERS_PER_STATEMENT = 200;
const MIN_STATEMENTS = 4;
/** An escape, a quote, a sign of a statement with no space after it (but not a pattern's `[;\s]`), or a comment's start. */
const QUOTE_OR_STATEMENT = /\\.|["'`]|(?:;|\)\{|=>)(?![ \\\]])|\s\/\/ |^\s*(?:\/\/|#|\*)/g;

/** Whether most of the text lies in very long lines that hold many statements. Long strings and tables don't count. */
export function looksMinified(text: string): boolean {
  const isMost = (lines: string[]): boolean => lines.reduce((sum, line) => sum + line.length, 0) > text.length / 2;
  const lines = longLines(text);
  // The first test is the quick one, and rules out nearly every file.
  return isMost(lines) && isMost(lines.filter(isPacked));
}

/** Looks for a line break only once in each stretch of `LONG_LINE`, so that ordinary lines cost next to nothing. */
function longLines(text: string): string[] {
  const lineBreak = text.includes("\n") ? "\n" : "\r";
  const lines: string[] = [];
  let start = 0;
  while (start + LONG_LINE < text.length) {
    let end = text.lastIndexOf(lineBreak, start + LONG_LINE);
    const isLong = end < start;
    if (isLong) {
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

/** A rough count of the statements and functions with no space after them, outside strings and comments. */
function countStatements(line: string): number {
  let count = 0;
  let openQuote: string | undefined;
  for (const [match] of line.matchAll(QUOTE_OR_STATEMENT)) {
    // An escape is matched only so that an escaped quote is passed over.
    if (match.startsWith("\\")) continue;
    if (openQuote !== undefined) {
      if (match === openQuote) openQuote = undefined;
    } else if (match === ";" || match === "){" || match === "=>") {
      count++;
    } else if ("\"'`".includes(match)) {
      openQuote = match;
    } else {
      // The rest of the line is a comment.
      break;
    }
  }
  return count;
}
