import { fileNameOf } from "../io/paths.ts";
import { collapseSpace } from "../text/fold.ts";
import type { Dialect } from "./dialects/dialect.ts";

const NOTE_EXTENSION = /\.(?:md|markdown|mdx)$/i;
const PLACEHOLDER = /\{\{[^{}]*\}\}|<%[^<]*%>|\$\{[^{}]*\}/;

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

export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.exec(text)?.[0] === text;
}
