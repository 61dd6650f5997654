import { toNfc } from "./fold.ts";

/** What engines put around the words that matched, and at the ends of a snippet, once white space is dropped. */
const DECORATION = /<\/?(?:b|em|mark|strong)(?:class=[^<>]{1,100})?>|^(?:…|\.\.\.)|(?:…|\.\.\.)$/g;

/**
 * The first place where a text has the quote, in code units. Splitters join, wrap and trim lines, so white space doesn't
 * count. Nor does a snippet's decoration, or the Unicode form.
 */
export function findQuote(text: string, quote: string): { start: number; end: number } | undefined {
  const exact = text.indexOf(quote);
  if (exact >= 0) return { start: exact, end: exact + quote.length };
  const [letters, wanted] = [dropSpace(text), dropSpace(quote)];
  const bare = wanted.replace(DECORATION, "");
  for (const spelling of new Set([wanted, bare, toNfc(bare), bare.normalize("NFD")])) {
    const at = spelling === "" ? -1 : letters.indexOf(spelling);
    if (at >= 0) return { start: placeOf(text, at), end: placeOf(text, at + spelling.length - 1) + 1 };
  }
  return undefined;
}

function dropSpace(text: string): string {
  return text.replace(/\s+/g, "");
}

/** Where a character of the text without its white space stands in the whole. */
function placeOf(text: string, at: number): number {
  let place = at;
  for (const { 0: space, index } of text.matchAll(/\s+/g)) {
    if (index > place) break;
    place += space.length;
  }
  return place;
}
