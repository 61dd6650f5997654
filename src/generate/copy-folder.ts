// What the masked copies of notes and of source code share: every file is copied, but never the answers.

import { normalize } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { manifestPathOf, repliesPathOf } from "../datasets/manifest.ts";
import type { CopyWriter } from "../datasets/masked-copy.ts";
import { isBackupOf } from "../io/backups.ts";
import type { RunOptions } from "../io/options.ts";
import { absolutePath, pathInside, resolveRealPath } from "../io/paths.ts";
import { changedDuringRun, type FileStamp, readInputFile } from "../io/read.ts";
import type { Listing } from "../io/walk.ts";
import { type Problem, type Warning, warningAbout } from "../io/warnings.ts";

const FILES_PER_TURN = 200;

export interface CopyOptions extends RunOptions {
  dataset: string;
  warnings: Warning[];
}

/** A file that was read for the plan. It has no stamp if that failed. */
export interface PlannedFile {
  path: string;
  stamp?: FileStamp | undefined;
  problem?: Problem | undefined;
}

/** The files that go into a copy: all of the listing but the dataset, what is kept beside it, and their saved versions. */
export function listCopiedFiles({ root, files }: Pick<Listing, "root" | "files">, dataset: string): string[] {
  const real = resolveRealPath(dataset);
  const answers = [real, manifestPathOf(dataset), repliesPathOf(dataset)].map((file) => pathInside(root, file));
  return files.filter((file) => !answers.includes(file) && !isBackupOf(real, normalize(absolutePath(root, file))));
}

/** Reads a file again, and stops the run if it is no longer the one that the plan was made from. */
export function readPlannedFile(
  root: string,
  { path, stamp }: PlannedFile,
): { bytes: Buffer; stamp: FileStamp; mode: number } {
  const read = readInputFile(absolutePath(root, path), stamp?.size ?? 0);
  if ("problem" in read || read.stamp.sha256 !== stamp?.sha256) throw changedDuringRun(path);
  return read;
}

/**
 * Copies a folder. `copyPlanned` writes each planned file, masked or not, and its records are yielded at once. The rest
 * is copied as it is: attachments, settings, and files too large to read.
 */
export async function* copyFolder<File extends PlannedFile, Records>(
  writer: CopyWriter,
  { listing, planned }: { listing: Pick<Listing, "root" | "files" | "folders">; planned: readonly File[] },
  copyPlanned: (file: File, index: number) => Records | undefined,
  { dataset, warnings, onProgress }: CopyOptions,
): AsyncGenerator<Records> {
  const handled = new Set(planned.filter(({ problem }) => problem?.code !== "too-large").map(({ path }) => path));
  const unhandled = listing.files.filter((file) => !handled.has(file));
  const otherFiles = listCopiedFiles({ root: listing.root, files: unhandled }, dataset);
  const total = planned.length + otherFiles.length;
  let done = 0;
  const advance = (): Promise<void> | undefined => {
    if (++done % FILES_PER_TURN !== 0 && done !== total) return undefined;
    onProgress?.({ stage: "Copying files", done, total });
    return nextTurn();
  };

  writer.addFolders(listing.folders);
  for (const [index, file] of planned.entries()) {
    const records = file.stamp && copyPlanned(file, index);
    if (records) yield records;
    await advance();
  }
  for (const file of otherFiles) {
    const problem = writer.addFile(file, absolutePath(listing.root, file));
    if (problem) warnings.push(warningAbout(file, problem));
    await advance();
  }
}
