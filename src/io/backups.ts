import {
  closeSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { isFolder } from "./paths.ts";
import { hashFile } from "./read.ts";

const BACKUP_ENDING = /^\.\d+\.bak(?:$|\.)/;

/**
 * The ending, such as `.1.bak`, that makes a new name for a backup of `file`. Names that go on from it are new too.
 * No pattern for datasets, notes or source files takes in such a name.
 */
export function freeBackupEnding(file: string): string {
  const folder = path.dirname(file);
  const names = isFolder(folder) ? readdirSync(folder) : [];
  for (let number = 1; ; number++) {
    const ending = `.${number}.bak`;
    if (!names.some((name) => name.startsWith(path.basename(file) + ending))) return ending;
  }
}

export function isBackupOf(file: string, other: string): boolean {
  return other.startsWith(file) && BACKUP_ENDING.test(other.slice(file.length));
}

/** Copies a file through to the disk, since the original is about to go. A symbolic link stays a link. */
export function copyDurably(file: string, target: string): void {
  mkdirSync(path.dirname(target), { recursive: true });
  const stats = lstatSync(file);
  if (stats.isSymbolicLink()) {
    symlinkSync(readlinkSync(file), target);
    return;
  }
  const descriptor = openSync(target, "wx", stats.mode);
  try {
    hashFile(file, (chunk) => writeFileSync(descriptor, chunk));
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
