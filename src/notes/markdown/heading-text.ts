import type { MarkdownIt, StateInline, Token } from "markdown-it";
import { lazy } from "../../io/collections.ts";
import { collapseSpace } from "../../text/fold.ts";
import type { Dialect } from "../dialects/dialect.ts";
import type { Definitions } from "./blocks.ts";
import { loadMarkdownIt } from "./library.ts";
import { findWikilinkEnd } from "./wikilink.ts";

/** Longer text is a paragraph with a rule below it. It makes no query, so it isn't worth parsing. */
const MAX_PARSED_LENGTH = 2000;
const MARKUP = /[\\`*~[<]|&#?\w+;|(?<![a-z0-9])_|_(?![a-z0-9])|==|%%/i;
const TRAILING_ID = /(?: ?\{#[^{}]*\}| \^[A-Za-z0-9-]+)+$/;
const COMMENT_OR_FOOTNOTE = /%%[\s\S]*?%%|(?<!\S)%%[\s\S]*|<!--(?![\s\S]*-->)[\s\S]*|\[\^[^\s[\]]+\]/y;
const MATH = /\$\$[^$]+\$\$|\$(?!\s)[^$]+(?<![\s\\])\$(?!\d)/y;

/** A heading's text as a reader sees it. `source` is its line, or the lines above its underline. */
export function headingText(source: string, isAtx: boolean, dialect: Dialect, references: Definitions): string {
  const inline = isAtx ? stripHashes(source) : source.trim();
  if (inline.length > MAX_PARSED_LENGTH) return collapseSpace(inline);
  if (!MARKUP.test(inline)) return collapseSpace(inline).replace(TRAILING_ID, "");
  const tokens = parser().parseInline(inline.replace(TRAILING_ID, ""), { dialect, references });
  return collapseSpace((tokens[0]?.children ?? []).map(textOf).join(""));
}

function stripHashes(line: string): string {
  const text = line.replace(/^#+/, "").trimEnd();
  let end = text.length;
  while (text[end - 1] === "#") end--;
  return (/[ \t]/.test(text.charAt(end - 1)) ? text.slice(0, end) : text).trim();
}

function textOf(token: Token): string {
  if (token.type === "text" || token.type === "code_inline") return token.content;
  const isBreak = token.type.endsWith("break") || (token.type === "html_inline" && /^<br\b/i.test(token.content));
  return isBreak ? " " : "";
}

const parser: () => MarkdownIt = lazy(() => {
  const MarkdownIt = loadMarkdownIt();
  const md = new MarkdownIt({ html: true });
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
  if (end < 0 || end > state.posMax || /^\((?:\w+:\/\/|[#/])/.test(src.slice(end, end + 40))) return false;
  const { label, target, section } = (state.env.dialect as Dialect).splitWikilink(src.slice(start + 2, end - 2));
  const shown = label === undefined ? target || (section ?? "") : stripLabelMarkup(label, state);
  return consume(state, end, start === pos ? shown : "", silent);
}

function stripLabelMarkup(label: string, { md, env }: StateInline): string {
  return MARKUP.test(label) ? (md.parseInline(label, env)[0]?.children ?? []).map(textOf).join("") : label;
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
