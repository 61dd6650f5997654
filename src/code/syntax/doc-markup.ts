// The inline markup of doc comments, as plain words. Every pattern here is bounded, so a long comment takes linear time.

import { decodeHTMLStrict } from "entities";

/** A code span, with any reStructuredText role before it and link mark after it. Three backticks over lines are a fence. */
const CODE_SPAN =
  /(?:(?::[\w-]{1,20}){1,2}:)?(?<!`)(`{1,2}|```(?=[^`\n]{1,200}```))(?!`)([^`]{1,200})\1`?(?:__?(?!\w))?/g;
/** In reStructuredText, a backslash joins an ending to the markup before it. */
const JOINED_ENDING = /(?<=`)\\ ?(?=e?s\b)/g;
/** Sphinx needs no role for `~a.B`, `.B` or `label <a.B>`. A file's name, such as `.env`, has no capital after its dot. */
const BARE_REFERENCE = /^`(?:~\w*\.[\w.]+|\.[A-Z][a-z][\w.]*|[^`<>]+ <\w+(?:\.\w+)*\.[A-Z_]\w*>)`$/;
const MARKDOWN_LINK = /(!?)\[([^[\]]{1,200})\]\([^()\s]{0,300}(?:\([^()]{0,100}\))?\)/g;
const EMPHASIS = /(?<![\w*])(\*{1,2}|_(?!_))(?=[\p{L}\p{N}])((?:(?!\1)[^*\n]){1,100})(?<=\S)\1(?![\w*])/gu;

/** `{@code a}`, with braces one deep inside. */
const INLINE_TAG = /\{@(\w+)\s?((?:[^{}]|\{(?!@)[^{}]{0,200}\}){0,600})\}/g;
/** What a link points at, such as `List#add(int, E)`, and then its label. */
const LINK_PARTS = /^([^\s(|]*(?:\([^()]*\))?)[\s|]*(.*)$/s;
/** A comment on one line has its tags there too. Other words with an `@`, such as annotations, are prose. */
const BLOCK_TAG_IN_LINE = / (?=@(?:param|returns?|throws|see|since|author|example|type|private|public)\b)/g;
const ATTRIBUTES = String.raw`(?:\s+[\w-]+\s*=[^<>]{0,400})?\s*/?`;
const BLOCK_ELEMENT = new RegExp(`</?(?:p|pre|[uod]l|li|table|blockquote|h[1-6r]|div|br)${ATTRIBUTES}>`, "gi");
/** XML comments have `<summary>`, and those in two languages open each with a mark such as `<en/>`. */
const PART_MARK = /^(?:<summary>|<[a-z]{2}\/>)|<\/summary>/gm;
/** A single capital in angle brackets is a type parameter, unless it is closed like an element. */
const INLINE_ELEMENT = new RegExp(
  `</?(?:code|tt|em|strong|span|su[bp]|var|cite|dfn|kbd|samp|small|font|img(?= src))${ATTRIBUTES}>|<!--[^>]{0,400}-->`,
  "gi",
);
const ONE_LETTER_ELEMENT = /<([abiu])(?:\s[^<>]{0,400})?>([^<]{0,400})<\/\1\s*>/gi;
/** What is left of a link whose other tag is missing, or too far off. */
const STRAY_LINK_TAG = new RegExp(`<a(?=\\s+href)${ATTRIBUTES}>|</a>`, "gi");

/** Stand in for the characters of code that would be read as markup, until the markup is gone. */
const MARKUP_CHARACTERS = "<>&*_`[]{}";
const FIRST_STAND_IN = 0xfdd0;

function protect(code: string): string {
  return code.replace(/[<>&*_`[\]{}]/g, (mark) =>
    String.fromCharCode(FIRST_STAND_IN + MARKUP_CHARACTERS.indexOf(mark)),
  );
}

function restore(text: string): string {
  return text.replace(/[\ufdd0-\ufdd9]/g, (standIn) =>
    MARKUP_CHARACTERS.charAt(standIn.charCodeAt(0) - FIRST_STAND_IN),
  );
}

/** Without the code spans, links and emphasis of Markdown and reStructuredText. */
export function plainFromLightMarkup(text: string): string {
  return restore(stripLightMarkup(text));
}

/** Javadoc and JSDoc, which have inline tags and HTML besides. */
export function plainFromTaggedMarkup(text: string): string {
  // Twice, because `{@return …}` may hold other tags.
  const untagged = text.replace(INLINE_TAG, textOfTag).replace(INLINE_TAG, textOfTag);
  const plain = stripLightMarkup(untagged)
    .replace(BLOCK_TAG_IN_LINE, "\n")
    .replace(BLOCK_ELEMENT, "\n\n")
    .replace(PART_MARK, "\n\n")
    .replace(INLINE_ELEMENT, "")
    .replace(ONE_LETTER_ELEMENT, "$2")
    .replace(STRAY_LINK_TAG, "")
    // Again, for one that held a link.
    .replace(ONE_LETTER_ELEMENT, "$2");
  return restore(decodeHTMLStrict(plain));
}

function stripLightMarkup(text: string): string {
  return text
    .replace(JOINED_ENDING, "")
    .replace(CODE_SPAN, (written: string, _ticks, code: string) => protect(textOfCodeSpan(written, code)))
    .replace(MARKDOWN_LINK, (_written, imageMark: string, label: string) => (imageMark ? "" : label))
    .replace(EMPHASIS, "$2");
}

/** A reference such as ``:class:`~a.B` `` reads `B`, and `` `label <target>`_ `` reads `label`. */
function textOfCodeSpan(written: string, code: string): string {
  const isReference = written.startsWith(":") || written.endsWith("_") || BARE_REFERENCE.test(written);
  return isReference ? code.replace(/\s<[^<>]*>$/, "").replace(/^~(?:\w*\.)*|^[.!]/, "") : code;
}

function textOfTag(written: string, name: string, content: string): string {
  if (name === "code" || name === "literal") return protect(content.trim());
  if (name === "return") return `Returns ${content.trim()}.\n\n`;
  if (name === "summary") return `${content}\n\n`;
  if (name === "snippet") return "\n\n";
  // Its text is written elsewhere.
  if (name === "inheritDoc") return protect(written);
  const [, target = "", label] = LINK_PARTS.exec(content.trim()) ?? [];
  return label || protect(target.replace(/^#|^module:[^~.#]*[~.]/, "").replace("#", "."));
}
