// What Roam and Logseq, which took after it, both write.
import type { InlineRule } from "../../markdown/inline-scanner.ts";
import type { Markup } from "../../markdown/markup.ts";
import { splitSection, type WikilinkParts } from "../../markdown/wikilink.ts";

const PROPERTY_KEY = /(?:^|[\r\n])[ \t]*[^\s:]+$/;

/** `{{embed [[page]]}}`: the link is an argument. */
export const macro: InlineRule = {
  mark: /\{\{/,
  read: (scan, at) => scan.giveRole("macro", scan.find(String.raw`\}\}`, at)),
};

/** `key:: [[value]]`, up to the end of the line. */
export const property: InlineRule = {
  mark: /::(?!\S)/,
  read(scan, at): number {
    if (!PROPERTY_KEY.test(scan.textBefore(at))) return -1;
    return scan.giveRole("property", Math.min(scan.find(String.raw`[\r\n]`, at), scan.stretch.end));
  },
};

/** Roam's checkbox, which stays in notes that were moved to another tool. */
export const checkbox: Markup = { mark: /\{\{\[\[(?:TODO|DONE)\]\]\}\}/ };

/** Properties, macros, and references to blocks: `((id))`. */
export const NO_WORDS = /^[ \t]*[^\s:]+::(?!\S).*|\{\{[^{}]*\}\}|\(\((?:[\w-]{9}|[\da-f-]{36})\)\)/gm;

/** A page's name may hold `|` and `#`, as `C# basics` does: a link has no label, and names no other page's section. */
export function splitPageName(inside: string): WikilinkParts {
  const name = inside.trim();
  const { target, section } = name.startsWith("#") ? splitSection(name) : { target: name, section: undefined };
  return { target, section, label: undefined, vault: undefined };
}
