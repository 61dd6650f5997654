// Reads pasted text: a question a line, and after a tab its answers, as cells are copied from a sheet.
import type { Corpus } from "../corpus/corpus.ts";
import { createAnswerFinder } from "../datasets/import/answers.ts";
import { cleanText } from "../datasets/import/clean-text.ts";
import { doubtFrontPages } from "../datasets/import/doubts.ts";
import { mergeQuestions } from "../datasets/import/merge.ts";
import type { Question } from "../datasets/import/questions.ts";
import { GigamindError } from "../io/errors.ts";
import type { QueryRecord } from "../tasks/search/records.ts";
import { excerpt, fold } from "../text/fold.ts";
import { readQuestion } from "./edits.ts";

const QUOTED_CELL = /(?<=^|[\t\n])"([^"\t]*(?:""[^"\t]*)*)"(?=[\t\n]|$)/g;

/** The records that are new, and those that get their first answer. */
export function readPasted(text: string, records: readonly QueryRecord[], corpus: Corpus): QueryRecord[] {
  const findAnswers = createAnswerFinder(corpus);
  const questions = new Map<string, Question>();
  for (const [index, [asked = "", ...cells]] of splitCells(text).entries()) {
    if (cleanText([asked, ...cells].join("")) === "") continue;
    if (cleanText(asked) === "") throw new GigamindError(`Line ${index + 1} has no question before its first tab.`);
    const query = readQuestion(asked);
    const question = questions.get(fold(query)) ?? {
      row: index + 1,
      id: undefined,
      query,
      answers: [],
      tags: [],
      isUnanswerable: false,
    };
    question.answers.push(...cells.flatMap((cell) => findAnswers(cell)).map((answer) => ({ ...answer, grade: 1 })));
    questions.set(fold(query), question);
  }
  const { placements } = mergeQuestions(doubtFrontPages([...questions.values()], corpus), records);
  for (const { question, record, change } of placements) {
    const lost = change === "kept" ? findNewAnswer(question, record) : undefined;
    if (lost === undefined) continue;
    throw new GigamindError(
      `Line ${question.row}: "${excerpt(question.query)}" is in the dataset, and can't take the answer "${excerpt(lost)}". Mend the line, or change the question there.`,
    );
  }
  return placements.flatMap(({ change, record }) => (change !== "kept" && record ? [record] : []));
}

/** A sheet quotes a cell that has line breaks. Any other quotes are the question's own. */
function splitCells(text: string): string[][] {
  const unquoted = text
    .replace(/\r\n?/g, "\n")
    .replace(QUOTED_CELL, (cell, inside: string) =>
      inside.includes("\n") ? inside.replaceAll('""', '"').replaceAll("\n", "\r") : cell,
    );
  const lines = unquoted.split("\n");
  // A sheet's table may start in any column.
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/[^\t]/)) : least), Infinity);
  return lines.map((line) => line.split("\t").slice(margin));
}

function findNewAnswer({ answers }: Question, record: QueryRecord | undefined): string | undefined {
  const known = [...(record?.expected_notes ?? []), ...(record?.given_answers ?? [])];
  return answers.find(({ written, fits }) => ![written, ...fits].some((name) => known.includes(name)))?.written;
}
