import { GigamindError } from "../io/errors.ts";
import { checkPath, choiceOption, readOption } from "../io/option-schemas.ts";
import { fileNameOf } from "../io/paths.ts";
import { compilePatterns } from "../io/patterns.ts";
import { describeExcluded, type ExclusionTest, type Listing, requireFolder, walkFolder } from "../io/walk.ts";
import type { Dialect } from "./dialects/dialect.ts";
import { DIALECT_NAMES, type DialectName, detectDialect, dialectNamed } from "./dialects/registry.ts";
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
  dialect?: DialectName;
}

export interface Vault extends Listing {
  dialect: Dialect<DialectName>;
  /** The notes among `files`. */
  notes: string[];
}

export function openVault(options: VaultOptions): Vault {
  const root = requireFolder("--notes", checkPath("--notes", options.notes));
  const chosenDialect = readOption("--dialect", choiceOption(DIALECT_NAMES).optional(), options.dialect);
  const matchesPattern = compilePatterns(options.exclude ?? []);
  const isExcluded: ExclusionTest = (file, isFolder) => {
    const name = fileNameOf(file);
    return (isFolder && EXCLUDED_FOLDERS.has(name)) || EXCLUDED_NAME.test(name) || !!matchesPattern(file, isFolder);
  };
  const listing = walkFolder(root, isExcluded, options.followSymlinks);
  const dialect = chosenDialect ? dialectNamed(chosenDialect) : detectDialect([...listing.files, ...listing.excluded]);
  const notes = listing.files.filter((file) => isNotePath(file, dialect));
  if (notes.length === 0) {
    throw new GigamindError(`Found no .md, .markdown or .mdx note in ${options.notes}.\n${describeExcluded(listing)}`);
  }
  return { ...listing, dialect, notes };
}

function isNotePath(file: string, dialect: Dialect): boolean {
  return hasNoteExtension(file) && !HIDDEN_PATH.test(file) && (dialect.isNote?.(file) ?? true);
}
