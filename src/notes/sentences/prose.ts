// Tells a whole sentence of prose from the other things that end in a full stop.
import { countWords, DOT_LEADER } from "../../text/sentences.ts";
import type { Dialect } from "../dialects/dialect.ts";
import type { Definitions } from "../markdown/markdown-links.ts";
import { cutMarkup, plainText } from "../markdown/plain-text.ts";
import { TRANSCRIPT_LABEL } from "./transcript.ts";

const CODE_OR_ESCAPE = /\\[^\w\s]|\\_|(?<!`)(`+)(?!`)[\s\S]*?(?<!`)\1(?!`)/g;
/** Images, footnotes, tags, comments, formulas, block references and a line's own marks would be lost with the cut. */
const MORE_THAN_TEXT = /!\[|\[[\^!]|\^\[|<[a-z/!%]|%%|\$(?!\d)|\(\(|::|^\[.\] |#(?<!\S#)[^\s\d]/i;
/** An outliner's checkbox. */
const TASK_MARK = /^(?:TODO|DOING|DONE|NOW|LATER|WAITING|CANCELL?ED) /;
/** Highlights, keys, citations and directives, which only some tools read: `^^a^^`, `++ctrl+c++`, `[@key]`, `:kbd[a]`. */
const RARE_MARKUP = /\^\^.*\^\^|\+\+\w[\w+-]*\+\+|\[@|\s:[a-z]+\[/;
/** What is left of markup that we don't know, an address, or a line of code outside a fence. */
const NOT_WORDS = /[`|{}\\\ufffd\p{Cc}]|\*\*|__|~~|\[\[|\]\]|\][([]|:\/\/|[<=]=|[-=]>|<[a-z/]/iu;
/** Obsidian's plug-ins show a value in the place of such code: Dataview's `= this.size`, and Meta Bind's `INPUT[…]`. */
const COMPUTED_VALUE = /`(?<![^\s(]`)(?:\$=|= ?(?:this\b|\[\[|[a-z]+\()|(?:INPUT|VIEW)\[)/;
/** What a converter leaves: a permalink's sign, words run together, or a word that was split at a line's end. */
const CONVERSION_DAMAGE = /¶(?<=[^\s(]¶)|(?<![a-z])[a-z]{32}|-(?<=[a-z]-)\r?\n[a-z]/;
const LINK_OR_CODE = /\[\[[^[\]]*\]\]|\[[^[\]]*\](?=[([])|`[^`]+`/g;
const ADDRESS = /\]\([^()]*\)/g;
const OPENS_WITH_A_WORD = /^["'“‘„«(「『（《【¿¡]?\s?[\p{L}\p{N}]/u;
/** An example follows, in a list or a block of code. */
const LEADS_ON = /\b(?:e\.g|i\.e)\.$/;
/** How far back the words that lead into a list are looked for. */
const MAX_LIST_ITEMS = 20;
/** An editor wraps lines at about so many characters. One that breaks elsewhere was ended by its author. */
const WRAP_WIDTH = { min: 50, max: 130 };

/** The marks that open and close a stretch of inline Markdown. Text that has one without its partner is inside one. */
const PAIRS: readonly (readonly [RegExp, RegExp])[] = [
  [/\[/g, /\]/g],
  [/[(（]/g, /[)）]/g],
  [/[「『《]/g, /[」』》]/g],
  [/<!--/g, /-->/g],
  [/<(?!br\b|img\b)[a-z][^<>]*(?:(?<!\/)>|$)/gi, /<\/[a-z]/gi],
  [/\{/g, /\}/g],
];
const TOGGLES = /`+|\*+|(?<![\p{L}\p{N}_])_+|_+(?![\p{L}\p{N}_])|~~|==|%%|\$+(?!\d)|["“”„]/gu;
/** Text without any of these has neither. */
const PAIR_OR_TOGGLE = /[[\]()（）「『《」』》<>{}`*_~=%$"“”„]/;

/**
 * A sentence's plain text, if it is prose that can stand alone. `before` is the rest of its paragraph up to there, which
 * shows whether it lies inside a link, a comment or the like.
 */
export function readProse(
  sentence: string,
  before: string,
  dialect: Dialect,
  definitions: Definitions,
): string | undefined {
  const markdown = sentence.replace(TRANSCRIPT_LABEL, "");
  const outsideCode = markdown.replace(CODE_OR_ESCAPE, "x");
  if (MORE_THAN_TEXT.test(outsideCode) || !isBalanced(outsideCode) || !isOneThought(markdown)) return undefined;
  if (TASK_MARK.test(outsideCode) || RARE_MARKUP.test(outsideCode) || COMPUTED_VALUE.test(markdown)) return undefined;
  if (isDamaged(markdown, before)) return undefined;
  if (!isBalanced(before.replace(CODE_OR_ESCAPE, "x")) || cutMarkup(markdown, dialect) !== markdown) return undefined;
  const text = joinUnspacedLines(plainText(markdown, dialect, definitions), markdown);
  if (!OPENS_WITH_A_WORD.test(text) || NOT_WORDS.test(text) || LEADS_ON.test(text)) return undefined;
  return isMostlyOwnWords(markdown, text) ? text : undefined;
}

/**
 * Whether a paragraph ends a sentence that an earlier one began, as "the kiln starts." does after "If you run:" and some
 * code, or each item of a list after "This page explains:". `textOf` gives any of the note's paragraphs.
 */
export function continues(paragraph: number, textOf: (paragraph: number) => string): boolean {
  if (!/^\p{Ll}/u.test(textOf(paragraph))) return false;
  let first = paragraph;
  while (first > Math.max(0, paragraph - MAX_LIST_ITEMS) && /^[\p{Ll}`]/u.test(textOf(first))) first--;
  return first < paragraph && /^\p{Lu}/u.test(textOf(first)) && /[:,]$/.test(textOf(first).trimEnd());
}

function isDamaged(markdown: string, before: string): boolean {
  if (DOT_LEADER.test(before + markdown)) return true;
  // The first test is the quick one, and clears nearly every sentence.
  return (
    CONVERSION_DAMAGE.test(markdown) &&
    CONVERSION_DAMAGE.test(markdown.replace(CODE_OR_ESCAPE, " ").replace(ADDRESS, " "))
  );
}

function isBalanced(markdown: string): boolean {
  if (!PAIR_OR_TOGGLE.test(markdown)) return true;
  const count = (pattern: RegExp): number => markdown.match(pattern)?.length ?? 0;
  if (PAIRS.some(([opening, closing]) => count(opening) !== count(closing))) return false;
  const open = new Set<string>();
  for (const written of markdown.match(TOGGLES) ?? []) {
    const mark = "“”„".includes(written) ? '"' : written;
    if (!open.delete(mark)) open.add(mark);
  }
  return open.size === 0;
}

/** People also write a thought a line, with no full stop but on the last. Such lines are no sentence together. */
function isOneThought(markdown: string): boolean {
  const lines = markdown.split(/\r\n?|\n/);
  return lines.slice(1).every((next, index) => {
    const line = lines[index] as string;
    if (/ {2}$|\\$/.test(line) || TRANSCRIPT_LABEL.test(`${next}\n`)) return false;
    // The sentence may have begun late in its first line.
    const isWrapped = line.length <= WRAP_WIDTH.max && line.length >= WRAP_WIDTH.min;
    return isWrapped || /^[\s>]*\p{Ll}/u.test(next) || /[,，、]$/.test(line);
  });
}

/** Where words aren't spaced, a line break is no space either. */
function joinUnspacedLines(text: string, markdown: string): string {
  if (!/[\r\n]/.test(markdown)) return text;
  return text.replace(/(?<=[\u3001-\u9fff\uff01-\uff9f]) (?=[\u3001-\u9fff\uff01-\uff9f])/g, "");
}

/** "See [Firing] for more" is about another note, and a sentence of identifiers is code. */
export function isMostlyOwnWords(markdown: string, text: string): boolean {
  const borrowed = (markdown.match(LINK_OR_CODE) ?? []).map((part) => part.replace(/^\[\[.*\|/, "")).join(" ");
  return borrowed === "" || countWords(borrowed) * 3 <= countWords(text);
}
