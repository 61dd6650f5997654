import { setImmediate as nextTurn } from "node:timers/promises";
import type { Document, DocumentIdentity, Documents } from "../corpus/corpus.ts";
import type { VaultCorpus } from "../corpus/vault.ts";
import { manifestPathOf } from "../datasets/manifest.ts";
import type { CopyWriter } from "../datasets/masked-copy.ts";
import { type DecodedText, decodeText, encodeText } from "../io/encoding.ts";
import { sha256 } from "../io/hash.ts";
import { MAX_NOTE_BYTES } from "../io/limits.ts";
import type { RunOptions } from "../io/options.ts";
import { absolutePath, pathInside, resolveRealPath } from "../io/paths.ts";
import { changedDuringRun, readInputFile } from "../io/read.ts";
import { type Warning, warningAbout } from "../io/warnings.ts";
import type { NoteFacts } from "../notes/facts.ts";
import { sampleLineHashes } from "../notes/line-hashes.ts";
import { NoteOutline } from "../notes/outline.ts";
import { repeatsNotes } from "../notes/project/left-out.ts";

const FILES_PER_TURN = 200;

/** Takes a note's text, and gives its text in the copy with the records that label it. */
export type Mask<Rec> = (original: string) => { text: string; records: Rec[] };

/** A vault that is being copied, with some of its notes masked. */
export class VaultCopy implements Documents {
  /** The notes so far as the copy has them, for the manifest. */
  readonly identities: DocumentIdentity[] = [];
  readonly find: Documents["find"];
  readonly explainMissing: Documents["explainMissing"];
  private readonly corpus: VaultCorpus;
  private readonly notes: readonly NoteFacts[];
  private lastMasked: Document | undefined;

  constructor(corpus: VaultCorpus, notes: readonly NoteFacts[]) {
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
  async *write<Rec>(
    writer: CopyWriter,
    maskOf: (index: number) => Mask<Rec> | undefined,
    { dataset, warnings, onProgress }: RunOptions & { dataset: string; warnings: Warning[] },
  ): AsyncGenerator<Rec[]> {
    const { vault } = this.corpus;
    const otherFiles = this.listOtherFiles(dataset);
    const total = this.notes.length + otherFiles.length;
    let done = 0;
    const advance = (): Promise<void> | undefined => {
      if (++done % FILES_PER_TURN !== 0 && done !== total) return undefined;
      onProgress?.({ stage: "Copying files", done, total });
      return nextTurn();
    };

    writer.addFolders(vault.folders.filter((folder) => !repeatsNotes(vault.whyLeftOut(`${folder}/`))));
    for (const [index, note] of this.notes.entries()) {
      const records = note.stamp && this.copyNote(writer, note, maskOf(index));
      if (records) yield records;
      await advance();
    }
    for (const file of otherFiles) {
      const problem = writer.addFile(file, absolutePath(vault.root, file));
      if (problem) warnings.push(warningAbout(file, problem));
      await advance();
    }
  }

  /** What is copied as it is: attachments, settings and notes too large to read, but nothing that holds the answers. */
  private listOtherFiles(dataset: string): string[] {
    const { root, files, whyLeftOut } = this.corpus.vault;
    const answers = [resolveRealPath(dataset), manifestPathOf(dataset)].map((file) => pathInside(root, file));
    const handled = this.notes.filter(({ problem }) => problem?.code !== "too-large").map(({ path }) => path);
    const left = new Set([...answers, ...handled]);
    return files.filter((file) => !left.has(file) && !repeatsNotes(whyLeftOut(file)));
  }

  private copyNote<Rec>(writer: CopyWriter, note: NoteFacts, mask: Mask<Rec> | undefined): Rec[] | undefined {
    const read = readInputFile(absolutePath(this.corpus.root, note.path), MAX_NOTE_BYTES);
    if ("problem" in read || read.stamp.sha256 !== note.stamp?.sha256) throw changedDuringRun(note.path);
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
    this.identities.push({ ...note, stamp, lineHashes: sampleLineHashes(text, note.bodyStart) });
    this.lastMasked = { text, stamp, outline: new NoteOutline(note.path, text, this.corpus.vault.dialect) };
    return records;
  }
}
