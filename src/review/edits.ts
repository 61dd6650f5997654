// What each of the page's actions does to a record. A field that is to go is set to `undefined`.
import type { Corpus } from "../corpus/corpus.ts";
import { cleanText } from "../datasets/import/clean-text.ts";
import { isFrontPageUrl } from "../datasets/import/doubts.ts";
import { MAX_QUESTION_LENGTH } from "../datasets/import/table.ts";
import { only } from "../io/collections.ts";
import { GigamindError } from "../io/errors.ts";
import { hasAnswer, isUnlabelled, markLabelled, type QueryRecord, spansOf } from "../tasks/search/records.ts";
import { formatCount } from "../text/counts.ts";
import { sliceWhole } from "../text/fold.ts";
import { ConflictError } from "./dataset-file.ts";
import { readDocument } from "./notes.ts";
import type { Edit } from "./protocol.ts";

/** The record after the edit; `undefined` if it is rejected. */
export function applyEdit(record: QueryRecord, edit: Edit, corpus: Corpus): QueryRecord | undefined {
  const edited = editFields(record, edit, corpus);
  if (!edited) return undefined;
  return edited.answerable === false || hasAnswer(edited)
    ? { ...markLabelled(edited), reviewed: true }
    : { ...edited, unlabelled: true, reviewed: undefined };
}

function editFields(record: QueryRecord, edit: Edit, corpus: Corpus): QueryRecord | undefined {
  switch (edit.type) {
    case "accept":
      if (isUnlabelled(record)) throw new GigamindError("Give it an answer first, or mark it unanswerable.");
      return record;
    case "reject":
      return undefined;
    case "reword":
      return { ...record, query: readQuestion(edit.query) };
    case "answer":
      return (edit.isAnswer ? addAnswer : removeAnswer)(record, edit.note, corpus);
    case "unanswerable":
      if (!edit.isUnanswerable) return { ...record, answerable: undefined };
      return { ...record, answerable: false, expected_notes: [], expected_spans: undefined, relevance: undefined };
    case "span":
      return addSpan(record, edit, corpus);
    case "clear-spans":
      return { ...record, expected_spans: undefined };
  }
}

function addAnswer(given: QueryRecord, note: string, corpus: Corpus): QueryRecord {
  const { path } = readDocument(corpus, note);
  const record = isUnlabelled(given) ? withGivenAnswers(given, path, corpus) : given;
  const isOther = (written: string): boolean => corpus.find(written) !== path;
  const { expected_notes, ignore_notes, answerable } = record;
  return {
    ...record,
    answerable: answerable === false ? undefined : answerable,
    expected_notes: expected_notes.every(isOther) ? [...expected_notes, path] : expected_notes,
    relevance: keepGrades(record, (written, grade) => isOther(written) || grade > 0),
    ignore_notes: unlessEmpty(ignore_notes?.filter(isOther)),
  };
}

/**
 * One bad answer left the question unlabelled, and its good ones come back with the note that is `picked` to mend it. That
 * note also takes the bad one's grade.
 */
function withGivenAnswers(record: QueryRecord, picked: string, corpus: Corpus): QueryRecord {
  const { given_answers = [], given_grades } = record;
  const given = Object.entries(given_grades ?? Object.fromEntries(given_answers.map((written) => [written, 1])));
  const frontPage = corpus.identify("/");
  const grades = new Map<string, number>();
  const badGrades: number[] = [];
  for (const [written, grade] of given) {
    const fits = corpus.findNamed(written);
    // An answer that stands alone is the bad one, whatever it names.
    const note = given.length > 1 && !isFrontPageUrl({ written, fits }, frontPage) ? only(fits) : undefined;
    if (note !== undefined) grades.set(note, grade);
    else if (grade > 0) badGrades.push(grade);
  }
  if (!grades.has(picked)) grades.set(picked, only(badGrades) ?? 1);
  return {
    ...record,
    expected_notes: [...grades].filter(([, grade]) => grade > 0).map(([note]) => note),
    relevance: given_grades ? { ...record.relevance, ...Object.fromEntries(grades) } : record.relevance,
  };
}

/** The note may be one that is gone. */
function removeAnswer(record: QueryRecord, note: string, corpus: Corpus): QueryRecord {
  const isOther = (written: string): boolean => (corpus.find(written) ?? written) !== note;
  return {
    ...record,
    expected_notes: record.expected_notes.filter(isOther),
    expected_spans: unlessEmpty(spansOf(record).filter(({ note_path }) => isOther(note_path))),
    relevance: keepGrades(record, isOther),
  };
}

/** The note becomes an answer, and the new span replaces those that it overlaps. */
function addSpan(record: QueryRecord, edit: Extract<Edit, { type: "span" }>, corpus: Corpus): QueryRecord {
  const { path, text: whole, stamp } = readDocument(corpus, edit.note);
  if (stamp.sha256 !== edit.noteVersion)
    throw new ConflictError("Not saved: the note has changed. Select the text again.");
  const text = sliceWhole(whole, edit.start, Math.max(edit.start, edit.end)).trim();
  if (text === "") throw new GigamindError("Select some text first.");
  const start = whole.indexOf(text, edit.start);
  const end = start + text.length;
  const others = spansOf(record).filter(
    (span) => corpus.find(span.note_path) !== path || span.end <= start || span.start >= end,
  );
  return {
    ...addAnswer(record, path, corpus),
    expected_spans: [...others, { note_path: path, start, end, text, marked: true }],
  };
}

export function readQuestion(typed: string): string {
  const query = cleanText(typed);
  if (query === "") throw new GigamindError("A question can't be empty.");
  if (query.length <= MAX_QUESTION_LENGTH) return query;
  throw new GigamindError(`A question is over the limit of ${formatCount(MAX_QUESTION_LENGTH)} characters.`);
}

function keepGrades(
  { relevance = {} }: QueryRecord,
  isKept: (written: string, grade: number) => boolean,
): QueryRecord["relevance"] {
  const kept = unlessEmpty(Object.entries(relevance).filter(([written, grade]) => isKept(written, grade)));
  return kept && Object.fromEntries(kept);
}

function unlessEmpty<T>(list: T[] | undefined): T[] | undefined {
  return list?.length ? list : undefined;
}
