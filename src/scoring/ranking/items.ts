import type { Judgment } from "../../datasets/judgments.ts";
import type { NoteStore } from "../../datasets/note-store.ts";
import { CONTEXT_LENGTH, type LinkRecord, type QueryRecord } from "../../datasets/records.ts";
import { compareText } from "../../io/paths.ts";
import type { LinkRequest, SearchRequest } from "../../systems/system.ts";
import { sliceWhole, toNfc } from "../../text/fold.ts";
import { fingerprintOf } from "../finish-result.ts";
import type { RankingItem } from "../result.ts";

const MAX_EXCERPT_LENGTH = 400;

/** Requests never hold the answer. `k` grows by the notes that will be dropped from the ranking. */
export function toSearchRequest({ id, record, ignored }: Judgment, k: number): SearchRequest {
  return { id, query: (record as QueryRecord).query, k: k + ignored.size };
}

export function toLinkRequest({ id, record, source, ignored }: Judgment, k: number, store: NoteStore): LinkRequest {
  const { anchor, anchor_range, context } = record as LinkRecord;
  const { start, end } = anchor_range;
  return {
    id,
    source_note: source as string,
    anchor,
    anchor_range: { start, end },
    context: context ?? sliceWhole(store.text(source as string) ?? "", start - CONTEXT_LENGTH, end + CONTEXT_LENGTH),
    k: k + ignored.size,
  };
}

/** What a result says of a record, before any system has answered. */
export function toItem({ id, record, grades, source }: Judgment): RankingItem {
  const query = source === undefined ? (record as QueryRecord).query : (record as LinkRecord).anchor;
  const expected = [...grades.keys()];
  const answer = [...grades].sort(([a], [b]) => compareText(a, b));
  const label = (value: unknown): string | undefined => (typeof value === "string" ? toNfc(value.trim()) : undefined);
  return {
    id,
    fingerprint: fingerprintOf([query, source && toNfc(source), answer.map(([note, grade]) => [toNfc(note), grade])]),
    group: source ?? expected[0] ?? id,
    kind: label(record.kind),
    language: label(record.language),
    tags: record.tags?.map((tag) => label(tag) as string) ?? [],
    query,
    expected_notes: expected,
    results: [],
    rank: null,
    metrics: {},
  };
}

export function toExcerpt({ record, spans, source }: Judgment, store: NoteStore): RankingItem["excerpt"] {
  const span = source === undefined ? spans[0] : { ...(record as LinkRecord).anchor_range, note_path: source };
  const text = span && store.text(span.note_path);
  if (!span || text === undefined) return undefined;
  const { start, end } = span;
  const isCut = end - start > MAX_EXCERPT_LENGTH;
  return {
    note: span.note_path,
    before: sliceWhole(text, start - CONTEXT_LENGTH, start),
    text: isCut ? `${sliceWhole(text, start, start + MAX_EXCERPT_LENGTH)}…` : text.slice(start, end),
    after: isCut ? "" : sliceWhole(text, end, end + CONTEXT_LENGTH),
  };
}
