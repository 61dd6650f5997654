// What the manifest has to remember through an update, so that the next one can tell a person's work again.
import type { FileEntry } from "../../../datasets/manifest.ts";
import { idOfMark } from "../../../datasets/marks.ts";
import { isUnlabelled, type QueryRecord } from "../../../tasks/search/records.ts";
import type { Revision } from "../publish-queries.ts";
import type { Lineage } from "./lineage.ts";
import type { Merge } from "./merge.ts";
import type { Previous } from "./previous.ts";

const TAG_LENGTH = 8;
const REMOVED = / \(removed \w+\)$/;

/** A manifest's path without the tag that it gets once its note is gone. */
export function untagged(path: string): string {
  return path.replace(REMOVED, "");
}

export function describeHistory(
  { untouched }: Previous,
  lineage: Lineage,
  fresh: ReadonlyMap<string, QueryRecord>,
  merge: Merge,
): Pick<Revision, "historyOf" | "lost"> {
  const { marks } = merge;
  /** A note's marks: those of today's queries, and of earlier ones that were kept or deleted and could be made again. */
  function listMarks(entry: FileEntry | undefined, own: readonly string[]): string[] {
    const earlier =
      entry?.queries?.filter((mark) => !untouched.has(idOfMark(mark)) && !fresh.has(idOfMark(mark))) ?? [];
    return [...own, ...earlier].flatMap((mark) =>
      marks.has(idOfMark(mark)) ? (marks.get(idOfMark(mark)) ?? []) : mark,
    );
  }
  return {
    historyOf: (path, own) => ({
      origin: lineage.origins.get(path),
      queries: listMarks(lineage.notes.get(path)?.entry, own),
    }),
    lost: [...lineage.lost].flatMap(([path, entry]) => describeLost(path, entry, listMarks(entry, []), merge)),
  };
}

/**
 * A note that is gone stays in the manifest while a person's work hangs on it, under a path that no file has and
 * without its title. So only its own text can bring that work back.
 */
function describeLost(
  path: string,
  entry: FileEntry,
  queries: string[],
  { awaited, placed, others }: Merge,
): [string, FileEntry][] {
  const { sha256, lines, origin, unmasked, awaited_by = [] } = entry;
  function isWaiting(id: string): boolean {
    const line = placed.get(id) ?? others.get(id);
    return line !== undefined && isUnlabelled(line.record);
  }
  const ids = [...awaited_by.filter(isWaiting), ...(awaited.get(path) ?? [])];
  if (ids.length + queries.length === 0) return [];
  const tag = ` (removed ${sha256.slice(0, TAG_LENGTH)})`;
  const kept = { sha256, lines, ...unmasked, origin, queries, awaited_by: ids.length > 0 ? ids : undefined };
  return [[REMOVED.test(path) ? path : path + tag, kept]];
}
