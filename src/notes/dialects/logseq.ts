import type { InlineRule } from "../markdown/inline-scanner.ts";
import type { Fields } from "../metadata/fields.ts";
import { decodePercent } from "../names.ts";
import type { Project, ProjectFolder } from "../project/project.ts";
import type { Dialect } from "./dialect.ts";
import { macro, NO_WORDS, property, splitPageName } from "./markup/outliner.ts";

/** A page's properties are its first lines, with or without a bullet. */
const PROPERTY_LINE = /\s*(?:- )?([^\s:]+)::(?!\S)(.*)/y;
const NAMING_PROPERTY = /^(?:title|alias(?:es)?|lang)$/;
/** A string, or a comment, in the settings. */
const EDN_STRING_OR_COMMENT = /("(?:[^"\\]|\\.)*")|;.*/g;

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
  readProject,
  // That folder holds settings, and backups of edited pages.
  isNote: (path) => !path.startsWith("logseq/"),

  titles: "name",
  nameFromStem: (stem) => decodePercent(stem.replaceAll("___", "/")),
  readProperties: readPageProperties,
  isBlank: isBlankPage,

  isOutline: true,
  indentsProse: true,
  inlineRules: [macro, property, orgBlock],
  unseenText: NO_WORDS,

  splitWikilink: splitPageName,
  nestsWikilinks: true,
  tagsWithWikilinks: true,
  linksByTitle: true,
  findTarget({ syntax, target }, { withName, layout }): string | undefined {
    // Older graphs write the `/` of a page's name as a dot in its file's.
    const mayHaveDots = syntax === "wiki" && target.includes("/") && layout.settings?.name_format !== "triple-lowbar";
    return mayHaveDots ? (withName(target) ?? withName(target.replaceAll("/", "."))) : undefined;
  },
};

function readProject({ marker, readText }: ProjectFolder): Project {
  const config = readText(marker).replace(EDN_STRING_OR_COMMENT, "$1");
  const folderAt = (key: string): string | undefined => new RegExp(`:${key}-directory\\s+"([^"]+)"`).exec(config)?.[1];
  const hiddenList = /(?<![\w/-]):hidden\s*\[((?:"[^"]*"|[^\]"])*)\]/.exec(config)?.[1] ?? "";
  const hidden = [...hiddenList.matchAll(/"\/?([^"]*)"/g)].flatMap(([, start]) => start || []);
  return {
    contents: ["pages", "journals"].map((key) => ({ folder: folderAt(key) ?? key, address: "" })),
    isIgnored: (path) => hidden.some((start) => path.startsWith(start)),
    settings: { name_format: /:file\/name-format\s+:([\w-]+)/.exec(config)?.[1] },
  };
}

function readPageProperties(text: string, start: number): Fields["values"] {
  const values: Fields["values"] = {};
  PROPERTY_LINE.lastIndex = start;
  for (let line = PROPERTY_LINE.exec(text); line; line = PROPERTY_LINE.exec(text)) {
    // A second bullet starts a block, whose properties are its own.
    if (line.index > start && line[0].trimStart().startsWith("- ")) break;
    const name = (line[1] as string).toLowerCase();
    const value = (line[2] as string).trim();
    if (NAMING_PROPERTY.test(name)) values[name] ??= name.startsWith("alias") ? splitPages(value) : unbracket(value);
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
