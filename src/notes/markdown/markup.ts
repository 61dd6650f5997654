// The syntax that dialects add to Markdown and that no reader sees: template tags, scripts, components and markers.
// A dialect only describes it. The block parser, the inline scanner and `plainText` all act on that one description.
import { memoize } from "../../io/collections.ts";
import type { Dialect } from "../dialects/dialect.ts";

/** What a rule may use to find its end. Offsets are into the whole text, and no search reads any of it twice. */
export interface Source {
  readonly text: string;
  /** The offset of the next match of a regular expression, or `Infinity`. */
  find(pattern: string, from: number): number;
  /** The offset after the `}` that balances the `{` at `open`, or -1. */
  closeBrace(open: number): number;
}

/** Markup that may stand anywhere outside code. A line that holds nothing else is a block of its own, and no prose. */
export interface Markup {
  /** How it opens, in any letter case. It may have no capturing group. */
  mark: RegExp;
  /** The offset after its end, or -1 if the mark opens nothing here. Without this, the mark is all of it. */
  findEnd?(source: Source, at: number, mark: string): number;
  /** It may open in mid-sentence and close in a later block. Other markup can do so only from a line of its own. */
  spansBlocks?: boolean;
  /** It stands for text that is filled in later, so a sentence would be incomplete without it. */
  isValue?: boolean;
}

/** Markup that only the start of a line can open. The line is no prose, though links in it count. */
export interface BlockRule {
  mark: RegExp;
  /** For code, whose brackets are no links: an offset in its last line. */
  findEnd?(source: Source, at: number): number;
  /** Prose that belongs to it, and that CommonMark would take for code: indented `below`, or from `beside` the mark on. */
  prose?: "below" | "beside";
  /** It counts only at the left margin, and not in the middle of a paragraph. */
  isAtMargin?: boolean;
}

/** Markup from `mark` to the next `closingMark`, unless it opens again before that. */
export function enclosed(mark: RegExp, closingMark: RegExp): Markup {
  return {
    mark,
    findEnd(source, at, opening): number {
      const close = source.find(closingMark.source, at + opening.length);
      if (close >= source.find(mark.source, at + opening.length)) return -1;
      return close + (matchAt(toCaseless(closingMark), source.text, close) as string).length;
    },
  };
}

const toSticky = memoize((pattern: RegExp) => new RegExp(pattern.source, `${pattern.flags}y`));
const toCaseless = memoize((pattern: RegExp) => new RegExp(pattern.source, "i"));

/** The text that a pattern matches exactly at an offset. */
export function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  const sticky = toSticky(pattern);
  sticky.lastIndex = at;
  return sticky.exec(text)?.[0];
}

/** Matches the mark of any of a dialect's markup. */
export const markupMarksOf = memoize(
  ({ markup = [] }: Dialect) => new RegExp(markup.map(({ mark }) => mark.source).join("|") || "^(?!)", "i"),
);

/** The markup that opens exactly at an offset. Where several could, the dialect's first has it. */
export function findMarkup(source: Source, at: number, dialect: Dialect): { markup: Markup; end: number } | undefined {
  if (matchAt(markupMarksOf(dialect), source.text, at) === undefined) return undefined;
  for (const markup of dialect.markup ?? []) {
    const mark = matchAt(toCaseless(markup.mark), source.text, at);
    const end = mark === undefined ? -1 : (markup.findEnd?.(source, at, mark) ?? at + mark.length);
    if (end > at) return { markup, end };
  }
  return undefined;
}

/** The rule whose mark opens the line that has its content at an offset. */
export function findBlockRule(text: string, at: number, { blockRules }: Dialect): BlockRule | undefined {
  return blockRules?.find(({ mark }) => matchAt(mark, text, at) !== undefined);
}
