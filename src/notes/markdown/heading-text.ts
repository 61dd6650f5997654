import { collapseSpace } from "../../text/fold.ts";
import type { Dialect } from "../dialects/dialect.ts";
import { ATTRIBUTE_LIST } from "../dialects/markup/attributes.ts";
import type { Definitions } from "./markdown-links.ts";
import { plainText } from "./plain-text.ts";

/** Longer text is a paragraph with a rule below it. It makes no query, so it isn't worth parsing. */
const MAX_PARSED_LENGTH = 2000;
/** So many tools take attributes off a heading that they are no part of one in any dialect. `{-}` is Pandoc's. */
const TRAILING_ATTRIBUTES = new RegExp(
  String.raw`(?: ?(?:\\?\{#[^{}]*\}|${ATTRIBUTE_LIST.source})| \{-\}| \^[A-Za-z0-9-]+)+$`,
);
/** A page that was converted from HTML has its headings' links to themselves. */
const PERMALINK = /(?<=\S)(?:¶| ?\[[¶#§\u200b]\]\([^()#]*#[^()]*\))$/;

/** A heading's text as a reader sees it. `source` is its line, or the lines above its underline. */
export function headingText(source: string, isAtx: boolean, dialect: Dialect, definitions?: Definitions): string {
  const inline = isAtx ? stripHashes(source) : source.trim();
  if (inline.length > MAX_PARSED_LENGTH) return collapseSpace(inline);
  const words = /[{^¶#]/.test(inline) ? inline.replace(TRAILING_ATTRIBUTES, "").replace(PERMALINK, "") : inline;
  return plainText(words, dialect, definitions);
}

function stripHashes(line: string): string {
  const text = line.replace(/^#+/, "").trimEnd();
  let end = text.length;
  while (text[end - 1] === "#") end--;
  return (/[ \t]/.test(text.charAt(end - 1)) ? text.slice(0, end) : text).trim();
}
