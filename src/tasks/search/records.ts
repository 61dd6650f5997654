import * as z from "zod";
import type { Corpus, Documents } from "../../corpus/corpus.ts";
import { findByText, findSpanFault, type Span } from "../../corpus/spans.ts";
import type { Finding } from "../../io/findings.ts";
import type { Problem } from "../../io/warnings.ts";
import type { Kind } from "../../kinds/kind.ts";
import { kindNamed } from "../../kinds/registry.ts";
import { countOf } from "../../text/counts.ts";
import { fold } from "../../text/fold.ts";
import {
  findChangedDocuments,
  findRankingFault,
  gradingFields,
  idSchema,
  labelledPaths,
  moveGrades,
  offsetSchema,
  pathSchema,
  repairRankingRecord,
  tagsSchema,
} from "../ranking/records.ts";
import type { Entry, LabelFault, Mention, RecordRules } from "../task.ts";
import { findLeak, findUnmasked } from "./held-out.ts";

/** The kind of a record that states none, as hand-written ones do. */
export const NO_KIND = "other";

const spanSchema = z
  .looseObject({
    note_path: pathSchema,
    start: offsetSchema,
    end: offsetSchema,
    text: z.string().optional().describe("The note's text in that range, by which the span can be found again."),
    marked: z
      .boolean()
      .optional()
      .describe("True if a person chose it, so that the rules of the query's kind don't apply."),
  })
  .describe("A half-open range of UTF-16 code units in the whole file.");

export const queryRecordSchema = z.looseObject({
  id: idSchema,
  query: z.string().regex(/\S/, "it is blank"),
  answerable: z.boolean().optional().describe("False where the right answer is no result. Defaults to true."),
  expected_notes: z.array(pathSchema).describe("Paths from the vault's root."),
  expected_spans: z.array(spanSchema).optional(),
  ...gradingFields,
  kind: z.string().optional().describe("How the query was made. Results are sliced by it."),
  topic: z.string().optional().describe("What the query asks for, before any template or qualifying."),
  model: z.unknown().optional().describe("The name of the model that wrote the query."),
  language: z.string().optional(),
  tags: tagsSchema,
  unlabelled: z.boolean().optional().describe("True while the answer is not known. Scoring leaves such a record out."),
  given_answers: z.array(z.string()).optional().describe("An unlabelled question's answers, as they were imported."),
  given_grades: z.record(z.string(), z.int()).optional().describe("Their grades, if any of them is not 1."),
  unlisted_notes: z
    .record(pathSchema, z.object({ sha256: z.string(), lines: z.array(z.number()) }))
    .optional()
    .describe("What tells an answer again if it moves, for those that the manifest lacks."),
  reviewed: z.boolean().optional().describe("True once a person has accepted or edited it in the review page."),
});

export type QueryRecord = z.infer<typeof queryRecordSchema>;

export const queryRecords: RecordRules<QueryRecord, Corpus> = {
  schema: queryRecordSchema,
  tellingFields: ["query", "expected_notes"],
  idOf: ({ id }) => id,
  complete(value): void {
    if (value.answerable === false || value.unlabelled === true) value.expected_notes ??= [];
  },
  findContradiction,
  findLabelFault: (record, { corpus }) => findQueryFault(record, corpus),
  findUnmasked,
  findNotices: (file, entries) => [
    ...findUnlabelled(file, entries),
    ...findSharedQueries(
      file,
      entries.filter(({ record }) => !isUnlabelled(record)),
    ),
  ],
  findChangedFiles: (labels, faults) => findChangedDocuments(labels, faults, spansOf),
  repair: {
    listMentions(record): Mention[] {
      const title = kindNamed(record.kind)?.titleOfAnswer?.(record);
      return [...labelledPaths(record, spansOf(record)), ...(record.ignore_notes ?? [])].map((path) => ({
        path,
        title,
        ...record.unlisted_notes?.[path],
      }));
    },
    repairRecord(old, follow, corpus): { record: QueryRecord; problem?: Problem } {
      const { record, problem } = repairRankingRecord(old, follow, corpus, {
        spansOf,
        reanchor,
        findFault: findQueryFault,
      });
      // The manifest that is written with it lists all of its notes.
      return { record: problem || !old.unlisted_notes ? record : { ...record, unlisted_notes: undefined }, problem };
    },
  },
};

