import { memoizeFew } from "../io/collections.ts";
import type { RunOptions } from "../io/options.ts";
import type { Listing } from "../io/walk.ts";
import { type Warning, warningAbout } from "../io/warnings.ts";
import { readMetadata } from "../notes/metadata/read-metadata.ts";
import { nameOfNote, stripNoteExtension } from "../notes/names.ts";
import { NoteOutline } from "../notes/outline.ts";
import { readNote } from "../notes/read-note.ts";
import { readVault } from "../notes/read-vault.ts";
import { openVault, type Vault } from "../notes/vault.ts";
import { type Corpus, type CorpusType, type DocumentRead, type SearchDocument, walkOptionsOf } from "./corpus.ts";
import { createNameFinder, createPathFinder, type PathFinder } from "./find-path.ts";

/** A note's records come one after another, so a few notes are enough to read each only once. */
const CACHED_NOTES = 16;

/** A folder of Markdown notes. */
export const markdownVault: CorpusType<VaultCorpus> = {
  option: "notes",
  contents: "notes",
  noun: "vault",
  // `summary.md` and an export's `README.md` would become notes.
  wouldReadReports: true,
  isRecordedIn: ({ dialect }) => dialect !== undefined,
  open(notes, options, recorded = {}): VaultCorpus {
    const dialect = options.dialect ?? recorded.dialect;
    return new VaultCorpus(openVault({ notes, dialect, ...walkOptionsOf(options, recorded) }));
  },
};

export class VaultCorpus implements Corpus {
  readonly type: CorpusType = markdownVault;
  readonly vault: Vault;
  readonly root: string;
  readonly find: PathFinder;
  readonly identify: PathFinder = createNameFinder(this, stripNoteExtension);

  readonly read = memoizeFew(CACHED_NOTES, (note: string): DocumentRead => {
    const read = readNote(this.root, note);
    if ("problem" in read) return read;
    return { text: read.text, stamp: read.stamp, outline: new NoteOutline(read.text, this.vault.dialect) };
  });

  constructor(vault: Vault) {
    this.vault = vault;
    this.root = vault.root;
    this.find = createPathFinder(vault.notes);
  }

  paths(): readonly string[] {
    return this.vault.notes;
  }

  listing(): Listing {
    return this.vault;
  }

  nameOf(path: string): string {
    return nameOfNote(path, this.vault.dialect);
  }

  explainMissing(written: string): string {
    return `${written} is no note in the vault`;
  }

  *searchDocuments(warnings: Warning[]): Generator<SearchDocument> {
    for (const path of this.vault.notes) {
      const read = readNote(this.root, path);
      if ("problem" in read) warnings.push(warningAbout(path, read.problem));
      const text = "text" in read ? read.text : "";
      const { title = this.nameOf(path), aliases, bodyStart } = readMetadata(text, this.vault.dialect);
      yield { path, title, aliases, body: text.slice(bodyStart) };
    }
  }

  async readIdentities(options: RunOptions): ReturnType<Corpus["readIdentities"]> {
    const { notes, warnings } = await readVault(this.vault, {}, options);
    return { documents: notes, warnings };
  }
}
