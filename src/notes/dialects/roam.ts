import { fileNameOf } from "../../io/paths.ts";
import type { BlockRule, Markup, Source } from "../markdown/markup.ts";
import type { NoteSample, Project } from "../project/project.ts";
import type { Dialect } from "./dialect.ts";
import { checkbox, macro, NO_WORDS, property, splitPageName } from "./markup/outliner.ts";

const DAILY_PAGE = /^[A-Z][a-z]{2,8} \d\d?(?:st|nd|rd|th), \d{4}\.md$/;
/** A command such as `{{[[TODO]]}}`, a tag of several words, or a reference to a block. */
const OWN_SYNTAX = /\{\{\[\[|(?<!\S)#\[\[|\(\([\w-]{9}\)\)/;
/** A page that opens with a heading or an attribute has no bullet there, but few do. */
const MAX_WITHOUT_BULLET = 5;

/** Code isn't indented with its bullet. It may open in mid-sentence, and its closing fence ends its last line. */
const codeBlock: Markup = { mark: /```/, findEnd: findCodeEnd, spansBlocks: true };
const codeLines: BlockRule = { mark: /```/, findEnd: (source, at) => Math.max(at, findCodeEnd(source, at)) };

function findCodeEnd(source: Source, at: number): number {
  const close = source.find("```", at + 3);
  return close === Infinity ? -1 : close + 3;
}

/** An export in Markdown from Roam Research. */
export const roam: Dialect<"roam"> = {
  name: "roam",
  markers: [],
  recognize,

  titles: "name",
  isBlank: (body) => !/[^\s-]/.test(body),

  isOutline: true,
  indentsProse: true,
  markup: [checkbox, codeBlock, { mark: /\^\^/ }],
  blockRules: [codeLines],
  inlineRules: [macro, property],
  unseenText: NO_WORDS,

  hasMarkdownLinks: true,
  splitWikilink: splitPageName,
  nestsWikilinks: true,
  tagsWithWikilinks: true,
};

/** An export has no marker. Its pages are lists of bullets, and some have a name or syntax that Roam is known by. */
function recognize({ paths, some }: NoteSample): Project | undefined {
  let [withBullet, withoutBullet] = [0, 0];
  let hasOwnSyntax = false;
  for (const text of some()) {
    if (/^\s*-(?!\S)/.test(text)) withBullet++;
    else if (text.trim() !== "" && ++withoutBullet > MAX_WITHOUT_BULLET) return undefined;
    hasOwnSyntax ||= OWN_SYNTAX.test(text);
  }
  const isKnown = hasOwnSyntax || paths.some((path) => DAILY_PAGE.test(fileNameOf(path)));
  return isKnown && withBullet > withoutBullet ? {} : undefined;
}
