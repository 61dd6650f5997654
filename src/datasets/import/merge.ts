// Adds imported questions to a dataset's records. What is there stays, unless it still waits for a label.
import { groupBy, Tally } from "../../io/collections.ts";
import { sha1 } from "../../io/hash.ts";
import type { Problem } from "../../io/warnings.ts";
import { kindNamed } from "../../kinds/registry.ts";
import { isUnlabelled, markLabelled, type QueryRecord } from "../../tasks/search/records.ts";
import { excerpt, fold } from "../../text/fold.ts";
import type { Manifest } from "../manifest.ts";
import type { Question } from "./questions.ts";
import { IMPORTED_KIND, toRecord } from "./records.ts";

const KEY_LENGTH = 16;
/** In place of the hash of answers that gave no label. */
const NO_ANSWERS = "";

/** The id that each question was given, by a hash of its text. It knows a question after its record is reworded or deleted. */
export type ImportedIds = Record<string, string>;

/** What a manifest remembers of imports. */
export type ImportHistory = Pick<Manifest, "imported" | "imported_answers">;

/** What became of one question. `record` is absent if a person has deleted it since an earlier import. */
export interface Placement {
  question: Question;
  record?: QueryRecord;
  change: "added" | "labelled" | "kept";
}

export interface Merge {
  placements: Placement[];
  history: Required<ImportHistory>;
  problems: Problem[];
}

export function toImportKey(identity: string): string {
  return sha1(identity).slice(0, KEY_LENGTH);
}

export function mergeQuestions(
  questions: readonly Question[],
  records: readonly QueryRecord[],
  earlier: ImportHistory = {},
): Merge {
  const byId = new Map(records.map((record) => [record.id, record]));
  const byText = groupBy(records, ({ query }) => fold(query));
  const [ids, answers] = [{ ...earlier.imported }, { ...earlier.imported_answers }];
  const usedIds = new Set([...byId.keys(), ...Object.values(ids)]);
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
    const record = toRecord(question, id);
    const contradicts = (other: QueryRecord): boolean =>
      kindNamed(other.kind) !== undefined && other.expected_notes.some((note) => !record.expected_notes.includes(note));
    const rival = byText.get(fold(question.query))?.find(contradicts);
    if (rival && !isUnlabelled(record))
      warn(
        "shared-query",
        question,
        `the generated query "${rival.id}" asks the same, with another answer. Delete one`,
      );
    ids[key] = id;
    answers[key] = isUnlabelled(record) ? NO_ANSWERS : hashAnswers(question);
    return { question, record, change: "added" };
  }

  function place(question: Question): Placement {
    // A file with ids may ask the same twice.
    const text = fold(question.query);
    const repeat = repeats.add(text);
    const key = toImportKey(repeat === 0 ? text : `${text}\n${repeat}`);
    const known = ids[key];
    const old =
      known === undefined
        ? (byId.get(`i-${key}`) ?? byText.get(text)?.filter(isOwn)[repeat] ?? findReworded(question))
        : byId.get(known);
    if (!old && known === undefined) return add(question, key);
    if (old && fold(old.query) === text) ids[key] = old.id;
    return revisit(question, key, old);
  }

  /** Where file and dataset differ, the last import shows which of them a person has changed since. */
  function revisit(question: Question, key: string, old: QueryRecord | undefined): Placement {
    const fresh = toRecord(question, "");
    const keep = (because?: string): Placement => {
      if (because) warn("kept-record", question, because);
      return { question, record: old, change: "kept" };
    };
    if (isUnlabelled(fresh)) return keep();
    // Neither is known of a row that an older release imported.
    const [before, now] = [answers[key], hashAnswers(question)];
    const [isAsBefore, isMended] = [before === now, before !== undefined && before !== now];
    if (!old) return keep(isMended ? "it was deleted from the dataset, and stays out. `review` can add it" : undefined);
    if (!isUnlabelled(old) && !hasSameAnswer(old, fresh))
      return keep(
        isMended || !old.reviewed ? `"${old.id}" has another answer in the dataset, which was kept` : undefined,
      );
    // An update keeps the answers of a note that has gone, and a person who takes one away doesn't.
    if (isUnlabelled(old) && isAsBefore && !old.given_answers)
      return keep(`"${old.id}" has had this answer taken away in the dataset, and stays so`);

    answers[key] = now;
    if (!isUnlabelled(old)) return keep();
    const { expected_notes, relevance, answerable } = fresh;
    return { question, record: markLabelled({ ...old, expected_notes, relevance, answerable }), change: "labelled" };
  }

  return { placements: questions.map(place), history: { imported: ids, imported_answers: answers }, problems };
}

/** A generated query may read as a question does, but its label is not the person's. */
function isOwn({ kind = IMPORTED_KIND }: QueryRecord): boolean {
  return kind === IMPORTED_KIND;
}

/** As they are written, so that a note which has moved since changes nothing. */
function hashAnswers({ answers }: Question): string {
  return toImportKey(JSON.stringify(answers.map(({ written, grade }) => `${grade} ${fold(written)}`).sort()));
}

function hasSameAnswer(a: QueryRecord, b: QueryRecord): boolean {
  const answerOf = ({ expected_notes, relevance }: QueryRecord): string =>
    JSON.stringify(expected_notes.toSorted().map((note) => [note, relevance?.[note] ?? 1]));
  return answerOf(a) === answerOf(b);
}
