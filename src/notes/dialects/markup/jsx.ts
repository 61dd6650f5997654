// JavaScript in a page: components, expressions, imports and exports.
import { type BlockRule, type Markup, matchAt, type Source } from "../../markdown/markup.ts";

const MAX_ATTRIBUTES = 200;
/** An attribute, or all of one but the expression that is its value. */
const ATTRIBUTE = /\s*[^\s"'<>{}=/]+(?:\s*=\s*(?:"[^"]{0,9999}"|'[^']{0,9999}'|[^\s"'<>{}]+|(?=\{)))?|\s*(?=\{)/;
/** A backtick in a string or a comment opens nothing. */
const BRACE_OR_TEMPLATE = /\{|`(?<=[=(]\s{0,9}`)/.source;
const TAG_END = /\s*\/?>/;

/** A tag whose attributes may run over lines and hold expressions. Elements with raw text are left to the scanner. */
export const componentTag: Markup = {
  mark: /<\/?(?:(?!(?:br|code|pre|script|style|textarea)\b)[a-z][\w.-]*(?![^\s/>])|(?=>))/,
  findEnd(source, at, mark): number {
    let position = at + mark.length;
    for (let count = 0; position >= 0 && count < MAX_ATTRIBUTES; count++) {
      const tagEnd = matchAt(TAG_END, source.text, position);
      if (tagEnd !== undefined) return position + tagEnd.length;
      const attribute = matchAt(ATTRIBUTE, source.text, position);
      if (attribute === undefined) break;
      position += attribute.length;
      if (source.text[position] === "{") position = source.closeBrace(position);
    }
    return -1;
  },
};

/** `{props.name}` */
export const expression: Markup = { mark: /\{/, findEnd: (source, at) => source.closeBrace(at) };

/** `import` and `export` run to the next blank line outside braces and template strings. */
export const moduleCode: BlockRule = { mark: /(?:import|export)[ {*]/, isAtMargin: true, findEnd: findStatementsEnd };

function findStatementsEnd(source: Source, at: number): number {
  for (let position = at; ; ) {
    const blankLine = source.find(String.raw`\n[ \t]*\r?\n|\r\r|$`, position);
    const opening = source.find(BRACE_OR_TEMPLATE, position);
    if (opening >= blankLine) return blankLine;
    const end = source.text[opening] === "{" ? source.closeBrace(opening) : closeTemplate(source, opening);
    position = Math.max(end, opening + 1);
  }
}

function closeTemplate(source: Source, open: number): number {
  const close = source.find("`(?<!\\\\`)", open + 1);
  return close === Infinity ? -1 : close + 1;
}
