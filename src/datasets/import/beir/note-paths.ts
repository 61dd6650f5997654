// Gives each document of a collection a path that every file system takes, and that no other document has.
import { sha1 } from "../../../io/hash.ts";
import { hasNoteExtension } from "../../../notes/names.ts";
import { fold, sliceWhole } from "../../../text/fold.ts";

const MAX_NAME_BYTES = 240;
const MAX_PATH_BYTES = 800;
const SHORTENED_LENGTH = 60;
const UNSAFE_CHARACTER = /[<>:"\\|?*\p{Cc}]/u;
/** What Windows refuses, what leads out of a folder, and what a vault hides or leaves out. */
const UNSAFE_SEGMENT =
  /^$|^[. ]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)|^(?:eval|node_modules)$|\.(?:tmp|swp)$/i;

export class NotePaths {
  private readonly files = new Set<string>();
  /** As they were first spelled, by their folded paths. Many file systems ignore case. */
  private readonly folders = new Map<string, string>();

  /** An id that is a note's path already stays as it is, so that runs and labels made for it keep their meaning. */
  claim(id: string): string {
    const whole = hasNoteExtension(id) ? id : `${id}.md`;
    const escaped = whole.replace(
      /^[. ]|^(?=(?:con|prn|aux|nul|com\d|lpt\d)\.).|[<>:"/\\|?*\p{Cc}]/giu,
      escapeCharacter,
    );
    const shortened = `${sliceWhole(escaped.replace(/\.\w+$/, ""), 0, SHORTENED_LENGTH)}-${sha1(id).slice(0, 12)}.md`;
    const path =
      [whole, ...(this.files.has(fold(whole)) ? [] : [escaped])].find((option) => this.isFree(option)) ?? shortened;
    this.files.add(fold(path));
    for (const folder of foldersOf(path)) this.folders.set(fold(folder), folder);
    return path;
  }

  private isFree(path: string): boolean {
    const isSafe = (segment: string): boolean =>
      !UNSAFE_SEGMENT.test(segment) && Buffer.byteLength(segment) <= MAX_NAME_BYTES;
    if (UNSAFE_CHARACTER.test(path) || Buffer.byteLength(path) > MAX_PATH_BYTES || !path.split("/").every(isSafe))
      return false;
    const fits = (folder: string): boolean =>
      !this.files.has(fold(folder)) && (this.folders.get(fold(folder)) ?? folder) === folder;
    return !this.files.has(fold(path)) && !this.folders.has(fold(path)) && foldersOf(path).every(fits);
  }
}

/** The folders that hold a file, the outermost first. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

function escapeCharacter(character: string): string {
  return Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&");
}
