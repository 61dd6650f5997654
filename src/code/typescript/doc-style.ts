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
    // The description may also be a tag's text.
    plainText: (docstring) =>
      plainFromTaggedMarkup(toCommonMarkup(docstring).replace(/^@(?:description|desc|summary|classdesc)\s/, "")),
  };
}
