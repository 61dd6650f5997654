// Adds imported questions to a dataset's records. What is there stays, unless it still waits for a label.
import { groupBy, Tally } from "../../io/collections.ts";
import { sha1 } from "../../io/hash.ts";
import type { Problem } from "../../io/warnings.ts";
import { isUnlabelled, type QueryRecord } from "../../tasks/search/records.ts";
import { excerpt, fold } from "../../text/fold.ts";
import type { Question } from "./questions.ts";
import { IMPORTED_KIND, toRecord } from "./records.ts";

const KEY_LENGTH = 16;

/** The id that each question was given, by a hash of its text. It knows a question after its record is reworded or deleted. */
export type ImportedIds = Record<string, string>;

/** What became of one question. `record` is absent if a person has deleted it since an earlier import. */
export interface Placement {
  question: Question;
  record?: QueryRecord;
  change: "added" | "labelled" | "kept";
}

export interface Merge {
  placements: Placement[];
  ids: ImportedIds;
  problems: Problem[];
}

export function toImportKey(identity: string): string {
  return sha1(identity).slice(0, KEY_LENGTH);
}

export function mergeQuestions(
  questions: readonly Question[],
  records: readonly QueryRecord[],
  earlier: ImportedIds,
): Merge {
  const byId = new Map(records.map((record) => [record.id, record]));
  // A generated query may read the same, but its label is not the person's.
  const ownByText = groupBy(
    records.filter(({ kind }) => (kind ?? IMPORTED_KIND) === IMPORTED_KIND),
    ({ query }) => fold(query),
  );
  const ids = { ...earlier };
  const usedIds = new Set([...byId.keys(), ...Object.values(earlier)]);
  const askedNow = new Set(questions.map(({ query }) => fold(query)));
  const repeats = new Tally();
  const problems: Problem[] = [];
  const warn = (code: string, { row }: Question, message: string): void => {
    problems.push({ code, message: `row ${row}: ${message}` });
  };

  /** The same id with the same answers, where the old wording is gone from the file. */
  function findReworded(question: Question): QueryRecord | undefined {
    const old = byId.get(question.id ?? "");
    const fresh = toRecord(question, "");
    if (!old || askedNow.has(fold(old.query)) || fresh.expected_notes.length === 0 || !hasSameAnswer(old, fresh))
      return undefined;
    warn("kept-record", question, `"${old.id}" is in the dataset as "${excerpt(old.query)}", which was kept`);
    return old;
  }

  function add(question: Question, key: string): Placement {
    const isFree = question.id !== undefined && !usedIds.has(question.id);
    const id = isFree ? (question.id as string) : `i-${key}`;
    if (question.id !== undefined && !isFree) {
      warn("id-taken", question, `the dataset has another question as "${excerpt(question.id)}", so this one is ${id}`);
    }
    usedIds.add(id);
    ids[key] = id;
    return { question, record: toRecord(question, id), change: "added" };
  }

  function place(question: Question): Placement {
    // A file with ids may ask the same twice.
    const text = fold(question.query);
    const repeat = repeats.add(text);
    const key = toImportKey(repeat === 0 ? text : `${text}\n${repeat}`);
    const known = ids[key];
    const old =
      known === undefined
        ? (byId.get(`i-${key}`) ?? ownByText.get(text)?.[repeat] ?? findReworded(question))
        : byId.get(known);
    if (!old) return known === undefined ? add(question, key) : { question, change: "kept" };
    if (fold(old.query) === text) ids[key] = old.id;

    const fresh = toRecord(question, old.id);
    if (isUnlabelled(fresh)) return { question, record: old, change: "kept" };
    if (isUnlabelled(old)) {
      const { expected_notes, relevance, answerable } = fresh;
      const record = { ...old, expected_notes, relevance, answerable, unlabelled: undefined, given_answers: undefined };
      return { question, record, change: "labelled" };
    }
    if (!old.reviewed && !hasSameAnswer(old, fresh)) {
      warn("kept-record", question, `"${old.id}" has another answer in the dataset, which was kept`);
    }
    return { question, record: old, change: "kept" };
  }

  return { placements: questions.map(place), ids, problems };
}

function hasSameAnswer(a: QueryRecord, b: QueryRecord): boolean {
  const answerOf = ({ expected_notes, relevance }: QueryRecord): string =>
    JSON.stringify(expected_notes.toSorted().map((note) => [note, relevance?.[note] ?? 1]));
  return answerOf(a) === answerOf(b);
}
