import { fold } from "../text/fold.ts";
import type { Finding } from "./findings.ts";
import { labelledNotes } from "./labels.ts";
import type { NoteStore } from "./note-store.ts";
import type { DatasetOf, Entry, NoteDataset } from "./read-dataset.ts";
import type { NoteRecord, QueryRecord } from "./records.ts";

/** Queries with the same text and different answers. No engine can get both right. */
export function findSharedQueries({ file, entries }: DatasetOf<"search">): Finding[] {
  const answerOf = (record: QueryRecord): string => JSON.stringify(record.expected_notes.toSorted());
  const firstByText = new Map<string, Entry<QueryRecord>>();
  return entries.flatMap((entry) => {
    const { line, id, record } = entry;
    const first = firstByText.get(fold(record.query));
    if (!first) firstByText.set(fold(record.query), entry);
    if (!first || answerOf(first.record) === answerOf(record)) return [];
    return [
      { code: "shared-query", file, line, id, message: `"${record.query}" has another answer on line ${first.line}` },
    ];
  });
}

/** Labelled notes that changed since the manifest was written, though every label in them still fits. */
export function findChangedNotes(dataset: NoteDataset, store: NoteStore, stale: readonly Finding[]): Finding[] {
  const { file, task, manifest } = dataset;
  const staleIds = new Set(stale.map(({ id }) => id));
  const entries = dataset.entries as Entry<NoteRecord>[];
  const notesOf = ({ record }: Entry<NoteRecord>): string[] =>
    labelledNotes(task, record).flatMap((note) => store.find(note) ?? []);
  const fitting = new Set(entries.flatMap(notesOf));
  for (const entry of entries) if (staleIds.has(entry.id)) for (const note of notesOf(entry)) fitting.delete(note);
  return [...fitting].flatMap((note) => {
    const labelled = manifest?.files[note]?.sha256;
    if (labelled === undefined || labelled === store.read(note).stamp?.sha256) return [];
    return [{ code: "changed-file", file, message: `${note} changed since it was labelled, and its labels still fit` }];
  });
}
