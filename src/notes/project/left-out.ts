// Markdown files that are no notes, although they lie among them.
import { addTo } from "../../io/collections.ts";
import { folderOf } from "../../io/paths.ts";
import type { Layout } from "./layout.ts";

const SYNC_CONFLICT = "sync-conflict";
export const BUILD_OUTPUT = "build-output";

/** What sync programs add to the name of the version that lost. */
const CONFLICT_MARK = new RegExp(
  [
    // Syncthing, and ownCloud.
    String.raw`(?:\.sync-|_)conflict-\d{8}-\d{6}`,
    // Dropbox, Nextcloud and Obsidian Sync.
    String.raw`\([^()/]*conflicted copy[^()/]*\d{4}[^()/]*(?:\(\d+\))?\)`,
    // Dropbox again, and Seafile.
    String.raw`\((?:(?:case|selective sync) conflict(?: \d+)?|SFConflict [^()/]*)\)`,
  ].join("|"),
  "i",
);

/** Why a path is left out, if it is. A folder's path ends in `/`. */
export type LeftOutTest = (path: string) => string | undefined;

/** The shortest list of paths that covers the notes that fail the test: a whole folder, where it fails too. */
export function listLeftOut(notes: readonly string[], reasonFor: LeftOutTest): Map<string, string[]> {
  const byReason = new Map<string, string[]>();
  const listed = new Set<string>();
  for (const note of notes) {
    const reason = reasonFor(note);
    if (reason === undefined) continue;
    let path = note;
    for (let folder = folderOf(note); folder !== "" && reasonFor(`${folder}/`) === reason; folder = folderOf(folder)) {
      path = `${folder}/`;
    }
    if (!listed.has(path)) addTo(byReason, reason, path);
    listed.add(path);
  }
  return byReason;
}

/** Leaves out what a layout lists, and the copies that a sync conflict left. */
export function createLeftOutTest({ left_out = {} }: Layout): LeftOutTest {
  const reasons = new Map(Object.entries(left_out).flatMap(([reason, paths]) => paths.map((path) => [path, reason])));
  return (path) => {
    let reason = reasons.get(path);
    for (let folder = folderOf(path); reasons.size > 0 && folder !== ""; folder = folderOf(folder)) {
      reason = reasons.get(`${folder}/`) ?? reason;
    }
    return reason ?? (/conflict/i.test(path) && CONFLICT_MARK.test(path) ? SYNC_CONFLICT : undefined);
  };
}

/** Whether such files repeat the text of notes, so that a masked copy with them would hold its own answers. */
export function repeatsNotes(reason: string | undefined): boolean {
  return reason === SYNC_CONFLICT || reason === BUILD_OUTPUT;
}
