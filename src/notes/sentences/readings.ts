import { replaceMatches } from "../../text/replace-matches.ts";
import type { Dialect } from "../dialects/dialect.ts";
import { plainText } from "../markdown/plain-text.ts";

/** Markup with letters of its own, which would stand between the words of a sentence. No repeat passes an opening mark. */
const UNSEEN = new RegExp(
  [
    /\[\[([^[\]]*)\]\]/,
    /(&#?\w{1,30};)/,
    /!\[[^[\]]*\](?:\([^()]*\)|\[[^[\]]*\])/,
    /\]\((?:[^()]|\([^()]*\))*\)|\]\[[^[\]]*\]|\[\^[^[\]]*\]/,
    /<[a-z/!][^<>]*>|\{[^{}\r\n]*\}|%%[^%]*%%|:[a-z][\w-]+:/,
    // A list item's number. With `^` in place of the line break, the whole search takes three times as long.
    /[\r\n][ \t>]*\d+[.)] /,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);
const OPENING_NUMBER = /^[ \t>]*\d+[.)] /;

/**
 * The two ways in which an engine may read a text: as it is typed, and without the markup that a reader doesn't see.
 * Both keep code, tables and front matter, since a sentence that stands there can be found there.
 */
export function readingsOf(text: string, dialect: Dialect): [typed: string, seen: string] {
  const seen = replaceMatches(text.replace(OPENING_NUMBER, ""), UNSEEN, ({ 0: markup, 1: wikilink, 2: entity }) => {
    if (wikilink === undefined) return entity === undefined ? "" : plainText(entity, dialect);
    const { label, target, section } = dialect.splitWikilink(wikilink);
    // Brackets are no letters, and a text that stays the same needs only one search.
    return label ?? (target === wikilink ? markup : target || (section ?? ""));
  });
  return [text, seen];
}
