import { fileNameOf, folderOf } from "../io/paths.ts";
import { collapseSpace } from "../text/fold.ts";
import type { Dialect } from "./dialects/dialect.ts";

const NOTE_EXTENSION = /\.(?:md|markdown|mdx)$/i;
const PLACEHOLDER = /\{\{[^{}]*\}\}|<%[^<]*%>|\$\{[^{}]*\}/;
/** Templater's, or one that names what templates fill in. Other braces in a title are more likely its subject. */
const KNOWN_PLACEHOLDER =
  /<%[^<]*%>|\{\{-?\s*(?:date|time|title|name|value|replace|(?:site|page|\$frontmatter)?\.)[^{}]*\}\}/i;
/** The file names that stand for their folder, the most usual first. */
export const INDEX_NAMES = ["index", "_index", "README"];
const INDEX_NOTE = /(?:^|\/)(?:_?index|readme)(?:\.[a-z]{2}(?:-[a-z]{2,4})?)?\.\w+$/i;
/** Notion's 32 hex digits, which some tools write with dashes. */
const EXPORT_ID = /(?:^|[ _-])[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}$/i;
/** A Zettelkasten's id is the time at which the note was made. */
const NOTE_ID = /(?<![\da-z])(?:[\da-f]{32}|\d{12,17})(?![\da-z])/gi;

export function hasNoteExtension(path: string): boolean {
  return NOTE_EXTENSION.test(path);
}

export function stripNoteExtension(path: string): string {
  return path.replace(NOTE_EXTENSION, "");
}

/** The name that a note has when nothing in it gives a title. */
export function nameOfNote(path: string, dialect: Dialect): string {
  const fileName = fileNameOf(path);
  const stem = stripNoteExtension(fileName);
  return collapseSpace(dialect.nameFromStem?.(stem) ?? stem) || fileName;
}

/** Whether a note stands for its folder, as a README does, or a translation of one. */
export function isIndexNote(path: string): boolean {
  return INDEX_NOTE.test(path);
}

/** The name of the folder that an index note stands for. It is empty for any other note, and at the root. */
export function nameOfIndexedFolder(path: string): string {
  return isIndexNote(path) ? fileNameOf(folderOf(path)) : "";
}

export function endsInExportId(name: string): boolean {
  return name.length >= 32 && EXPORT_ID.test(name);
}

/** The name before an export's id, or the id if there is nothing else. */
export function stripExportId(name: string): string {
  return (endsInExportId(name) && name.replace(EXPORT_ID, "").trim()) || name;
}

/** The ids by which links may name a note. */
export function idsIn(name: string): string[] {
  return name.toLowerCase().match(NOTE_ID) ?? [];
}

/** A file's or a folder's name as someone would say it: without an id, and a slug with spaces. */
export function nameInWords(name: string): string {
  const bare = stripExportId(name);
  if (!/[\d_-]/.test(bare) || endsInExportId(bare)) return bare;
  const withoutId = bare.replace(/^\d{12,17}[\s._–-]+|[\s_–-]+\d{12,17}$/, "");
  const words = /\p{L}/u.test(withoutId) ? withoutId : bare;
  // A dash between digits is part of a date or a range.
  return isSlug(words) ? words.replace(/(?<!\d)[-_]+|[-_]+(?!\d)/g, " ").trim() : words;
}

/** Words with dashes or underscores in place of all spaces. `e-mail` and `UTF-8` are one word each. */
function isSlug(name: string): boolean {
  if (!/^[\p{Cased}\p{M}\d][\p{Cased}\p{M}\d_.-]*$/u.test(name) || !/\p{L}/u.test(name)) return false;
  return !/\.\D|^\p{L}-[^-_]+$|^[^-_]+-\d+$/u.test(name);
}

/** Decodes what is a valid escape and leaves the rest, such as the `%` of `100% wool`. */
export function decodePercent(text: string): string {
  if (!text.includes("%")) return text;
  return text.replace(/(?:%[0-9a-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** Whether the text is part of a template, waiting to be filled in: `{{date}}`, `<% tp.file.title %>`. */
export function holdsPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}

/** Whether a title or heading is a template's, and names nothing yet. */
export function isPlaceholder(text: string): boolean {
  const placeholder = PLACEHOLDER.exec(text)?.[0];
  return placeholder !== undefined && (placeholder === text || KNOWN_PLACEHOLDER.test(text));
}
