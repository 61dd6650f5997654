import type { InlineRule } from "../markdown/inline-scanner.ts";
import type { WikilinkParts } from "../markdown/wikilink.ts";
import { splitSection, splitTargetFirst } from "../markdown/wikilink.ts";
import { type Fields, isFieldName } from "../metadata/fields.ts";
import { decodePercent } from "../names.ts";
import type { Dialect } from "./dialect.ts";

/** A page's properties are its first lines, with or without a bullet. */
const PROPERTY_LINE = /\s*(?:- )?([^\s:]+)::(?!\S)(.*)/y;
const PROPERTY_KEY = /(?:^|[\r\n])[ \t]*[^\s:]+$/;

/** `{{embed [[page]]}}`: the link is an argument. */
const macro: InlineRule = {
  mark: /\{\{/,
  read: (scan, at) => scan.giveRole("macro", scan.find(String.raw`\}\}`, at)),
};

/** `key:: [[value]]`, up to the end of the line. */
const property: InlineRule = {
  mark: /::(?!\S)/,
  read(scan, at): number {
    if (!PROPERTY_KEY.test(scan.textBefore(at))) return -1;
    return scan.giveRole("property", Math.min(scan.find(String.raw`[\r\n]`, at), scan.stretch.end));
  },
};

/** Org mode's blocks for queries and code, which hide all that is in them. */
const orgBlock: InlineRule = {
  mark: /#\+BEGIN_(?:QUERY|SRC|EXAMPLE)\b/i,
  read(scan, at, mark): number {
    const closingMark = String.raw`#\+END_${mark.slice("#+BEGIN_".length)}`;
    return Math.min(scan.find(closingMark, at), scan.text.length);
  },
};

export const logseq: Dialect<"logseq"> = {
  name: "logseq",
  markers: ["logseq/config.edn"],
  // That folder holds settings, and backups of edited pages.
  isNote: (path) => !path.startsWith("logseq/"),
  nameFromStem: (stem) => decodePercent(stem.replaceAll("___", "/")),
  readProperties: readPageProperties,
  isBlank: isBlankPage,
  isOutline: true,
  inlineRules: [macro, property, orgBlock],
  splitWikilink(inside): WikilinkParts {
    const { destination, label } = splitTargetFirst(inside);
    // Logseq links to no sections of other pages, and has pages such as `C# basics`.
    const { target, section } = destination.startsWith("#")
      ? splitSection(destination)
      : { target: destination, section: undefined };
    return { target, section, label, vault: undefined };
  },
  nestsWikilinks: true,
  tagsWithWikilinks: true,
};

function readPageProperties(text: string, start: number): Fields["values"] {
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
function isBlankPage(body: string): boolean {
  return !/^[ \t]*(?:- [ \t]*)?(?!(?:title|alias)::|-(?!\S))\S/im.test(body);
}
