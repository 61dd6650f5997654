import { sha256 } from "../../../io/hash.ts";
import type { RunOptions } from "../../../io/options.ts";
import { compareText } from "../../../io/paths.ts";
import { sampleLineHashes } from "../../../notes/line-hashes.ts";
import type { Extra } from "../../export/beir-extras.ts";
import type { FileEntry } from "../../manifest.ts";
import type { CopyWriter } from "../../masked-copy.ts";
import { foldersOf } from "./note-paths.ts";
import { type CollectionEntry, readEntries } from "./read-collection.ts";

const NOTE_MODE = 0o666;

/** Writes each document as a note, and returns what a manifest records of them. */
export function writeNotes(
  copy: CopyWriter,
  corpus: string,
  pathOf: ReadonlyMap<string, string>,
  extras: readonly Extra[],
  { onProgress }: RunOptions,
): [string, FileEntry][] {
  const aliasesOf = new Map(extras.map((extra) => [extra["corpus-id"], extra.aliases]));
  copy.addFolders([...new Set([...pathOf.values()].flatMap(foldersOf))]);
  const entries: [string, FileEntry][] = [];
  for (const document of readEntries(corpus)) {
    const path = pathOf.get(document.id) as string;
    const head = formatFrontMatter(document, aliasesOf.get(document.id));
    const bytes = Buffer.from(head + document.text);
    const hash = sha256(bytes);
    copy.addBytes(path, bytes, NOTE_MODE, hash);
    entries.push([
      path,
      { sha256: hash, title: document.title || undefined, lines: sampleLineHashes(document.text, 0) },
    ]);
    onProgress?.({ stage: "Writing notes", done: entries.length, total: pathOf.size });
  }
  return entries.sort(([a], [b]) => compareText(a, b));
}

/** A JSON string is a YAML string too. Text that opens like front matter gets some before it, and so stays text. */
function formatFrontMatter({ title, text }: CollectionEntry, aliases: Extra["aliases"]): string {
  if (title === "" && !aliases && !/^\ufeff?(?:---|\+\+\+)/.test(text)) return "";
  return `---\ntitle: ${JSON.stringify(title)}\n${aliases ? `aliases: ${JSON.stringify(aliases)}\n` : ""}---\n`;
}
