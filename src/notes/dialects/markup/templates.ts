// The tags of template languages, which are run before the Markdown is read.
import { enclosed, type Markup, matchAt } from "../../markdown/markup.ts";

const WHOLE_TAG = /\{\{?[^{}]*\}\}?/;

/** `{{ page.title }}` */
export const templateValue: Markup = { ...enclosed(/\{\{/, /\}\}/), isValue: true };

/** `{% include note.html %}`, in Liquid, Jinja and their like. */
export const templateTag: Markup = enclosed(/\{%/, /%\}/);

/** Jinja's `{# … #}`. Without the space it is a heading's id. */
export const templateComment: Markup = { ...enclosed(/\{#-?(?!\S)/, /#\}/), spansBlocks: true };

/**
 * A pair of tags with all that is between them, which is code or a comment. `mark` ends with the tag's name, and
 * `closingMarkOf` gives the pattern that opens the closing tag. A tag that is never closed is left to another rule.
 */
export function pairOfTags(mark: RegExp, closingMarkOf: (name: string) => string): Markup {
  return {
    mark,
    spansBlocks: true,
    findEnd(source, at, opening): number {
      const name = /[\w-]+$/.exec(opening)?.[0] as string;
      const close = source.find(closingMarkOf(name), at + opening.length);
      if (close >= source.find(`(?=${mark.source})\\W+${name}(?![\\w-])`, at + opening.length)) return -1;
      const closingTag = matchAt(WHOLE_TAG, source.text, close);
      return closingTag === undefined ? -1 : close + closingTag.length;
    },
  };
}

/** `{% name %}…{% endname %}` */
export function pairOfTemplateTags(names: string): Markup {
  return pairOfTags(
    new RegExp(String.raw`\{%-? {0,9}(?:${names})(?![\w-])`),
    (name) => String.raw`\{%-? *end${name}\b`,
  );
}
