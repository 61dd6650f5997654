import type { Tag } from "./ctags-process.ts";

const LITERAL_OR_COMMENT = /"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|\/\/.*|\/\*[\s\S]*?\*\//g;
const ARRAY_VALUE = /=\s*\{[^{}]*\}/g;
const MAX_DECLARATION_LINES = 200;

/** Ctags gives only a field's name and its line. The `static` may stand further up, after the last declaration's end. */
export function createStaticFieldTest(source: string): (field: Tag) => boolean {
  const blank = (text: string): string => text.replace(/.+/g, " ");
  const lines = source.replace(LITERAL_OR_COMMENT, blank).replace(ARRAY_VALUE, blank).split("\n");
  return ({ name, line, scopeKind }) => {
    if (scopeKind === "interface") return true;
    const words = (lines[line - 1] ?? "").split(/([^\w$]+)/);
    const above = lines.slice(Math.max(0, line - MAX_DECLARATION_LINES), line - 1).join("\n");
    const before = `${above}\n${words.slice(0, words.indexOf(name)).join("")}`;
    return /\bstatic\b/.test(before.split(/[;{}]/).at(-1) as string);
  };
}
