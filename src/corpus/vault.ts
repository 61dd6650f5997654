import { lazy, memoizeFew, only } from "../io/collections.ts";
import type { RunOptions } from "../io/options.ts";
import { normalizeWrittenPath } from "../io/paths.ts";
import type { Listing } from "../io/walk.ts";
import { type Warning, warningAbout } from "../io/warnings.ts";
import { dialectOfNote } from "../notes/dialects/registry.ts";
import { findOpeningHeading } from "../notes/markdown/opening-heading.ts";
import { readMetadata } from "../notes/metadata/read-metadata.ts";
import { nameOfNote } from "../notes/names.ts";
import { NoteOutline } from "../notes/outline.ts";
import { pathBelow } from "../notes/project/layout.ts";
import { readNote } from "../notes/read-note.ts";
import { readVault } from "../notes/read-vault.ts";
import { chooseTitle, isHeadedFolder, ruleForUnmarked, type TitleOffers } from "../notes/titles.ts";
import { openVault, type RecordedVault, type Vault } from "../notes/vault.ts";
import { type Corpus, type CorpusType, type DocumentRead, type SearchDocument, walkOptionsOf } from "./corpus.ts";
import { NameFinder, type NameLookup } from "./find-name.ts";
import { createPathFinder, type PathFinder } from "./find-path.ts";
import { namingOfVault } from "./vault-naming.ts";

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
    const { dialect, titles } = options;
    return new VaultCorpus(openVault({ notes, dialect, titles, ...walkOptionsOf(options, recorded) }, recorded));
  },
};

export class VaultCorpus implements Corpus {
  readonly type: CorpusType = markdownVault;
  readonly vault: Vault;
  readonly root: string;
  readonly find: PathFinder;
  readonly findNamed: NameLookup;

  readonly read = memoizeFew(CACHED_NOTES, (note: string): DocumentRead => {
    const read = readNote(this.root, note);
    if ("problem" in read) return read;
    return { text: read.text, stamp: read.stamp, outline: new NoteOutline(note, read.text, this.vault.dialect) };
  });

  constructor(vault: Vault) {
    this.vault = vault;
    this.root = vault.root;
    // A label may name a file that is left out: one written by hand, or by a release that took it for a note.
    this.find = createPathFinder([...vault.notes, ...vault.leftOut]);
    this.findNamed = new NameFinder(this, namingOfVault(this, vault)).find;
  }

  identify(name: string): string | undefined {
    return only(this.findNamed(name));
  }

  paths(): readonly string[] {
    return this.vault.notes;
  }

  whyLeftOut(path: string): string | undefined {
    return this.vault.whyLeftOut(path);
  }

  listing(): Listing {
    return this.vault;
  }

  nameOf(path: string): string {
    return nameOfNote(path, this.vault.dialect);
  }

  readonly explainMissing = (written: string): string => {
    const path = normalizeWrittenPath(written);
    const link = this.vault.warnings.find(
      ({ code, file }) => code === "symlink" && pathBelow(file, path) !== undefined,
    );
    return `${written} is no note in the vault${link ? `, since ${link.file} was ${link.message}` : ""}`;
  };

  *searchDocuments(warnings: Warning[]): Generator<SearchDocument> {
    for (const path of this.vault.notes) {
      const { stated, heading, aliases, body } = this.readForSearch(path, warnings);
      const title = stated ?? chooseTitle({ path, stated, heading }, this.titleRule(), this.vault).title;
      yield { path, title, aliases, body };
    }
  }

  describeReading(): RecordedVault {
    return { dialect: this.vault.dialect.name, titles: this.titleRule(), layout: this.vault.layout };
  }

  /** Only an unmarked folder without a manifest has to be read once more to settle this. */
  private readonly titleRule = lazy(() => {
    const { titles, notes } = this.vault;
    if (titles) return titles;
    const headed = notes.filter((path) => this.readForSearch(path, []).heading !== undefined);
    return ruleForUnmarked(isHeadedFolder(headed.length, notes.length));
  });

  private readForSearch(path: string, warnings: Warning[]): TitleOffers & Omit<SearchDocument, "title"> {
    const read = readNote(this.root, path);
    if ("problem" in read) warnings.push(warningAbout(path, read.problem));
    const text = "text" in read ? read.text : "";
    const dialect = dialectOfNote(path, this.vault.dialect);
    const { title: stated, aliases, bodyStart } = readMetadata(text, dialect);
    const heading = this.vault.titles === "name" ? undefined : findOpeningHeading(text, bodyStart, dialect)?.text;
    return { path, stated, heading, aliases, body: text.slice(bodyStart) };
  }

  async readIdentities(options: RunOptions): ReturnType<Corpus["readIdentities"]> {
    const { notes, warnings } = await readVault(this.vault, {}, options);
    return { documents: notes, warnings };
  }
}
