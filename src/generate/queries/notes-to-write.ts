import type { FileEntry } from "../../datasets/manifest.ts";
import type { Stretch } from "../../notes/markdown/hidden-spans.ts";
import { type CopiedNote, toCopiedNote } from "../vault-copy.ts";
import { stretchesOf } from "./choose-cuts.ts";
import type { ReadNotes, Unmasked } from "./read-notes.ts";

export interface NoteToWrite extends CopiedNote {
  /** What its copy lacks, if anything. */
  cuts: readonly Stretch[] | undefined;
  /** What tells it again as it was before those cuts. */
  unmasked: FileEntry["unmasked"];
}

export function listNotesToWrite({ read, cuts, unmasked }: ReadNotes): NoteToWrite[] {
  return read.notes.map((note, index) => {
    const own = stretchesOf(cuts, note.path);
    const original = unmasked[index] as Unmasked;
    return {
      cuts: own,
      unmasked: own && original.stamp && { sha256: original.stamp.sha256, lines: original.lineHashes },
      ...toCopiedNote(note),
    };
  });
}
