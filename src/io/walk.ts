import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import path from "node:path";
import { describeError, GigamindError } from "./errors.ts";
import { compareText, fileNameOf, pathInside } from "./paths.ts";
import type { Warning } from "./warnings.ts";

export type ExclusionTest = (path: string, isFolder: boolean) => boolean;

/** Paths are relative, use `/` and are in code unit order. */
export interface Listing {
  /** The real, absolute path of the folder. */
  root: string;
  files: string[];
  folders: string[];
  excluded: string[];
  /** The real paths that followed links lead to. They are input as much as the root is. */
  linkTargets: string[];
  isExcluded: ExclusionTest;
  warnings: Warning[];
}

/** The real path of an input folder, or an error that names the flag. */
export function requireFolder(flag: string, folder: string): string {
  try {
    if (!statSync(folder).isDirectory()) throw new Error("it is a file, not a folder");
    return realpathSync.native(folder);
  } catch (error) {
    throw new GigamindError(`Can't read ${flag} ${folder}: ${describeError(error)}.`);
  }
}

/** What lies directly in a folder, in order. A folder that can't be read holds nothing. */
export function listNames(folder: string): string[] {
  try {
    return readdirSync(folder).sort(compareText);
  } catch {
    return [];
  }
}

export function walkFolder(root: string, isExcluded: ExclusionTest, followSymlinks = false): Listing {
  const listing: Listing = { root, files: [], folders: [], excluded: [], linkTargets: [], isExcluded, warnings: [] };
  const links: string[] = [];
  const enteredFolders = new Set<string>();
  const warn = (code: string, file: string, message: string): void => {
    listing.warnings.push({ code, file, message });
  };

  function enter(folder: string): void {
    let entries: Dirent[];
    try {
      if (followSymlinks && !isFirstVisit(folder)) {
        warn("symlink", folder, "skipped: its folder is read already");
        return;
      }
      entries = readdirSync(path.join(root, folder), { withFileTypes: true });
    } catch (error) {
      if (folder === "") throw new GigamindError(`Can't read ${root}: ${describeError(error)}.`);
      // Node puts U+FFFD for the bytes that it can't decode, and no folder has the name that results.
      const cause = fileNameOf(folder).includes("\ufffd") ? "its name is not UTF-8" : describeError(error);
      warn("unreadable", folder, `skipped: ${cause}`);
      return;
    }
    if (folder !== "") listing.folders.push(folder);
    for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
      const file = folder === "" ? entry.name : `${folder}/${entry.name}`;
      // A link may stand for either, so either kind of pattern excludes it.
      const isLink = entry.isSymbolicLink();
      if (isExcluded(file, entry.isDirectory()) || (isLink && isExcluded(file, true))) listing.excluded.push(file);
      else if (!isLink) add(file, entry);
      else if (followSymlinks) links.push(file);
      else warn("symlink", file, "skipped: it is a symbolic link (--follow-symlinks follows it)");
    }
  }

  function add(file: string, kind: Dirent | Stats): void {
    if (kind.isFile()) listing.files.push(file);
    else if (kind.isDirectory()) enter(file);
    else warn("unreadable", file, "skipped: it is neither a file nor a folder");
  }

  function isFirstVisit(folder: string): boolean {
    const real = realpathSync.native(path.join(root, folder));
    if (enteredFolders.has(real)) return false;
    enteredFolders.add(real);
    return true;
  }

  function follow(link: string): void {
    try {
      const target = realpathSync.native(path.join(root, link));
      if (pathInside(target, root) !== undefined) {
        warn("symlink", link, "skipped: it loops back to a folder that holds it");
        return;
      }
      if (pathInside(root, target) === undefined) listing.linkTargets.push(target);
      add(link, statSync(target));
    } catch (error) {
      warn("symlink", link, `skipped: ${describeError(error)}`);
    }
  }

  enter("");
  // Links come last, so that a folder keeps its real name. Following one may queue more.
  for (const link of links) follow(link);
  listing.files.sort();
  listing.folders.sort();
  return listing;
}

/** Says what a walk left out, for the error when it found nothing. */
export function describeExcluded({ excluded, warnings }: Listing): string {
  const list = (paths: string[]): string =>
    paths.slice(0, 5).join(", ") + (paths.length > 5 ? ` and ${paths.length - 5} more` : "");
  const skipped = warnings[0] ? ` ${warnings[0].file} was ${warnings[0].message}.` : "";
  return (excluded.length > 0 ? `Excluded: ${list(excluded)}.` : "Nothing was excluded.") + skipped;
}

/** Whether a file or folder at this real path is, or would be, read as a part of the listed folder. */
export function isInListing({ root, linkTargets, isExcluded }: Listing, realPath: string, isFolder: boolean): boolean {
  if (linkTargets.some((target) => pathInside(target, realPath) !== undefined)) return true;
  const inside = pathInside(root, realPath);
  return inside === "" || (inside !== undefined && !isExcludedAtAnyDepth(isExcluded, inside, isFolder));
}

/** Whether `file` or a folder above it is excluded. */
function isExcludedAtAnyDepth(isExcluded: ExclusionTest, file: string, isFolder: boolean): boolean {
  const parent = file.slice(0, -fileNameOf(file).length - 1);
  return (parent !== "" && isExcludedAtAnyDepth(isExcluded, parent, true)) || isExcluded(file, isFolder);
}
