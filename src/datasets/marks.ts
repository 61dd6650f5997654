// To tell a person's work from a generator's, the manifest has a mark for each generated record: its id and a hash of
// its content. A record without a mark was added by hand, one whose hash differs was edited, and a mark without a
// record is a deletion.
import { fnv, fnvStep } from "../io/hash.ts";
import type { FileEntry } from "./manifest.ts";

/** Stands for the hash once an edit has been seen, so that no later repair can make the record look untouched. */
const EDITED = "edited";

interface Identified {
  id: string;
}

export function markOf(record: Identified): string {
  return `${record.id} ${(hashRecord(record) >>> 0).toString(36)}`;
}

export function hashRecord(record: Identified): number {
  // Accepting a record in the review page changes nothing that it says.
  return hashValue("reviewed" in record ? { ...record, reviewed: undefined } : record);
}

export function editedMarkOf({ id }: Identified): string {
  return `${id} ${EDITED}`;
}

export function idOfMark(mark: string): string {
  return mark.slice(0, mark.lastIndexOf(" "));
}

/** The marks of all the notes, by their records' ids. */
export function indexMarks(entries: Iterable<FileEntry>): Map<string, string> {
  const marks = new Map<string, string>();
  for (const { queries = [] } of entries) for (const mark of queries) marks.set(idOfMark(mark), mark);
  return marks;
}

/** The order of keys doesn't count, since a tool that rewrites the file may sort them. */
function hashValue(value: unknown): number {
  if (typeof value !== "object" || value === null) return fnv(String(value));
  let sum = 0;
  for (const key in value) {
    const member = (value as Record<string, unknown>)[key];
    if (member === undefined) continue;
    const mixed = fnvStep(fnv(key), hashValue(member));
    sum = (sum + fnvStep(mixed, mixed >>> 15)) | 0;
  }
  return sum;
}
