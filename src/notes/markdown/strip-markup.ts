import { replaceMatches } from "../../text/replace-matches.ts";

// Every repeat stops at its own opening mark, or runs to the end, which keeps the search linear.
const NOT_PROSE = new RegExp(
  [
    /(```|~~~)[\s\S]*?(?:\1|$)/,
    /`[^`]*`/,
    /<!--[\s\S]*?(?:-->|$)/,
    /<\/?[A-Za-z][^<>]*>/,
    /\]\([^()\s]*\)?/,
    // To look behind first would make the whole search more than twice as slow.
    /\[(?<=\]\[)[^[\]]+\](?!\])/,
    /(?:https?|ftp|file|obsidian|dendron):\/\/[!-~]*/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** Blanks code, URLs and HTML tags. Rough and quick: for judging words, never for a label's position. */
export function stripMarkup(markdown: string): string {
  return replaceMatches(markdown, NOT_PROSE, () => " ");
}
