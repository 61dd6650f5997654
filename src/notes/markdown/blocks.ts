import type { StateBlock } from "markdown-it";
import { memoize } from "../../io/collections.ts";
import { type BlockVisitor, defineScanState, type ScanState, TooComplexError } from "./block-state.ts";
import { loadMarkdownIt } from "./library.ts";

const FOOTNOTE_LABEL = /\[\^[^\s[\]]{1,200}\]:[ \t]*/y;
const CODE_INDENT = 4;
const LOOK_AHEADS_PER_LINE = 50;
const FREE_LOOK_AHEADS = 1_000_000;

/** Link reference definitions, by their normalized label. */
export type Definitions = Record<string, { href: string; title: string }>;

type BlockRule = (state: ScanState, line: number, endLine: number, silent: boolean) => boolean;

/** Visits the blocks of `text` from `bodyStart` on that hold inline text, in order. Code blocks are passed over. */
export function visitTextBlocks(text: string, bodyStart: number, isOutline: boolean, visit: BlockVisitor): Definitions {
  return parserFor(isOutline)(text, bodyStart, visit);
}

const parserFor = memoize((isOutline: boolean) => {
  const MarkdownIt = loadMarkdownIt();
  // The state enforces the nesting limit: markdown-it's own drops the rest of the file without a word.
  const md = new MarkdownIt({ html: true, maxNesting: Number.MAX_SAFE_INTEGER });
  md.normalizeLink = (link: string): string => link;
  md.validateLink = (): boolean => true;
  const addRule = (before: string, rule: BlockRule, alt: string[] = []): void =>
    md.block.ruler.before(before, rule.name, rule as Parameters<typeof md.block.ruler.push>[1], { alt });

  addRule("table", skipHiddenLines);
  addRule("table", countLookAhead, ["blockquote", "reference"]);
  if (isOutline) addRule("code", indentedOutline);
  addRule("fence", commentOrMathLine, ["paragraph", "reference", "blockquote"]);
  addRule("reference", footnote, ["paragraph", "reference"]);
  const State = defineScanState(md);

  return (text: string, bodyStart: number, visit: BlockVisitor): Definitions => {
    const state = new State(text, bodyStart, visit);
    md.block.tokenize(state, 0, state.lineMax);
    return (state.env.references ?? {}) as Definitions;
  };
});

function contentStart(state: StateBlock, line: number): number {
  return (state.bMarks[line] as number) + (state.tShift[line] as number);
}

/** Runs first at every block. Passes over the lines that an open comment or formula covers, whatever they look like. */
function skipHiddenLines(state: ScanState, line: number, endLine: number): boolean {
  state.blockLine = line;
  const hiddenEnd = state.hiddenUntil - state.offset;
  if (contentStart(state, line) >= hiddenEnd) return false;
  let last = line;
  while (last + 1 < endLine && (state.eMarks[last] as number) < hiddenEnd) last++;
  if (hiddenEnd < (state.eMarks[last] as number)) state.report("paragraph", last, last + 1, 0, state.hiddenUntil);
  state.line = last + 1;
  return true;
}

function countLookAhead(state: ScanState): boolean {
  if (++state.lookAheads > FREE_LOOK_AHEADS + LOOK_AHEADS_PER_LINE * state.bMarks.length) {
    throw new TooComplexError("its quotes or link definitions are too tangled to read in linear time");
  }
  return false;
}

/** A line that starts with `%%` or `$$` is a block of its own, so that a `---` below a formula makes no heading. */
function commentOrMathLine(state: ScanState, line: number, _endLine: number, silent: boolean): boolean {
  const start = contentStart(state, line);
  const mark = state.src[start];
  if ((mark !== "%" && mark !== "$") || state.src[start + 1] !== mark) return false;
  if ((state.sCount[line] as number) - state.blkIndent >= CODE_INDENT) return false;
  if (silent) return true;
  state.report("paragraph", line, line + 1);
  state.line = line + 1;
  return true;
}

/** A footnote holds prose, like a list item. CommonMark would see a link definition, and code in its indented lines. */
function footnote(state: ScanState, line: number, endLine: number, silent: boolean): boolean {
  const start = contentStart(state, line);
  if (state.src.charCodeAt(start + 1) !== 94) return false;
  FOOTNOTE_LABEL.lastIndex = start;
  if (!FOOTNOTE_LABEL.test(state.src)) return false;
  if (silent) return true;
  const shift = state.tShift[line] as number;
  const column = state.sCount[line] as number;
  state.tShift[line] = shift + FOOTNOTE_LABEL.lastIndex - start;
  state.sCount[line] = state.blkIndent + CODE_INDENT;
  parseIndented(state, line, endLine, state.blkIndent + CODE_INDENT);
  state.tShift[line] = shift;
  state.sCount[line] = column;
  return true;
}

/** An outliner has no indented code: deeper lines are children of the block above, with or without a bullet. */
function indentedOutline(state: ScanState, line: number, endLine: number): boolean {
  const column = state.sCount[line] as number;
  if (column - state.blkIndent < CODE_INDENT) return false;
  parseIndented(state, line, endLine, column);
  return true;
}

function parseIndented(state: ScanState, line: number, endLine: number, indent: number): void {
  const { blkIndent, listIndent } = state;
  state.blkIndent = indent;
  state.listIndent = -1;
  state.push("blockquote_open", "", 1);
  state.md.block.tokenize(state, line, endLine);
  state.push("blockquote_close", "", -1);
  state.blkIndent = blkIndent;
  state.listIndent = listIndent;
}
