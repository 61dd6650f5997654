// `search` and `links` both expect a ranking of documents. This folder has what the two tasks share.
import * as z from "zod";
import type { Document, Documents } from "../../corpus/corpus.ts";
import { findSpanFault, type Span } from "../../corpus/spans.ts";
import type { Finding } from "../../io/findings.ts";
import type { Problem } from "../../io/warnings.ts";
import type { Follow, LabelFault, Labels } from "../task.ts";

const ID_RULE = { error: "expected text or a whole number" };

export const idSchema = z
  .union([z.string().min(1), z.number().multipleOf(1, ID_RULE).transform(String)], ID_RULE)
  .describe("Unique in the dataset. A whole number stands for its digits.");
export const pathSchema = z.string().min(1);
export const offsetSchema = z.int().min(0);
export const tagsSchema = z.array(z.string()).optional().describe("Results are sliced by tag.");

export const gradingFields = {
  ignore_notes: z.array(pathSchema).optional().describe("Dropped from a ranking before it is scored."),
  relevance: z.record(pathSchema, z.int()).optional().describe("A grade for each note. Expected notes default to 1."),
};

/** The fields that say which documents are right. */
export interface RankingRecord {
  id: string;
  expected_notes?: string[] | undefined;
  ignore_notes?: string[] | undefined;
  relevance?: Record<string, number> | undefined;
  tags?: string[] | undefined;
  kind?: unknown;
  language?: unknown;
}

/** The documents that a record's answer depends on. `ignore_notes` are not among them: a missing one does no harm. */
export function labelledPaths(record: RankingRecord, spans: readonly Span[]): string[] {
  return [
    ...spans.map((span) => span.note_path),
    ...(record.expected_notes ?? []),
    ...Object.keys(record.relevance ?? {}),
  ];
}

/** `findOwnFault` may find more in a span that does slice to its text. */
export function findRankingFault(
  record: RankingRecord,
  spans: readonly Span[],
  corpus: Documents,
  findOwnFault?: (span: Span, document: Document) => string | undefined,
): LabelFault | undefined {
  const missing = labelledPaths(record, spans).find((path) => corpus.find(path) === undefined);
  if (missing !== undefined) return { code: "missing-file", message: corpus.explainMissing(missing) };
  for (const span of spans) {
    const path = corpus.find(span.note_path) as string;
    const read = corpus.read(path);
    if ("problem" in read) return { code: "unreadable", message: `${span.note_path} was ${read.problem.message}` };
    const fault = findSpanFault(span, read.text) ?? findOwnFault?.(span, read);
    if (fault)
      return { code: "stale-range", message: `${span.note_path} at ${span.start}–${span.end} ${fault}`, staleIn: path };
  }
  return undefined;
}

/** One notice for each changed document, unless a record that labels it has a fault to say so already. */
export function findChangedDocuments<Rec extends RankingRecord>(
  { file, entries, corpus, labelledHash }: Labels<Rec, Documents>,
  faults: readonly Finding[],
  spansOf: (record: Rec) => readonly Span[],
): Finding[] {
  const pathsOf = ({ record }: { record: Rec }): string[] =>
    labelledPaths(record, spansOf(record)).flatMap((path) => corpus.find(path) ?? []);
  const faultyIds = new Set(faults.map(({ id }) => id));
  const reported = new Set(entries.filter(({ id }) => faultyIds.has(id)).flatMap(pathsOf));
  return [...new Set(entries.flatMap(pathsOf))].flatMap((path) => {
    const hash = labelledHash(path);
    if (reported.has(path) || hash === undefined || hash === corpus.read(path).stamp?.sha256) return [];
    return [{ code: "changed-file", file, message: `${path} changed since it was labelled, and its labels still fit` }];
  });
}

/** The steps of a repair that differ between tasks. */
interface RepairSteps<Rec> {
  spansOf(record: Rec): readonly Span[];
  /** Brings the record's own paths and ranges up to date. `move` gives a path's new spelling. */
  reanchor(record: Rec, move: (written: string) => string, corpus: Documents): Rec;
  findFault(record: Rec, corpus: Documents): Problem | undefined;
}

export function repairRankingRecord<Rec extends RankingRecord>(
  record: Rec,
  follow: Follow,
  corpus: Documents,
  { spansOf, reanchor, findFault }: RepairSteps<Rec>,
): { record: Rec; problem?: Problem } {
  const isGone = (written: string): boolean => corpus.find(follow(written) ?? "") === undefined;
  // A path that still names its document stays as it was written.
  const move = (written: string): string =>
    corpus.find(written) === follow(written) ? written : (follow(written) ?? written);
  const { expected_notes, ignore_notes, relevance } = record;
  const lost = labelledPaths(record, spansOf(record)).find(isGone);
  const moved = {
    ...record,
    expected_notes: expected_notes?.map(move),
    ignore_notes: ignore_notes?.filter((path) => lost !== undefined || !isGone(path)).map(move),
    relevance: relevance && moveGrades(relevance, move),
  };
  const repaired = reanchor(moved, move, corpus);
  if (lost !== undefined) {
    const fate = follow(lost) ? "another note was moved to its path" : "no single note has taken its place";
    return { record: repaired, problem: { code: "missing-file", message: `${lost} is gone, and ${fate}` } };
  }
  const fault = findFault(repaired, corpus);
  return { record: repaired, problem: fault && { ...fault, message: `${fault.message}, and has no single new place` } };
}

export function moveGrades(grades: Record<string, number>, move: (written: string) => string): Record<string, number> {
  return Object.fromEntries(Object.entries(grades).map(([written, grade]) => [move(written), grade]));
}
