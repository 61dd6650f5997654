import { memoize } from "../../io/collections.ts";
import type { Dialect } from "../dialects/dialect.ts";
import {
  commentOrMathLine,
  countLookAhead,
  definitionLine,
  footnote,
  indentedProse,
  markedLine,
  markupLine,
  type ParserRule,
  skipHiddenLines,
} from "./block-rules.ts";
import { type BlockVisitor, defineScanState } from "./block-state.ts";
import { loadMarkdownIt } from "./library.ts";
import type { Definitions } from "./markdown-links.ts";
import type { Source } from "./markup.ts";

/** The blocks that a rule may end, when it takes one of their lines. */
const INTERRUPTS = ["paragraph", "reference", "blockquote"];

/** Visits the blocks from `bodyStart` on that hold inline text, in order. Code blocks are passed over. */
export function visitTextBlocks(source: Source, bodyStart: number, dialect: Dialect, visit: BlockVisitor): Definitions {
  return parserFor(dialect)(source, bodyStart, visit);
}

const parserFor = memoize((dialect: Dialect) => {
  const MarkdownIt = loadMarkdownIt();
  // The state enforces the nesting limit: markdown-it's own drops the rest of the file without a word.
  const md = new MarkdownIt({ html: true, maxNesting: Number.MAX_SAFE_INTEGER });
  md.normalizeLink = (link: string): string => link;
  md.validateLink = (): boolean => true;
  const addRule = (before: string, rule: ParserRule, alt: string[] = []): void =>
    md.block.ruler.before(before, rule.name, rule as Parameters<typeof md.block.ruler.push>[1], { alt });

  addRule("table", skipHiddenLines);
  addRule("table", countLookAhead, ["blockquote", "reference"]);
  if (dialect.indentsProse) addRule("code", indentedProse);
  if (dialect.blockRules) addRule("fence", markedLine(dialect), INTERRUPTS);
  if (dialect.markup) addRule("fence", markupLine(dialect), INTERRUPTS);
  addRule("fence", commentOrMathLine, INTERRUPTS);
  addRule("reference", footnote, ["paragraph", "reference"]);
  if (dialect.hasTemplates || dialect.hasLooseDefinitions)
    addRule("reference", definitionLine(dialect), ["paragraph", "reference"]);
  const State = defineScanState(md);

  return (source: Source, bodyStart: number, visit: BlockVisitor): Definitions => {
    const state = new State(source, bodyStart, visit);
    md.block.tokenize(state, 0, state.lineMax);
    return (state.env.references ?? {}) as Definitions;
  };
});
