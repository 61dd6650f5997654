import type { DocStyle } from "../documentation.ts";
import { cutComment } from "../syntax/cuts.ts";
import { plainFromLightMarkup } from "../syntax/doc-markup.ts";

/** `[Reader]` or `[*io.Reader.Read]`. In `map[Key]int` and `a[i]`, the brackets touch a word. */
const DOC_LINK = /(?<![\w\]])\[(\*?[\w./]{1,100})\](?![\w[(])/g;

/** Go keeps the stars down the side of a block comment in its text. They start with the text, or with a line of their own. */
const STARRED_BLOCK = /(?:^\*|\n\*\n)[\s\S]*/;

/** Directives are no part of a docstring, so they stay. The C code of cgo stands above an import, which is no entity. */
export const docStyle: DocStyle = {
  cutterFor: (source) => (comment) => cutComment(source, comment),
  plainText: (docstring) => plainFromLightMarkup(withoutStars(docstring).replace(DOC_LINK, "$1")),
};

function withoutStars(docstring: string): string {
  return docstring.replace(STARRED_BLOCK, (block) => block.replace(/^[ \t]*\*(?: |$)/gm, ""));
}
