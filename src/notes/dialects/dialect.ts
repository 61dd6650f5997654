import type { InlineRule } from "../markdown/inline-scanner.ts";
import type { Destination, Link } from "../markdown/link.ts";
import type { BlockRule, Markup } from "../markdown/markup.ts";
import { splitWikilink, type WikilinkParts } from "../markdown/wikilink.ts";
import type { Fields } from "../metadata/fields.ts";
import type { PathIndex } from "../path-index.ts";
import type { Layout } from "../project/layout.ts";
import type { NoteSample, Project, ProjectFolder } from "../project/project.ts";
import type { Page, SiteIndex } from "../site-index.ts";

/**
 * How one tool's notes are written: what shows that they are its notes, what names them, what in them is prose, and how
 * they link. Whatever a dialect leaves out is read as plain Markdown with front matter and wikilinks.
 */
export interface Dialect<Name extends string = string> extends Detection, Naming, Syntax, Linking {
  name: Name;
}

interface Detection {
  /** Paths from a project's folder. Any one of them there suggests that the project is this tool's. */
  markers: readonly string[];
  /** Reads the settings beside a marker. `undefined` if they show that the marker is some other program's. */
  readProject?(folder: ProjectFolder): Project | undefined;
  /** Tells the tool's notes by themselves, where no dialect's marker was found. */
  recognize?(notes: NoteSample): Project | undefined;
  /** Files with this extension have the dialect's `Syntax`, in whatever vault they lie. */
  extension?: string;
  /** Whether a Markdown file is a note, and not one of the tool's own files. */
  isNote?(path: string): boolean;
}

interface Naming {
  /** What gives a note its title when its front matter doesn't. */
  titles: "heading" | "name";
  /** The name that a file stands for, given its name without the extension. */
  nameFromStem?(stem: string): string;
  /** The title that a site makes of a page's name, if the page has no heading either. */
  titleFromName?(name: string): string;
  /** The front matter fields that it reads, beyond the title, aliases and language. */
  fields?: readonly string[];
  /** Front matter may follow blank lines or be a JSON object without fences, and its keys may have any letter case. */
  hasLooseFrontMatter?: boolean;
  /** It takes aliases for a page's old addresses. */
  redirectsAliases?: boolean;
  /** A title and aliases that the note states outside its front matter. They win over the front matter. */
  readProperties?(text: string, bodyStart: number): Fields["values"];
  /** Whether a body holds nothing but what the tool writes into every new note. */
  isBlank?(body: string): boolean;
  /** Where the data that a plug-in keeps at a note's end starts. It gives no heading, link or prose. */
  findDataStart?(text: string, bodyStart: number): number | undefined;
}

interface Syntax {
  /** Every block is a bullet, and a heading may open one. */
  isOutline?: boolean;
  /** Indenting never makes code. */
  indentsProse?: boolean;
  markup?: readonly Markup[];
  blockRules?: readonly BlockRule[];
  inlineRules?: readonly InlineRule[];
  /** More that `plainText` leaves out, which is no markup because the links in it count. It needs the `g` flag. */
  unseenText?: RegExp;
  /** Template tags may make up a link's address. */
  hasTemplates?: boolean;
  /** A link definition may follow a paragraph's last line, and the last one for a label wins. */
  hasLooseDefinitions?: boolean;
}

interface Linking {
  /** Its authors link with `[text](address)`, so such links count by default. */
  hasMarkdownLinks?: boolean;
  /**
   * A generator publishes the notes as pages. A Markdown link leads where a browser would go and nowhere else, and
   * double brackets that name no note are just text.
   */
  isSite?: boolean;
  /** Splits what stands between `[[` and `]]`. */
  splitWikilink(inside: string): WikilinkParts;
  /** `[[a [[b]] c]]` is a link to one page, and not text around a link. */
  nestsWikilinks?: boolean;
  /** `#[[a]]` is a tag. */
  tagsWithWikilinks?: boolean;
  /** Wikilinks name notes by their titles, and a note with a title of its own no longer answers to its file's name. */
  linksByTitle?: boolean;
  /** Reads a Markdown link's address, if it is more than a path and a section. */
  readDestination?(address: string): Destination | undefined;
  /**
   * The addresses at which a page is published, its own first. One that starts with `/` is from the site's root, and any
   * other from the address of the page's content folder. Without this, a page is where its file is.
   */
  addressesOf?(page: Page, layout: Layout): string[];
  /** The codes under which the site is published in other languages than its default one. */
  listTranslations?(layout: Layout): string[];
  /** For a file of a translation that is built as a site of its own: the code that goes before its `addressesOf`. */
  translationOf?(pathFromTop: string): string | undefined;
  /** Finds a link's note by a rule of the tool's own, before the rules that all dialects share are tried. */
  findTarget?(link: LinkTarget, search: TargetSearch): string | undefined;
}

export type LinkTarget = Pick<Link, "syntax" | "target" | "vault" | "lookup">;

/** Where a dialect may look for a link's target. */
export interface TargetSearch {
  /** The note that holds the link. */
  source: string;
  notes: PathIndex;
  site: SiteIndex;
  layout: Layout;
  /** The note that a wikilink with this target would find by its path, title or alias. */
  withName(target: string): string | undefined;
  /** The one note that has an id in its name. */
  withId(id: string): string | undefined;
}

/** What the dialects of all site generators have in common. */
export const SITE = { titles: "heading", hasMarkdownLinks: true, isSite: true, splitWikilink } as const;
