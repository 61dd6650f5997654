import { type Warning, warningAbout } from "../io/warnings.ts";
import { readMetadata } from "./metadata/read-metadata.ts";
import { nameOfNote } from "./names.ts";
import type { NamedNote } from "./resolver.ts";
import { readNote, type Vault } from "./vault.ts";

/** A note as a search engine indexes it. */
export interface NoteDocument extends NamedNote {
  body: string;
}

/** Reads the notes one at a time. One that can't be read adds a warning, and keeps only its name. */
export function* readDocuments({ root, notes, dialect }: Vault, warnings: Warning[]): Generator<NoteDocument> {
  for (const path of notes) {
    const read = readNote(root, path);
    if ("problem" in read) warnings.push(warningAbout(path, read.problem));
    const text = "text" in read ? read.text : "";
    const { title = nameOfNote(path, dialect), aliases, bodyStart } = readMetadata(text, dialect);
    yield { path, title, aliases, body: text.slice(bodyStart) };
  }
}
