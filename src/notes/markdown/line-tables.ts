import type { StateBlock } from "markdown-it";

const TABLES = ["bMarks", "eMarks", "tShift", "sCount", "bsCount"] as const;
/** Notes are parsed one at a time, so those of a usual length can all use the same memory. */
const SHARED_LINES = 1 << 15;
const shared = TABLES.map(() => new Int32Array(SHARED_LINES));
/** No rule tells more blank lines in a row from so many, so each further one takes the place of the last. */
const MAX_BLANK_LINES = 3;
const BLANK_QUOTE_LINE = /^(?:> ?){1,100}\s*$/;

/**
 * Fills the line tables as markdown-it does, but finds line ends natively, and in typed arrays. A note may be millions
 * of lines; then the pages of a table that stay zero are never touched, and so take no memory.
 */
export function markLines(state: StateBlock): void {
  const { src } = state;
  const size = countLines(src) + 1;
  const tables = shared.map((table) => (size > SHARED_LINES ? new Int32Array(size) : table.subarray(0, size).fill(0)));
  const [starts, ends, shifts, columns] = tables as [Int32Array, Int32Array, Int32Array, Int32Array];
  let line = 0;
  let blanks = 0;
  let lastBlank: string | undefined;
  for (let start = 0; start < src.length; line++) {
    let content = start;
    let column = 0;
    for (; content < src.length; content++) {
      const code = src.charCodeAt(content);
      if (code !== 32 && code !== 9) break;
      column += code === 9 ? 4 - (column % 4) : 1;
    }
    const end = endOfLine(src, content);
    const blank = content === end ? "" : blankQuoteLine(src, start, end);
    blanks = blank === undefined ? 0 : blank === lastBlank ? blanks + 1 : 1;
    lastBlank = blank;
    if (blanks > MAX_BLANK_LINES) line--;
    starts[line] = start;
    ends[line] = end;
    if (column > 0 || blanks > MAX_BLANK_LINES) {
      shifts[line] = content - start;
      columns[line] = column;
    }
    start = end + 1;
  }
  starts[line] = src.length;
  ends[line] = src.length;
  state.lineMax = line;
  // The rules only read and write by index, which a typed array does as well as the arrays that they are declared with.
  for (const [index, name] of TABLES.entries()) state[name] = tables[index] as unknown as number[];
}

/** The line, if it has only a quote's marks. The parser takes a hundred bytes for each line of a quote. */
function blankQuoteLine(text: string, start: number, end: number): string | undefined {
  const line = text[start] === ">" ? text.slice(start, end) : "";
  return line !== "" && BLANK_QUOTE_LINE.test(line) ? line : undefined;
}

function countLines(text: string): number {
  let count = 0;
  for (let start = 0; start < text.length; start = endOfLine(text, start) + 1) count++;
  return count;
}

function endOfLine(text: string, from: number): number {
  const newline = text.indexOf("\n", from);
  return newline < 0 ? text.length : newline;
}
