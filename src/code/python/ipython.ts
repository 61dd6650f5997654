// A notebook's cell is Python with IPython's additions: magics such as `%time f()`, shell commands such as `!ls`, and
// questions such as `len?`. This turns a cell into plain Python, line for line.

import { lineEnd, quotedEnd, tripleQuotedEnd, UNCLOSED } from "../syntax/characters.ts";

const CELL_MAGIC = /^\s*%%(\w*)/;
/** Under these, the rest of the cell is Python whose names stay defined. Under any other, it declares nothing. */
const TRANSPARENT_MAGICS = ["time", "capture", "prun", "debug"];
/** A cell of one line may leave out the `%`. */
const BARE_MAGIC = /^(?:pip|conda|mamba|cd|ls|cat|cp|mv|rm|mkdir|run|load_ext|matplotlib|env) +[^\s=(,:].*$/;
const ESCAPED_LINE = /^([ \t]*)(?:[%!?]|[\w.*[\]]+\?{1,2}[ \t]*$)/;
/** `files = !ls` binds a name, as any assignment does. */
const ESCAPED_VALUE = /^([\w.,*()[\] \t]+=[ \t]*)(?:!|%[a-zA-Z])/;
const PROMPT = /^(?:>>>|\.\.\.)(?: |$)/gm;
const MARK = /"""|'''|\\\n|["'#()[\]{}\n]/g;

/** `cell` has `\n` for its line ends, and ends with one. */
export function plainPython(cell: string): string {
  const magic = CELL_MAGIC.exec(cell)?.[1];
  const isOpaque = magic === undefined ? BARE_MAGIC.test(cell.trim()) : !TRANSPARENT_MAGICS.includes(magic);
  if (isOpaque) return lineFeedsOf(cell);

  const text = withoutMargin(cell);
  let python = "";
  for (let start = 0, end = 0; start < text.length; start = end) {
    const line = text.slice(start, lineEnd(text, start));
    const kept = (ESCAPED_LINE.exec(line) ?? ESCAPED_VALUE.exec(line))?.[1];
    end = kept === undefined ? statementEnd(text, start) : commandEnd(text, start);
    python += kept === undefined ? text.slice(start, end) : `${kept}...${lineFeedsOf(text.slice(start, end))}`;
  }
  return python;
}

/** IPython takes pasted code without its prompts, and without the indentation of its first line. */
function withoutMargin(cell: string): string {
  const [, indentation = "", prompt] = /^([ \t]*)(?=\S)(>>> )?/m.exec(cell) ?? [];
  const lines = cell.split("\n").map((line) => (line.startsWith(indentation) ? line.slice(indentation.length) : line));
  return prompt ? lines.join("\n").replace(PROMPT, "") : lines.join("\n");
}

/** The start of the next line that lies in no string or bracket. There, a `%` or `!=` can't be an operator. */
function statementEnd(text: string, start: number): number {
  let depth = 0;
  MARK.lastIndex = start;
  for (let mark = MARK.exec(text); mark; mark = MARK.exec(text)) {
    const { 0: written, index } = mark;
    if (written === "\n" && depth <= 0) return index + 1;
    if (written === "#") MARK.lastIndex = lineEnd(text, index);
    else if ("([{".includes(written)) depth++;
    else if (")]}".includes(written)) depth--;
    else if (/["']/.test(written)) {
      const end = written.length === 1 ? quotedEnd(text, index) : tripleQuotedEnd(text, index);
      // The parser will report the string that isn't closed.
      if (end === UNCLOSED) break;
      MARK.lastIndex = end;
    }
  }
  return text.length;
}

/** A backslash carries a command on to the next line. */
function commandEnd(text: string, start: number): number {
  let end = lineEnd(text, start);
  while (text[end - 1] === "\\" && end < text.length) end = lineEnd(text, end + 1);
  return end + 1;
}

function lineFeedsOf(text: string): string {
  return text.replace(/[^\n]+/g, "");
}
