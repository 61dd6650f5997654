import type { RunOptions } from "../io/options.ts";
import type { FileStamp } from "../io/read.ts";
import type { Listing } from "../io/walk.ts";
import type { Problem, Warning } from "../io/warnings.ts";
import type { Outline } from "../notes/outline.ts";
import type { RecordedVault, VaultOptions } from "../notes/vault.ts";

/** One file of a corpus, decoded. */
export interface Document {
  text: string;
  stamp: FileStamp;
  outline: Outline;
}

export type DocumentRead = Document | { problem: Problem; stamp?: FileStamp };

/** A document as a search engine indexes it. */
export interface SearchDocument {
  path: string;
  title: string;
  aliases: readonly string[];
  body: string;
}

/** What tells a document again after it was moved or edited. A manifest records it. */
export interface DocumentIdentity {
  path: string;
  title: string;
  /** Missing if the file can't be read. */
  stamp: FileStamp | undefined;
  lineHashes: number[];
  /** Whether it has no text from `bodyStart` on. */
  isBlank: boolean;
  bodyStart: number;
}

/** What checking a label needs of a corpus. */
export interface Documents {
  /** The document that a dataset's path names, spelled as on disk. No path leads out of the corpus. */
  find(written: string): string | undefined;
  /** Says why `find` found nothing. */
  explainMissing(written: string): string;
  read(path: string): DocumentRead;
}

/** The files that a dataset labels and a system searches. Paths are from the root, and use `/`. */
export interface Corpus extends Documents {
  readonly type: CorpusType;
  /** The real, absolute path of its folder. */
  readonly root: string;
  /** Its documents, in path order. */
  paths(): readonly string[];
  /** The files that are no documents, if a result may name those too. */
  otherFiles?(): string[];
  /** Why a file that a label may name is no document, if it would otherwise be one. */
  whyLeftOut?(path: string): string | undefined;
  /** Everything in its folder, documents or not. */
  listing(): Listing;
  /** What a document is called if nothing in it gives a title. */
  nameOf(path: string): string;
  /** The documents that fit a name as an engine or a person gives it: a path, a URL, a slug or a title. */
  findNamed(name: string): readonly string[];
  /** The document that such a name means, if exactly one fits. */
  identify(name: string): string | undefined;
  /** Reads the documents one at a time. One that can't be read adds a warning, and keeps only its name. */
  searchDocuments(warnings: Warning[]): Iterable<SearchDocument>;
  /** What a manifest has to record, so that later commands read it in the same way. */
  describeReading(): RecordedVault;
  readIdentities(options: RunOptions): Promise<{ documents: readonly DocumentIdentity[]; warnings: Warning[] }>;
}

/** The options by which a command is told where the corpus is, and how to read it. */
export interface CorpusOptions extends Partial<VaultOptions> {
  /** A folder of source code, in place of `notes`. It is only ever read. */
  source?: string;
}

/** How a dataset's generator read the corpus, as its manifest has it. */
export interface RecordedReading extends RecordedVault {
  exclude?: string[];
  follow_symlinks?: boolean;
}

/** A sort of corpus, and what messages call it. */
export interface CorpusType<Opened extends Corpus = Corpus> {
  /** The option that names its folder. With `--` before it, it is the flag. */
  option: "notes" | "source";
  /** As in "this dataset labels …". */
  contents: string;
  /** As in "this is the unmasked …". */
  noun: string;
  /** Whether the files of a report or an export would be taken for documents, if they were written among them. */
  wouldReadReports: boolean;
  /** How the built-in engine splits its text and queries into terms, if not as prose. */
  splitTerms?: (text: string) => string[];
  /** Whether a manifest shows that its dataset was made from this sort. */
  isRecordedIn(recorded: RecordedReading): boolean;
  /** Reads the folder as the dataset's generator did, unless the options say otherwise. */
  open(folder: string, options: CorpusOptions, recorded?: RecordedReading): Opened;
}

/** The document's text; `undefined` if it can't be read. */
export function textOf(documents: Documents, path: string): string | undefined {
  const read = documents.read(path);
  return "text" in read ? read.text : undefined;
}

/** The options for walking a folder, with the recorded ones for those that are left out. */
export function walkOptionsOf(
  options: CorpusOptions,
  recorded: RecordedReading,
): Pick<CorpusOptions, "exclude" | "followSymlinks"> {
  return {
    exclude: options.exclude?.length ? options.exclude : recorded.exclude,
    followSymlinks: options.followSymlinks ?? recorded.follow_symlinks,
  };
}
