// The rules that are added to markdown-it's block parser. Each returns whether it took the line. With `silent` set, it
// is only asked whether the line would end the paragraph above it.
import type { Dialect } from "../dialects/dialect.ts";
import { type ScanState, TooComplexError } from "./block-state.ts";
import { DEFINITION_LINE, type Definitions, normalizeLabel } from "./markdown-links.ts";
import { findBlockRule, findMarkup, matchAt } from "./markup.ts";

export type ParserRule = (state: ScanState, line: number, endLine: number, silent: boolean) => boolean;

const FOOTNOTE_LABEL = /\[\^[^\s[\]]{1,200}\]:[ \t]*/y;
const SPACE = /[ \t\r]*/;
const CODE_INDENT = 4;
const LOOK_AHEADS_PER_LINE = 50;
const FREE_LOOK_AHEADS = 1_000_000;

function contentStart(state: ScanState, line: number): number {
  return (state.bMarks[line] as number) + (state.tShift[line] as number);
}

function isIndentedAsCode(state: ScanState, line: number): boolean {
  return (state.sCount[line] as number) - state.blkIndent >= CODE_INDENT;
}

/** The line that holds an offset into `src`. */
function lineAt(state: ScanState, offset: number, first: number, endLine: number): number {
  let line = first;
  while (line + 1 < endLine && (state.eMarks[line] as number) < offset) line++;
  return line;
}

/** Runs first at every block. Passes over the lines that an open comment or formula covers, whatever they look like. */
export function skipHiddenLines(state: ScanState, line: number, endLine: number): boolean {
  state.blockLine = line;
  const hiddenEnd = state.hiddenUntil - state.offset;
  if (contentStart(state, line) >= hiddenEnd) return false;
  const last = lineAt(state, hiddenEnd, line, endLine);
  if (hiddenEnd < (state.eMarks[last] as number)) state.report("paragraph", last, last + 1, 0, state.hiddenUntil);
  state.line = last + 1;
  return true;
}

export function countLookAhead(state: ScanState): boolean {
  if (++state.lookAheads > FREE_LOOK_AHEADS + LOOK_AHEADS_PER_LINE * state.bMarks.length) {
    throw new TooComplexError("its quotes or link definitions are too tangled to read in linear time");
  }
  return false;
}

/** A line that starts with `%%` or `$$` is a block of its own, so that a `---` below a formula makes no heading. */
export function commentOrMathLine(state: ScanState, line: number, _endLine: number, silent: boolean): boolean {
  const start = contentStart(state, line);
  const mark = state.src[start];
  if ((mark !== "%" && mark !== "$") || state.src[start + 1] !== mark || isIndentedAsCode(state, line)) return false;
  if (silent) return true;
  state.report("paragraph", line, line + 1);
  state.line = line + 1;
  return true;
}

/** A footnote holds prose, like a list item. CommonMark would see a link definition, and code in its indented lines. */
export function footnote(state: ScanState, line: number, endLine: number, silent: boolean): boolean {
  const start = contentStart(state, line);
  if (state.src.charCodeAt(start + 1) !== 94) return false;
  FOOTNOTE_LABEL.lastIndex = start;
  if (!FOOTNOTE_LABEL.test(state.src)) return false;
  if (!silent) parseBesideMark(state, line, endLine, FOOTNOTE_LABEL.lastIndex - start);
  return true;
}

/** Where indenting makes no code, deeper lines are children of the block above. */
export function indentedProse(state: ScanState, line: number, endLine: number): boolean {
  if (!isIndentedAsCode(state, line)) return false;
  parseIndented(state, line, endLine, state.sCount[line] as number);
  return true;
}

/** A line that one of the dialect's block rules opens. */
export function markedLine(dialect: Dialect): ParserRule {
  return (state, line, endLine, silent) => {
    const { source, offset } = state;
    const at = offset + contentStart(state, line);
    const rule = findBlockRule(source.text, at, dialect);
    if (!rule || isIndentedAsCode(state, line)) return false;
    if (rule.isAtMargin && (silent || state.level > 0 || state.sCount[line] !== 0)) return false;
    if (silent) return true;

    if (rule.findEnd) state.line = lineAt(state, rule.findEnd(source, at) - offset, line, endLine) + 1;
    else if (rule.prose === "beside")
      parseBesideMark(state, line, endLine, (matchAt(rule.mark, source.text, at) as string).length);
    else {
      state.report("markup", line, line + 1);
      state.line = line + 1;
      if (rule.prose === "below") parseIndented(state, line + 1, endLine, (state.sCount[line] as number) + CODE_INDENT);
    }
    return true;
  };
}

/** A line that holds nothing but markup, so that the prose between two tags is a paragraph without them. */
export function markupLine(dialect: Dialect): ParserRule {
  return (state, line, _endLine, silent) => {
    const { source, offset } = state;
    const lineEnd = offset + (state.eMarks[line] as number);
    for (let at = offset + contentStart(state, line); at < lineEnd; ) {
      const found = findMarkup(source, at, dialect);
      // A value may be all that a wrapped sentence has on this line.
      if (!found || (silent && found.markup.isValue)) return false;
      at = found.end + (matchAt(SPACE, source.text, found.end) as string).length;
    }
    if (isIndentedAsCode(state, line) && !dialect.indentsProse) return false;
    if (silent) return true;
    state.report("markup", line, line + 1);
    state.line = line + 1;
    return true;
  };
}

/** A link definition that CommonMark would refuse: one with a template tag, or one of the dialect's looser sort. */
export function definitionLine({ hasLooseDefinitions }: Dialect): ParserRule {
  return (state, line, _endLine, silent) => {
    DEFINITION_LINE.lastIndex = contentStart(state, line);
    const [, written, inAngles, bare] = DEFINITION_LINE.exec(state.src) ?? [];
    if (written === undefined || isIndentedAsCode(state, line)) return false;
    if (silent) return !!hasLooseDefinitions;
    state.env.references ??= {};
    const definitions = state.env.references as Definitions;
    const label = normalizeLabel(written);
    if (hasLooseDefinitions || !Object.hasOwn(definitions, label))
      definitions[label] = { href: inAngles ?? (bare as string), title: "" };
    state.line = line + 1;
    return true;
  };
}

/** Parses what follows the mark that opens a line, and the indented lines below, as one container. */
function parseBesideMark(state: ScanState, line: number, endLine: number, markLength: number): void {
  const shift = state.tShift[line] as number;
  const column = state.sCount[line] as number;
  state.tShift[line] = shift + markLength;
  state.sCount[line] = state.blkIndent + CODE_INDENT;
  parseIndented(state, line, endLine, state.blkIndent + CODE_INDENT);
  state.tShift[line] = shift;
  state.sCount[line] = column;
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
