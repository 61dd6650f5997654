import { replaceMatches } from "../../text/replace-matches.ts";

// Every repeat stops at its own opening mark, or runs to the end, which keeps the search linear.
const MARKUP = new RegExp(
  [
    /(```|~~~)[\s\S]*?(?:\1|$)/,
    /`[^`]*`/,
    /<!--[\s\S]*?(?:-->|$)/,
    /<\/?[A-Za-z][^<>]*>/,
    /\]\([^()\s]*\)?/,
    // To look behind first would make the whole search more than twice as slow.
    /\[(?<=\]\[)[^[\]]+\](?!\])/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
/** A URL opens with common letters, so this takes three times as long on any text. */
const MARKUP_OR_URL = new RegExp(`${MARKUP.source}|(?:https?|ftp|file|obsidian|dendron)://[!-~]*`, "g");

/** Blanks code, URLs and HTML tags. Rough and quick: for judging words, never for a label's position. */
export function stripMarkup(markdown: string): string {
  return replaceMatches(markdown, markdown.includes("://") ? MARKUP_OR_URL : MARKUP, () => " ");
}
