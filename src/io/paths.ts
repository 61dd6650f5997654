import { existsSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

const MAX_LINK_HOPS = 40;

/** Orders by UTF-16 code unit, which no locale changes. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** The absolute path with every symbolic link resolved, even where its end doesn't exist yet. */
export function resolveRealPath(target: string, hops = 0): string {
  const absolute = path.resolve(target);
  try {
    return realpathSync.native(absolute);
  } catch {
    const parent = path.dirname(absolute);
    if (parent === absolute) return absolute;
    const place = path.join(resolveRealPath(parent, hops), path.basename(absolute));
    const link = hops < MAX_LINK_HOPS ? readLink(place) : undefined;
    return link === undefined ? place : resolveRealPath(path.resolve(path.dirname(place), link), hops + 1);
  }
}

function readLink(place: string): string | undefined {
  try {
    return readlinkSync(place);
  } catch {
    return undefined;
  }
}

export function isFolder(target: string): boolean {
  return statSync(target, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** For a name that a system gave. Unlike `statSync`, `existsSync` takes one that is too long for one that isn't there. */
export function isRegularFile(target: string): boolean {
  return existsSync(target) && statSync(target).isFile();
}

/** The `/` path from `folder` to `target`: empty for the folder itself, `undefined` if the target lies outside. */
export function pathInside(folder: string, target: string): string | undefined {
  const relative = path.relative(folder, target);
  const segments = relative.split(path.sep);
  return segments[0] === ".." || path.isAbsolute(relative) ? undefined : segments.join("/");
}

/** A path as someone wrote it (`.\a\b.md`) in the form that datasets use (`a/b.md`). */
export function normalizeWrittenPath(written: string): string {
  return path.posix.normalize(written.replaceAll("\\", "/"));
}

/** A path that was written in a file in `folder`. No shell has seen it, so `~` is still to be expanded. */
export function pathFrom(folder: string, written: string): string {
  if (/^~(?:[/\\]|$)/.test(written)) return path.join(homedir(), written.slice(1));
  return path.isAbsolute(written) ? written : path.join(folder, written.replaceAll("\\", "/"));
}

/** The folder of a `/` path, empty at the root. */
export function folderOf(file: string): string {
  return file.slice(0, Math.max(0, file.lastIndexOf("/")));
}

export function fileNameOf(file: string): string {
  return file.slice(file.lastIndexOf("/") + 1);
}

/** The path of a listed file. Cheaper than `path.join`, and every system takes the `/` in it. */
export function absolutePath(root: string, file: string): string {
  return root + path.sep + file;
}
