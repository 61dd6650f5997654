import { type Fields, isFieldName } from "./fields.ts";

/** A page's properties are its first lines, with or without a bullet. */
const PROPERTY_LINE = /\s*(?:- )?([^\s:]+)::(?!\S)(.*)/y;

export function readPageProperties(text: string, start: number): Fields["values"] {
  const values: Fields["values"] = {};
  PROPERTY_LINE.lastIndex = start;
  for (let line = PROPERTY_LINE.exec(text); line; line = PROPERTY_LINE.exec(text)) {
    // A second bullet starts a block, whose properties are its own.
    if (line.index > start && line[0].trimStart().startsWith("- ")) break;
    const name = line[1]?.toLowerCase();
    const value = (line[2] as string).trim();
    if (isFieldName(name)) values[name] ??= name.startsWith("alias") ? splitPages(value) : unbracket(value);
  }
  return values;
}

function splitPages(list: string): string[] {
  return (list.match(/\[\[[^[\]]*\]\]|[^,，\s][^,，]*/g) ?? []).map((page) => unbracket(page.trim()));
}

function unbracket(page: string): string {
  return page.replace(/^\[\[([^[\]]*)\]\]$/, "$1");
}

/** Whether a page has nothing but empty bullets and the properties that name it. */
export function isBlankPage(body: string): boolean {
  return !/^[ \t]*(?:- [ \t]*)?(?!(?:title|alias)::|-(?!\S))\S/im.test(body);
}
