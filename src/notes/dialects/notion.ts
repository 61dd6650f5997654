import { type Destination, splitAddress } from "../markdown/link.ts";
import type { Markup } from "../markdown/markup.ts";
import { splitWikilink } from "../markdown/wikilink.ts";
import { endsInExportId, stripExportId, stripNoteExtension } from "../names.ts";
import type { Dialect } from "./dialect.ts";

const PAGE_ID = /(?<![\da-f])[\da-f]{32}(?=(?:\.md)?(?:\?|$))/i;
const OWN_HOST = /^https:\/\/(?:[\w-]+\.)?notion\.(?:so|site|com)\//;

/** A callout, whose text would otherwise be part of an HTML block. */
const callout: Markup = { mark: /<\/?aside>/ };

/** An export in Markdown. Each file's name ends in its page's id, and its first line is the page's title. */
export const notion: Dialect<"notion"> = {
  name: "notion",
  markers: [],
  recognize: ({ paths }) =>
    paths.filter((path) => endsInExportId(stripNoteExtension(path))).length * 2 > paths.length ? {} : undefined,

  titles: "heading",
  nameFromStem: stripExportId,

  // The children of any block are indented below it.
  indentsProse: true,
  markup: [callout],

  hasMarkdownLinks: true,
  splitWikilink,
  // A mention of a page may be exported as its address on the web.
  readDestination: (address): Destination | undefined =>
    OWN_HOST.test(address) ? { ...splitAddress(address), lookup: "id" } : undefined,
  // The id still holds where a long name was cut short, or the export came in several parts.
  findTarget({ target }, { withId }): string | undefined {
    const id = PAGE_ID.exec(target)?.[0];
    return id && withId(id);
  },
};
