import type { Document, DocumentIdentity, Documents } from "../../corpus/corpus.ts";
import type { SourceTree } from "../../corpus/source-tree.ts";
import { NO_OUTLINE } from "../../corpus/source-tree.ts";
import type { CopyWriter } from "../../datasets/masked-copy.ts";
import { GigamindError } from "../../io/errors.ts";
import { sha256 } from "../../io/hash.ts";
import { sampleLineHashes } from "../../notes/line-hashes.ts";
import type { QueryRecord } from "../../tasks/search/records.ts";
import { type CopyOptions, copyFolder, readPlannedFile } from "../copy-folder.ts";
import { cutsOf } from "./candidates.ts";
import { cutFile } from "./cut-file.ts";
import type { PlannedSource } from "./plan.ts";
import { toRecords } from "./records.ts";

/** A source folder that is being copied without the doc comments that became queries. */
export class SourceCopy implements Documents {
  /** The source files so far as the copy has them, for the manifest. */
  readonly identities: DocumentIdentity[] = [];
  private readonly tree: SourceTree;
  private lastCopied: (Document & { path: string }) | undefined;

  constructor(tree: SourceTree) {
    this.tree = tree;
  }

  /** Only the file whose records were yielded last is there, so that they can be checked before it is let go. */
  find(written: string): string | undefined {
    return written === this.lastCopied?.path ? written : undefined;
  }

  explainMissing(written: string): string {
    return `${written} is not in the copy`;
  }

  read(): Document {
    return this.lastCopied as Document;
  }

  /** Copies every file, and yields the records of each source file. */
  write(writer: CopyWriter, planned: readonly PlannedSource[], options: CopyOptions): AsyncGenerator<QueryRecord[]> {
    const files = { listing: this.tree.listing(), planned };
    return copyFolder(writer, files, (source) => this.copySource(writer, source), options);
  }

  private copySource(writer: CopyWriter, source: PlannedSource): QueryRecord[] {
    const { path, queries } = source;
    const read = readPlannedFile(this.tree.root, source);
    const cuts = cutsOf(queries);
    const masked = cutFile(read.bytes, source, cuts);
    if (!masked && cuts.length > 0) throw new GigamindError(`${path} can't be masked. Leave it out with --exclude.`);
    // A file that can't be read as source has no queries, and is copied as it is.
    const { bytes, text } = masked ?? { bytes: read.bytes, text: "" };
    const stamp = { ...read.stamp, size: bytes.length, sha256: sha256(bytes) };
    writer.addBytes(path, bytes, read.mode, stamp.sha256);
    const lineHashes = sampleLineHashes(text, 0);
    this.identities.push({
      path,
      title: this.tree.nameOf(path),
      stamp,
      lineHashes,
      isBlank: !/\S/.test(text),
      bodyStart: 0,
    });
    this.lastCopied = { path, text, stamp, outline: NO_OUTLINE };
    return toRecords(source, cuts, text);
  }
}
