import { findLabelFault, type NoteTask } from "../datasets/labels.ts";
import type { Task } from "../datasets/manifest.ts";
import type { NoteSource } from "../datasets/note-store.ts";
import { createRecordChecker, idOf, type RecordOf } from "../datasets/record-checker.ts";
import type { NoteRecord } from "../datasets/records.ts";
import { GigamindError } from "../io/errors.ts";

/** Puts each record through the checks of `validate`, and returns it if it passes. */
export function createSelfCheck<T extends Task>(task: T, notes?: NoteSource): (record: RecordOf[T]) => RecordOf[T] {
  const check = createRecordChecker(task);
  let line = 0;
  return (record) => {
    const fault = check(record, ++line) ?? (notes && findLabelFault(task as NoteTask, record as NoteRecord, notes));
    if (!fault) return record;
    throw new GigamindError(
      `The record ${idOf(task, record)} failed its check, so nothing was written: ${fault.message}.\nIf no file changed during the run, this is a bug. Please report it.`,
    );
  };
}
