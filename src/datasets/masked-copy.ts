import { closeSync, mkdirSync, openSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { isBackupOf } from "../io/backups.ts";
import { describeError, GigamindError } from "../io/errors.ts";
import { sha256 } from "../io/hash.ts";
import { isObject } from "../io/json-values.ts";
import { absolutePath, fileNameOf } from "../io/paths.ts";
import { hashFile, readJsonIfAny } from "../io/read.ts";
import { walkFolder } from "../io/walk.ts";
import type { Problem } from "../io/warnings.ts";
import { jsonLine, writeContent } from "../io/write.ts";
import type { RecordedVault } from "../notes/vault.ts";
import { toNfc } from "../text/fold.ts";
import { isUnchanged } from "./unchanged.ts";

const MARKER_FOLDER = ".gigamind";
const MARKER = path.join(MARKER_FOLDER, "copy.json");

/** Marks a folder as this tool's own copy of a vault, and records what was put in it. */
interface Marker {
  dataset_sha256: string;
  copy_sha256: string;
  /** How the original was read, as in a manifest. A site's settings, which give its titles, may lie outside the copy. */
  options?: unknown;
  files: Record<string, string>;
}

export function readMarker(copy: string): Marker | undefined {
  const marker = readJsonIfAny(path.join(copy, MARKER));
  return isObject(marker) && isObject(marker.files) ? (marker as unknown as Marker) : undefined;
}

/** Builds a copy in `folder`. Without one it only hashes, which is a dry run. */
export class CopyWriter {
  private readonly folder: string | undefined;
  private readonly dataset: string;
  private readonly hashes = new Map<string, string>();

  /** `dataset` is the real path of the dataset that labels the copy. */
  constructor(folder: string | undefined, dataset: string) {
    this.folder = folder;
    this.dataset = dataset;
  }

  /** Parents must come before their children. */
  addFolders(folders: readonly string[]): void {
    if (this.folder === undefined) return;
    for (const folder of ["", MARKER_FOLDER, ...folders]) mkdirSync(absolutePath(this.folder, folder));
  }

  addBytes(file: string, bytes: Buffer, mode: number, hash: string): void {
    if (this.folder !== undefined) writeFileSync(absolutePath(this.folder, file), bytes, { mode });
    this.hashes.set(file, hash);
  }

  /** Copies a file of any size. A source that can't be read is a problem; a copy that can't be written, an error. */
  addFile(file: string, source: string): Problem | undefined {
    // A saved dataset holds the answers too.
    if (isBackupOf(this.dataset, path.normalize(source))) return undefined;
    const target = this.folder === undefined ? undefined : absolutePath(this.folder, file);
    let descriptor: number | undefined;
    let isWriting = false;
    const write = (step: () => void): void => {
      isWriting = true;
      step();
      isWriting = false;
    };
    try {
      const { mode } = statSync(source);
      write(() => {
        if (target !== undefined) descriptor = openSync(target, "w", mode);
      });
      const hash = hashFile(source, (chunk) =>
        write(() => descriptor !== undefined && writeFileSync(descriptor, chunk)),
      );
      this.hashes.set(file, hash);
      return undefined;
    } catch (error) {
      if (isWriting) throw error;
      if (target !== undefined) rmSync(target, { force: true });
      return { code: "unreadable", message: `not copied: ${describeError(error)}` };
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  /** Writes the marker, and returns the hash that identifies the copy. */
  async finish(datasetHash: string, { dialect, titles, layout }: RecordedVault = {}): Promise<string> {
    const options = dialect && { dialect, titles, layout };
    const files = Object.fromEntries(this.hashes);
    const marker: Marker = { dataset_sha256: datasetHash, copy_sha256: sha256(JSON.stringify(files)), options, files };
    if (this.folder !== undefined) await writeContent(path.join(this.folder, MARKER), jsonLine(marker));
    return marker.copy_sha256;
  }
}

/** Only a missing or empty folder, or one with the marker, can take a copy. */
export function refuseForeignFolder(copy: string, name: string, flag: string): void {
  const stats = statSync(copy, { throwIfNoEntry: false });
  if (stats?.isDirectory() === false) throw new GigamindError(`${flag} ${name} is a file. Name a new folder.`);
  if (stats && readdirSync(copy).some((entry) => entry !== ".DS_Store") && !readMarker(copy)) {
    throw new GigamindError(
      `${flag} ${name} holds files that gigamind didn't put there, and is never replaced, even with --force.\nName a new or empty folder. If it is an earlier copy that has lost its ${MARKER_FOLDER}/, delete it.`,
    );
  }
}

interface Edit {
  file: string;
  change: "added" | "edited" | "deleted";
  /** Whether there is a file or a link that can be read. */
  canBeSaved: boolean;
}

/** How a copy differs from what was written. */
export function findEdits(copy: string): Edit[] {
  const marker = readMarker(copy);
  if (!marker) return [];
  const written = new Map(Object.entries(marker.files));
  const { files, warnings } = walkFolder(copy, (file) => file === MARKER_FOLDER || fileNameOf(file) === ".DS_Store");
  const edits = warnings.map(({ code, file }): Edit => ({ file, change: "added", canBeSaved: code === "symlink" }));
  for (const file of files) {
    // A file system may give a name in another Unicode form.
    const name = [file, toNfc(file), file.normalize("NFD")].find((form) => written.has(form)) ?? file;
    const hash = written.get(name);
    written.delete(name);
    if (hash !== undefined && isUnchanged(absolutePath(copy, file), [hash])) continue;
    edits.push({ file, change: hash === undefined ? "added" : "edited", canBeSaved: true });
  }
  for (const file of written.keys()) edits.push({ file, change: "deleted", canBeSaved: false });
  return edits;
}
