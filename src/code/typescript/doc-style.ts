import { toCommonMarkup } from "../../text/doc-dialects.ts";
import type { DocStyle } from "../documentation.ts";
import { cutComment } from "../syntax/cuts.ts";
import { plainFromTaggedMarkup } from "../syntax/doc-markup.ts";

/** Tags that change what TypeScript or a bundler reports or writes. */
const PRAGMA =
  /@(?:deprecated|internal|jsx\w*|ts-[a-z]|flow\b|license|preserve|ngInject)|[@#]__(?:PURE|NO_SIDE_EFFECTS)__/;
/** In JavaScript, these declare a name or a signature that other code may use. */
const DECLARATION = /@(?:typedef|callback|import|overload|enum)\b/;
/** These give the entity its type, which a file with `// @ts-check` can't do without. */
const TYPE = /@\w+\s*\{|@(?:template|constructor|class|override)\b/;
const DESCRIPTION = /^[ \t]*@(?:description|desc|summary|classdesc)\s+/m;
/** A comment with one of these is not about the code below it. */
const ABOUT_OTHER = /@(?:file|fileoverview|overview|module|namespace|event|external)\b/i;

export const typescriptDocStyle: DocStyle = docStyleKeeping(() => [PRAGMA]);

export const javascriptDocStyle: DocStyle = docStyleKeeping((source) =>
  /\/\/\s*@ts-check\b/.test(source) ? [PRAGMA, DECLARATION, TYPE] : [PRAGMA, DECLARATION],
);

function docStyleKeeping(tagsToKeep: (source: string) => RegExp[]): DocStyle {
  return {
    cutterFor(source): ReturnType<DocStyle["cutterFor"]> {
      const tags = tagsToKeep(source);
      return (comment) => {
        const written = source.slice(comment.start, comment.end);
        return tags.some((tag) => tag.test(written)) ? undefined : cutComment(source, comment);
      };
    },
    plainText: (docstring) => plainFromTaggedMarkup(toCommonMarkup(fromDescription(docstring))),
  };
}

/** In a comment that opens with a tag, the description may be a tag's text. */
function fromDescription(docstring: string): string {
  const tag = docstring.startsWith("@") ? DESCRIPTION.exec(docstring) : null;
  return !tag || (tag.index > 0 && ABOUT_OTHER.test(docstring))
    ? docstring
    : docstring.slice(tag.index + tag[0].length);
}
