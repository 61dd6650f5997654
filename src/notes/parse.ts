import { GigamindError } from "../io/errors.ts";
import { choiceOption, readOption } from "../io/option-schemas.ts";
import { DEFAULT_DIALECT, DIALECT_NAMES, type DialectName, dialectNamed } from "./dialects/registry.ts";
import { type Body, type BodyParts, type Heading, scanBody } from "./markdown/body.ts";
import { type Metadata, readMetadata } from "./metadata/read-metadata.ts";

const dialectOption = choiceOption(DIALECT_NAMES).default(DEFAULT_DIALECT.name);

export interface ParseNoteOptions {
  /** Defaults to `obsidian`. */
  dialect?: DialectName;
}

export interface ParsedNote {
  /** From front matter or Logseq's `title::`, as typed. A note without one goes by its file name. */
  title: string | undefined;
  aliases: string[];
  /** Everything after the front matter. */
  body: string;
  /** The offset of `body` in the content. */
  bodyStart: number;
  /** With offsets into the whole content. */
  headings: Heading[];
}

export interface Wikilink {
  /** As written, without its section. Empty for a link within the note. */
  target: string;
  alias: string | undefined;
  /** The heading or `^block` after `#`. */
  section: string | undefined;
  /** From `[[` to after `]]`, in UTF-16 code units of the whole content. */
  position: { start: number; end: number };
}

export function parseNote(content: string, options: ParseNoteOptions = {}): ParsedNote {
  const { title, aliases, bodyStart, headings } = parse(content, options, { headings: true });
  return { title, aliases, body: content.slice(bodyStart), bodyStart, headings };
}

/** The wikilinks in a note's prose, in order. Embeds, and brackets in code, math or comments, are none. */
export function parseWikilinks(content: string, options: ParseNoteOptions = {}): Wikilink[] {
  return parse(content, options, { links: true })
    .links.filter(({ syntax, role }) => syntax === "wiki" && role === "prose")
    .map(({ target, label, section, start, end }) => ({ target, alias: label, section, position: { start, end } }));
}

function parse(content: string, options: ParseNoteOptions, parts: BodyParts): Metadata & Body {
  const dialect = dialectNamed(readOption("dialect", dialectOption, options.dialect));
  const metadata = readMetadata(content, dialect);
  const body = scanBody(content, metadata.bodyStart, dialect, parts);
  if (body.failure) throw new GigamindError(`Can't read the note: ${body.failure}.`);
  return { ...metadata, ...body };
}
