import type { Document, DocumentIdentity, Documents } from "../corpus/corpus.ts";
import type { VaultCorpus } from "../corpus/vault.ts";
import type { CopyWriter } from "../datasets/masked-copy.ts";
import { type DecodedText, decodeText, encodeText } from "../io/encoding.ts";
import { sha256 } from "../io/hash.ts";
import { sampleLineHashes } from "../notes/line-hashes.ts";
import { NoteOutline } from "../notes/outline.ts";
import { repeatsNotes } from "../notes/project/left-out.ts";
import { type CopyOptions, copyFolder, type PlannedFile, readPlannedFile } from "./copy-folder.ts";

/** Takes a note's text, and gives its text in the copy with the records that label it. */
export type Mask<Records> = (original: string) => { text: string; records: Records };

export type CopiedNote = DocumentIdentity & PlannedFile;

/** Writing needs little of what was read. Copying that out lets the rest go before the writing takes its own memory. */
export function toCopiedNote({ path, title, stamp, problem, lineHashes, isBlank, bodyStart }: CopiedNote): CopiedNote {
  return { path, title, stamp, problem, lineHashes, isBlank, bodyStart };
}

/** A vault that is being copied, with some of its notes masked. */
export class VaultCopy implements Documents {
  /** The notes so far as the copy has them, for the manifest. */
  readonly identities: DocumentIdentity[] = [];
  readonly find: Documents["find"];
  readonly explainMissing: Documents["explainMissing"];
  private readonly corpus: VaultCorpus;
  private readonly notes: readonly CopiedNote[];
  private lastMasked: Document | undefined;

  constructor(corpus: VaultCorpus, notes: readonly CopiedNote[]) {
    this.corpus = corpus;
    this.notes = notes;
    this.find = corpus.find;
    this.explainMissing = corpus.explainMissing;
  }

  /** The note whose records were yielded last, so that they can be checked against it before it is let go. */
  read(): Document {
    return this.lastMasked as Document;
  }

  /** Copies every file, and yields the records of each note that `maskOf` has a mask for. */
  write<Records>(
    writer: CopyWriter,
    maskOf: (index: number) => Mask<Records> | undefined,
    options: CopyOptions,
  ): AsyncGenerator<Records> {
    const { vault } = this.corpus;
    const isCopied = (path: string): boolean => !repeatsNotes(vault.whyLeftOut(path));
    const listing = {
      root: vault.root,
      files: vault.files.filter(isCopied),
      folders: vault.folders.filter((folder) => isCopied(`${folder}/`)),
    };
    const copyNote = (note: CopiedNote, index: number): Records | undefined =>
      this.copyNote(writer, note, maskOf(index));
    return copyFolder(writer, { listing, planned: this.notes }, copyNote, options);
  }

  private copyNote<Records>(
    writer: CopyWriter,
    note: CopiedNote,
    mask: Mask<Records> | undefined,
  ): Records | undefined {
    const read = readPlannedFile(this.corpus.root, note);
    if (!mask) {
      writer.addBytes(note.path, read.bytes, read.mode, read.stamp.sha256);
      this.identities.push(note);
      return undefined;
    }
    const { text: original, encoding } = decodeText(read.bytes) as DecodedText;
    const { text, records } = mask(original);
    const bytes = encodeText({ text, encoding });
    const stamp = { ...read.stamp, size: bytes.length, sha256: sha256(bytes) };
    writer.addBytes(note.path, bytes, read.mode, stamp.sha256);
    const { path, title, isBlank, bodyStart } = note;
    this.identities.push({ path, title, isBlank, bodyStart, stamp, lineHashes: sampleLineHashes(text, bodyStart) });
    this.lastMasked = { text, stamp, outline: new NoteOutline(note.path, text, this.corpus.vault.dialect) };
    return records;
  }
}
