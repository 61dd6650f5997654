import type { MarkdownIt, StateInline, Token } from "markdown-it";
import { lazy } from "../../io/collections.ts";
import { collapseSpace } from "../../text/fold.ts";
import type { Dialect } from "../dialects/dialect.ts";
import { holdsPlaceholder } from "../names.ts";
import { InlineScanner } from "./inline-scanner.ts";
import { loadMarkdownIt } from "./library.ts";
import type { Definitions } from "./markdown-links.ts";
import { markupMarksOf } from "./markup.ts";
import { readSimpleInline } from "./simple-inline.ts";
import { findWikilinkEnd, isCitation } from "./wikilink.ts";

/** What a paragraph's source holds of its surroundings: a callout's or a task's mark, the `>` of a quote, a block's id. */
const BLOCK_MARKS = /^\[(?:![\w-]+\][+-]?|[ xX]\](?= ))|(?<=[\r\n])[ \t]*>[ \t>]*| \^[A-Za-z0-9-]+$/g;
const COMMENT_OR_FOOTNOTE = /%%[\s\S]*?%%|(?<!\S)%%[\s\S]*|\[\^[^\s[\]]+\]/y;
const MATH = /\$\$[^$]+\$\$|\$(?!\s)[^$]+(?<![\s\\])\$(?!\d)/y;

/**
 * What a reader sees of a stretch of inline Markdown, on one line. Code and formulas keep their text, and images have
 * none. A template's value, such as `{{ page.title }}`, stays as typed, so that `holdsPlaceholder` can tell.
 */
export function plainText(markdown: string, dialect: Dialect, definitions: Definitions = {}): string {
  const bare = cutMarkup(markdown.replace(BLOCK_MARKS, ""), dialect, { keepsValues: true });
  const inline = dialect.unseenText ? bare.replace(dialect.unseenText, "") : bare;
  return collapseSpace(render(inline, { dialect, references: definitions }));
}

/** The Markdown without the dialect's markup. Code that only looks like markup is left alone. */
export function cutMarkup(markdown: string, dialect: Dialect, { keepsValues = false } = {}): string {
  if (!markupMarksOf(dialect).test(markdown)) return markdown;
  const scanner = new InlineScanner(markdown, dialect);
  let kept = "";
  let keptUpTo = 0;
  scanner.onMarkup = ({ start, end, isValue }): void => {
    if (isValue && keepsValues) return;
    kept += markdown.slice(keptUpTo, start);
    keptUpTo = end;
  };
  scanner.scanStretch({ start: 0, end: markdown.length });
  return kept + markdown.slice(keptUpTo);
}

/** Whether the dialect's tool fills a value into the Markdown of this plain text, so that a reader sees other words. */
export function isFilledIn({ text, source }: { text: string; source: string }, dialect: Dialect): boolean {
  return holdsPlaceholder(text) && cutMarkup(source, dialect) !== cutMarkup(source, dialect, { keepsValues: true });
}

function render(inline: string, env: StateInline["env"]): string {
  const simple = readSimpleInline(inline, (inside) => showWikilink(inside, env));
  return simple ?? (parser().parseInline(inline, env)[0]?.children ?? []).map(textOf).join("");
}

function showWikilink(inside: string, env: StateInline["env"]): string {
  const { label, target, section } = (env.dialect as Dialect).splitWikilink(inside);
  return label === undefined ? target || (section ?? "") : render(label, env);
}

function textOf(token: Token): string {
  if (token.type === "text" || token.type === "code_inline") return token.content;
  const isBreak = token.type.endsWith("break") || (token.type === "html_inline" && /^<br\b/i.test(token.content));
  return isBreak ? " " : "";
}

const parser: () => MarkdownIt = lazy(() => {
  const MarkdownIt = loadMarkdownIt();
  const md = new MarkdownIt({ html: true });
  md.normalizeLink = (link: string): string => link;
  md.validateLink = (): boolean => true;
  for (const rule of [wikilink, commentOrFootnote, math, highlight]) md.inline.ruler.before("link", rule.name, rule);
  return md;
});

function consume(state: StateInline, end: number, text: string, silent: boolean): true {
  if (!silent) state.pending += text;
  state.pos = end;
  return true;
}

function wikilink(state: StateInline, silent: boolean): boolean {
  const { src, pos } = state;
  const start = src[pos] === "!" ? pos + 1 : pos;
  const end = src.startsWith("[[", start) ? findWikilinkEnd(src, start) : -1;
  if (end < 0 || end > state.posMax || isCitation(src, start, end)) return false;
  return consume(state, end, start === pos ? showWikilink(src.slice(start + 2, end - 2), state.env) : "", silent);
}

function matchHere(sticky: RegExp, { src, pos, posMax }: StateInline): string | undefined {
  sticky.lastIndex = pos;
  return sticky.exec(src.slice(0, posMax))?.[0];
}

function commentOrFootnote(state: StateInline, silent: boolean): boolean {
  const hidden = matchHere(COMMENT_OR_FOOTNOTE, state);
  return hidden !== undefined && consume(state, state.pos + hidden.length, "", silent);
}

/** A formula stays as typed: its `_` and `*` are no emphasis. */
function math(state: StateInline, silent: boolean): boolean {
  const formula = matchHere(MATH, state);
  return formula !== undefined && consume(state, state.pos + formula.length, formula, silent);
}

/** Drops the marks of `==this==`, and keeps those of `a == b`. */
function highlight(state: StateInline, silent: boolean): boolean {
  if (!state.src.startsWith("==", state.pos)) return false;
  for (const { index, 0: span } of state.src.matchAll(/==(?![\s=]).+?(?<![\s=])==/g)) {
    if (state.pos === index || state.pos === index + span.length - 2) return consume(state, state.pos + 2, "", silent);
  }
  return false;
}
