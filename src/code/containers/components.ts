// The components of Vue and Svelte. Their code is their scripts, with all else made blank, so nothing in it moves.

import { quotedEnd, slashCommentEnd, UNCLOSED } from "../syntax/characters.ts";
import type { Container, Contents } from "./container.ts";
import { findScripts, type MarkupSyntax, type Script, search } from "./markup.ts";

const ATTRIBUTE = /([^\s="']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+)))?/g;
const JAVASCRIPT = /^(?:jsx?|javascript|babel|module|ecmascript-6)$/;
const TYPESCRIPT = /^(?:tsx?|typescript)$/;
const IN_EXPRESSION = /\\[\s\S]|[{}`"'/]/g;
const IN_TEMPLATE_LITERAL = /\\[\s\S]|`|\$\{/g;

export const vue: Container = component(".vue", {
  expressionEnd: (text, start) => (text[start + 1] === "{" ? text.indexOf("}}", start) : start),
  hasExpressionsInTags: false,
  // Any other block, such as `<docs>` or a template in Pug, has a syntax of its own.
  isRawBlock: (name, attributes) => name !== "template" || (attributesIn(attributes).get("lang") ?? "html") !== "html",
});

export const svelte: Container = component(".svelte", {
  expressionEnd: closingBraceEnd,
  hasExpressionsInTags: true,
  isRawBlock: () => false,
});

function component(extension: string, syntax: MarkupSyntax): Container {
  return {
    extension,
    usualLanguage: "javascript",
    keepsOffsets: true,
    unpack(text): ReturnType<Container["unpack"]> {
      const found = findScripts(text, syntax);
      if (Array.isArray(found)) return contentsOf(text, found);
      const line = text.slice(0, found.unclosedAt).split(/\r\n?|\n/).length;
      return { fault: { code: "syntax-error", line, message: "a tag, comment or expression is not closed" } };
    },
  };
}

function contentsOf(text: string, found: readonly Script[]): Contents {
  const scripts = found.filter((script) => !languageNamedBy(script).includes("json"));
  const named = scripts.map(languageNamedBy);
  let code = "";
  for (const { start, end } of scripts) {
    // The `;` stands for the `<` of the closing tag, and keeps one script from running on into the next.
    code += `${text.slice(code.length, start).replace(/[^\r\n]+/g, ({ length }) => " ".repeat(length))}${text.slice(start, end)};`;
  }
  const other = named.find((name) => !JAVASCRIPT.test(name) && !TYPESCRIPT.test(name));
  if (other !== undefined) return { language: other, code };
  if (!named.some((name) => TYPESCRIPT.test(name))) return { language: "javascript", code };
  return { language: "typescript", code, extension: named.some((name) => name.endsWith("sx")) ? ".tsx" : ".ts" };
}

/** `lang="ts"` gives `ts`, and `type="text/typescript"` gives `typescript`. */
function languageNamedBy({ attributes }: Script): string {
  const values = attributesIn(attributes);
  return (values.get("lang") || values.get("type") || "js").toLowerCase().replace(/^\w+\//, "");
}

function attributesIn(written: string): Map<string, string> {
  const matches = [...written.matchAll(ATTRIBUTE)];
  return new Map(matches.map(([, name, double, single, bare]) => [name as string, double ?? single ?? bare ?? ""]));
}

/** Just after the `}` that matches the `{` at `start`. Braces in strings and comments don't count. */
function closingBraceEnd(text: string, start: number): number {
  const open: string[] = [];
  for (let offset = start; ; ) {
    const mark = search(open.at(-1) === "`" ? IN_TEMPLATE_LITERAL : IN_EXPRESSION, text, offset);
    if (!mark) return UNCLOSED;
    const [written] = mark;
    offset = mark.index + written.length;
    // A quote that isn't closed on its line is part of a regular expression.
    if (written === '"' || written === "'") offset = Math.max(offset, quotedEnd(text, mark.index));
    else if (written === "/")
      offset = text[offset] === "/" || text[offset] === "*" ? slashCommentEnd(text, mark.index) : offset;
    else if (written === "}" || (written === "`" && open.at(-1) === "`")) open.pop();
    else if (!written.startsWith("\\")) open.push(written);
    if (open.length === 0 || offset === UNCLOSED) return offset;
  }
}
