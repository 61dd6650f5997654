import type { InlineRule } from "../markdown/inline-scanner.ts";
import type { WikilinkParts } from "../markdown/wikilink.ts";
import type { Fields } from "../metadata/fields.ts";
import type { PathIndex } from "../path-index.ts";

/**
 * How one tool's notes are written: what names them, what in them is prose, and how they link.
 * Whatever a dialect leaves out is read as plain Markdown with front matter and wikilinks.
 */
export interface Dialect<Name extends string = string> {
  name: Name;
  /** Paths from the vault's root. Any one of them shows that the vault is this tool's. */
  markers: readonly string[];

  /** Whether a Markdown file is a note, and not one of the tool's own files. */
  isNote?(path: string): boolean;
  /** The name that a file stands for, given its name without the extension. */
  nameFromStem?(stem: string): string;
  /** A title and aliases that the note states outside its front matter. They win over the front matter. */
  readProperties?(text: string, bodyStart: number): Fields["values"];
  /** Whether a body holds nothing but what the tool writes into every new note. */
  isBlank?(body: string): boolean;

  /** Every block is a bullet: indenting makes a child and never code, and a heading may open a bullet. */
  isOutline?: boolean;
  /** Marks of its own in running text, which hide what follows or change the role of the links there. */
  inlineRules?: readonly InlineRule[];

  /** Splits what stands between `[[` and `]]`. */
  splitWikilink(inside: string): WikilinkParts;
  /** `[[a [[b]] c]]` is a link to one page, and not text around a link. */
  nestsWikilinks?: boolean;
  /** `#[[a]]` is a tag. */
  tagsWithWikilinks?: boolean;
  /** Finds a link's note by a rule of the tool's own, before the rules that all dialects share are tried. */
  findTarget?(link: Pick<WikilinkParts, "target" | "vault">, notes: PathIndex): string | undefined;
}
