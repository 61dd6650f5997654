/** Minifiers that wrap their output do so at about 500 characters. */
const LONG_LINE = 400;
/** A line of code has a statement or function in every so many characters. A line of data has next to none. */
const CHARACTERS_PER_STATEMENT = 200;
const MIN_STATEMENTS = 4;
const QUOTE_OR_STATEMENT = /\\.|["'`;]|\)\{|=>|\s\/\/ |^\s*(?:\/\/|#|\*)/g;

/** Whether most of the text lies in very long lines that hold many statements. Long strings and tables don't count. */
export function looksMinified(text: string): boolean {
  const lineBreak = text.includes("\n") ? "\n" : "\r";
  let packed = 0;
  // Jumps from line break to line break by whole strides, so that ordinary lines cost next to nothing.
  for (let start = 0; start + LONG_LINE < text.length; ) {
    const lastBreak = text.lastIndexOf(lineBreak, start + LONG_LINE);
    if (lastBreak >= start) start = lastBreak + 1;
    else {
      const nextBreak = text.indexOf(lineBreak, start);
      const line = text.slice(start, nextBreak < 0 ? text.length : nextBreak);
      if (countStatements(line) >= Math.max(MIN_STATEMENTS, line.length / CHARACTERS_PER_STATEMENT))
        packed += line.length;
      start += line.length + 1;
    }
  }
  return packed > text.length / 2;
}

/** A rough count, outside strings and line comments. */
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
