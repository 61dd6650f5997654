import type { DocStyle } from "../documentation.ts";
import { cutComment } from "../syntax/cuts.ts";
import { plainFromTaggedMarkup } from "../syntax/doc-markup.ts";

/** javac marks the class file for this tag, as it does for the annotation. */
const DEPRECATED = /(?<![\w{])@deprecated\b/;
/** In a `///` comment: `[a label][List#add(E)]`, or `[List]`. In `a[i]` and `[0, n]`, the brackets are no link. */
const REFERENCE_LINK =
  /(?<![\w\]])(?:\[([^[\]]{1,100})\])?\[((?:[a-z.]{0,100}[A-Z]|#)[\w.#]{1,100}(?:\([^()]{0,100}\))?)\](?![\w[(])/g;

export const docStyle: DocStyle = {
  cutterFor: (source) => (comment) =>
    DEPRECATED.test(source.slice(comment.start, comment.end)) ? undefined : cutComment(source, comment),
  plainText: (docstring) =>
    plainFromTaggedMarkup(docstring.replace(REFERENCE_LINK, (_, label, target) => label ?? `{@link ${target}}`)),
};
