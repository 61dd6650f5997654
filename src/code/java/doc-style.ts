import type { DocStyle } from "../documentation.ts";
import { cutComment } from "../syntax/cuts.ts";
import { plainFromTaggedMarkup } from "../syntax/doc-markup.ts";

/** javac marks the class file for this tag, as it does for the annotation. */
const DEPRECATED = /(?<![\w{])@deprecated\b/;

export const docStyle: DocStyle = {
  cutterFor: (source) => (comment) =>
    DEPRECATED.test(source.slice(comment.start, comment.end)) ? undefined : cutComment(source, comment),
  plainText: plainFromTaggedMarkup,
};
