import { GigamindError } from "../io/errors.ts";
import type { Problem } from "../io/warnings.ts";
import type { Dialect } from "../notes/dialect.ts";
import { findSection } from "../notes/sections.ts";
import { excerpt } from "../text/fold.ts";
import type { Finding } from "./findings.ts";
import type { NoteSource } from "./note-store.ts";
import type { Entry, NoteDataset } from "./read-dataset.ts";
import type { LinkRecord, NoteRecord, QueryRecord, Span } from "./records.ts";

export type NoteTask = NoteDataset["task"];

/** The notes that a record's answer depends on. `ignore_notes` are not among them: a missing one does no harm. */
export function labelledNotes(task: NoteTask, record: NoteRecord): string[] {
  const own = task === "links" ? [(record as LinkRecord).source_note] : spansOf(record).map((span) => span.note_path);
  return [...own, ...(record.expected_notes ?? []), ...Object.keys(record.relevance ?? {})];
}

function spansOf(record: NoteRecord): Span[] {
  return (record as QueryRecord).expected_spans ?? [];
}

/** What no longer fits the notes: a file that is gone, or a range that doesn't slice to its text. */
export function findLabelFault(task: NoteTask, record: NoteRecord, notes: NoteSource): Problem | undefined {
  const missing = labelledNotes(task, record).find((note) => notes.find(note) === undefined);
  if (missing !== undefined) return { code: "missing-file", message: `${missing} is no note in the vault` };
  const spans = task === "links" ? [anchorSpan(record as LinkRecord)] : spansOf(record);
  for (const span of spans) {
    const read = notes.read(notes.find(span.note_path) as string);
    if ("problem" in read) return { code: "unreadable", message: `${span.note_path} was ${read.problem.message}` };
    const fault = findSpanFault(
      span,
      read.text,
      task === "search" ? (record as QueryRecord) : undefined,
      notes.dialect,
    );
    if (fault) return { code: "stale-range", message: `${span.note_path} at ${span.start}–${span.end} ${fault}` };
  }
  return undefined;
}

export function anchorSpan({ source_note, anchor_range, anchor }: LinkRecord): Span {
  return { note_path: source_note, start: anchor_range.start, end: anchor_range.end, text: anchor };
}

export function findSpanFault(
  span: Span,
  text: string,
  query: QueryRecord | undefined,
  dialect: Dialect,
): string | undefined {
  const { start, end } = span;
  if (start > end) return "ends before it starts";
  if (end > text.length) return `lies past the note's end, ${text.length}`;
  if (span.text !== undefined && text.slice(start, end) !== span.text) {
    return `reads "${excerpt(text.slice(start, end), 40)}", not "${excerpt(span.text, 40)}"`;
  }
  if (query?.kind !== "heading" || query.topic === undefined) return undefined;
  if (span.text !== undefined) {
    const isWholeLine = /^[\r\n\ufeff]?$/.test(text.charAt(start - 1)) && /^[\r\n]?$/.test(text.charAt(end));
    return isWholeLine ? undefined : "is no longer a whole line";
  }
  const section = findSection(text, query.topic, dialect);
  return section?.start === start && section.sectionEnd === end
    ? undefined
    : `is not the section "${excerpt(query.topic, 40)}"`;
}

export function findStaleRecords(dataset: NoteDataset, notes: NoteSource): Finding[] {
  return (dataset.entries as Entry<NoteRecord>[]).flatMap(({ line, id, record }) => {
    const fault = findLabelFault(dataset.task, record, notes);
    return fault ? [{ code: fault.code, file: dataset.file, line, id, message: fault.message }] : [];
  });
}

/** In the original vault a note's first anchor starts where the copy has it, but with the link's bracket. */
export function isUnmaskedVault(dataset: NoteDataset, notes: NoteSource): boolean {
  if (dataset.task !== "links") return false;
  const firstSpans = new Map<string, Span>();
  for (const span of dataset.entries.map(({ record }) => anchorSpan(record))) {
    if (span.start < (firstSpans.get(span.note_path)?.start ?? Infinity)) firstSpans.set(span.note_path, span);
  }
  const stillLinked = [...firstSpans.values()].filter(({ note_path, start, end, text }) => {
    const note = notes.find(note_path);
    const read = note === undefined ? undefined : notes.read(note);
    return read && "text" in read && read.text[start] === "[" && read.text.slice(start, end) !== text;
  });
  return stillLinked.length * 2 > firstSpans.size;
}

export function refuseUnmaskedVault(dataset: NoteDataset, notes: NoteSource, folder: string): void {
  if (isUnmaskedVault(dataset, notes)) {
    throw new GigamindError(
      `${folder} is the unmasked vault: it still has the links that ${dataset.file} asks for.\nPass the copy that generate-links wrote to --out-notes.`,
    );
  }
}
