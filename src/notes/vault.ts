import { type DecodedText, decodeText } from "../io/encoding.ts";
import { GigamindError } from "../io/errors.ts";
import { MAX_NOTE_BYTES } from "../io/limits.ts";
import { checkChoice, checkPath } from "../io/options.ts";
import { absolutePath, fileNameOf, pathInside, resolveRealPath } from "../io/paths.ts";
import { compilePatterns } from "../io/patterns.ts";
import { type FileStamp, readInputFile } from "../io/read.ts";
import {
  describeExcluded,
  type ExclusionTest,
  isExcludedAtAnyDepth,
  type Listing,
  requireFolder,
  walkFolder,
} from "../io/walk.ts";
import type { Problem } from "../io/warnings.ts";
import { DIALECTS, type Dialect, detectDialect } from "./dialect.ts";
import { hasNoteExtension } from "./names.ts";

const EXCLUDED_FOLDERS = new Set([".gigamind", "eval", "node_modules"]);
const EXCLUDED_NAME = /^(?:\.git|\.DS_Store)$|\.(?:tmp|swp)$/;
/** Dot-folders hold settings and deleted notes, and macOS leaves `._` files beside real ones on other disks. */
const HIDDEN_PATH = /(?:^|\/)\.(?:[^/]*\/|_[^/]*$)/;

export interface VaultOptions {
  /** The folder of Markdown notes. It is only ever read. */
  notes: string;
  /** More paths to leave out, in gitignore syntax. */
  exclude?: readonly string[];
  followSymlinks?: boolean;
  /** Detected from the vault's marker files by default. */
  dialect?: Dialect;
}

export interface Vault extends Listing {
  dialect: Dialect;
  /** The notes among `files`. */
  notes: string[];
  isExcluded: ExclusionTest;
}

export function openVault(options: VaultOptions): Vault {
  const root = requireFolder("--notes", checkPath("--notes", options.notes));
  const chosenDialect = options.dialect === undefined ? undefined : checkChoice("--dialect", options.dialect, DIALECTS);
  const matchesPattern = compilePatterns(options.exclude ?? []);
  const isExcluded: ExclusionTest = (file, isFolder) => {
    const name = fileNameOf(file);
    return (isFolder && EXCLUDED_FOLDERS.has(name)) || EXCLUDED_NAME.test(name) || !!matchesPattern(file, isFolder);
  };
  const listing = walkFolder(root, isExcluded, options.followSymlinks);
  const dialect = chosenDialect ?? detectDialect([...listing.files, ...listing.excluded]);
  const notes = listing.files.filter((file) => isNotePath(file, dialect));
  if (notes.length === 0) {
    throw new GigamindError(`Found no .md, .markdown or .mdx note in ${options.notes}.\n${describeExcluded(listing)}`);
  }
  return { ...listing, dialect, notes, isExcluded };
}

function isNotePath(file: string, dialect: Dialect): boolean {
  return hasNoteExtension(file) && !HIDDEN_PATH.test(file) && !(dialect === "logseq" && file.startsWith("logseq/"));
}

/** Whether a file or folder at this real path is, or would be, read as a part of the vault. */
export function isInVault(vault: Vault, realPath: string, isFolder: boolean): boolean {
  if (vault.linkTargets.some((target) => pathInside(target, realPath) !== undefined)) return true;
  const inside = pathInside(vault.root, realPath);
  return inside === "" || (inside !== undefined && !isExcludedAtAnyDepth(vault.isExcluded, inside, isFolder));
}

/** Reports and exports hold Markdown files, which would become notes. */
export function refuseOutputInVault(out: string, vault: Vault): void {
  if (isInVault(vault, resolveRealPath(out), true)) {
    throw new GigamindError(
      `--out ${out} lies in --notes, which is only read. Name a folder outside it, or under eval/.`,
    );
  }
}

export type NoteRead = (DecodedText & { stamp: FileStamp }) | { problem: Problem; stamp?: FileStamp };

export function readNote(root: string, note: string): NoteRead {
  const read = readInputFile(absolutePath(root, note), MAX_NOTE_BYTES);
  if ("problem" in read) return read;
  const decoded = decodeText(read.bytes);
  if (decoded) return { text: decoded.text, encoding: decoded.encoding, stamp: read.stamp };
  const message = "skipped: it is not UTF-8, or UTF-16 with a byte order mark";
  return { problem: { code: "bad-encoding", message }, stamp: read.stamp };
}