export function spansOf(record: QueryRecord): Span[] {
  return record.expected_spans ?? [];
}

/** Whoever fills in an answer by hand needn't also take the mark away. */
export function isUnlabelled(record: QueryRecord): boolean {
  return record.unlabelled === true && record.answerable !== false && !hasAnswer(record);
}

/** The record without what it kept while it had no answer. */
export function markLabelled(record: QueryRecord): QueryRecord {
  return { ...record, unlabelled: undefined, given_answers: undefined, given_grades: undefined };
}

export function hasAnswer({ expected_notes, relevance = {} }: QueryRecord): boolean {
  return (
    expected_notes.some((note) => (relevance[note] ?? 1) > 0) || Object.values(relevance).some((grade) => grade > 0)
  );
}

function findContradiction(record: QueryRecord): string | undefined {
  const { answerable = true } = record;
  if (answerable === hasAnswer(record) || isUnlabelled(record)) return undefined;
  return answerable
    ? 'no note is expected: fill "expected_notes", or set "answerable" to false'
    : '"answerable" is false, yet a note is expected';
}

export function findQueryFault(record: QueryRecord, corpus: Documents): LabelFault | undefined {
  return (
    findLeak(record, corpus) ??
    findRankingFault(record, spansOf(record), corpus, (span, document) =>
      kindOfSpan(span, record)?.findSpanFault?.(span, record, document),
    )
  );
}

/** The kind that made a span, and whose rules it has to keep. */
function kindOfSpan({ marked }: Span, record: QueryRecord): Kind | undefined {
  return marked ? undefined : kindNamed(record.kind);
}

function findUnlabelled(file: string, entries: readonly Entry<QueryRecord>[]): Finding[] {
  const unlabelled = entries.filter(({ record }) => isUnlabelled(record));
  const message = `the first of ${countOf(unlabelled.length, "unlabelled question")}, which scoring leaves out`;
  return unlabelled.slice(0, 1).map(({ line, id }) => ({ code: "unlabelled", file, line, id, message }));
}

/** Queries with the same text and different answers. No engine can get both right. */
function findSharedQueries(file: string, entries: readonly Entry<QueryRecord>[]): Finding[] {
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

function reanchor(record: QueryRecord, move: (written: string) => string, corpus: Documents): QueryRecord {
  const expected_spans = record.expected_spans?.map((span) =>
    reanchorSpan({ ...span, note_path: move(span.note_path) }, record, corpus),
  );
  // The good answers of an unlabelled question count again once its bad one is mended.
  const { given_answers, given_grades } = record;
  return {
    ...record,
    expected_spans,
    given_answers: given_answers?.map(move),
    given_grades: given_grades && moveGrades(given_grades, move),
  };
}

/** The span where it belongs now. One that fits, or has no single new place, stays as it is. */
function reanchorSpan(span: Span, record: QueryRecord, corpus: Documents): Span {
  const path = corpus.find(span.note_path);
  const document = path === undefined ? undefined : corpus.read(path);
  if (!document || "problem" in document) return span;
  const kind = kindOfSpan(span, record);
  if (!findSpanFault(span, document.text) && !kind?.findSpanFault?.(span, record, document)) return span;
  const range = kind?.findSpanAgain ? kind.findSpanAgain(span, record, document) : findByText(span, document);
  if (!range) return span;
  const { start, end } = range;
  return { ...span, start, end, text: span.text === undefined ? undefined : document.text.slice(start, end) };
}
