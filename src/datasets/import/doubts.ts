// What only the whole file shows: answers that fit a note, and yet are likely to be wrong.
import type { Corpus } from "../../corpus/corpus.ts";
import { groupBy, lazy, only } from "../../io/collections.ts";
import type { Problem } from "../../io/warnings.ts";
import { excerpt, fold } from "../../text/fold.ts";
import type { Answer } from "./answers.ts";
import { toKey } from "./columns.ts";
import { filledCells, readGrade } from "./grades.ts";
import type { Columns, Question, Reading } from "./questions.ts";
import type { Row } from "./table.ts";

/** Captures the host and the path. */
const WEB_ADDRESS = /^https?:\/\/(?:www\.)?([^/?#]+)([^?#]*)/i;
const MAY_GRADE = /^(?:is)?(?:relevant|correct|helpful)$|^(?:click(?:count)?|score|rating|label|judge?ment)$/;

/**
 * A URL may have any prefix, so the front page fits every site's address, and every dead `…/index.html`. It counts only
 * where another of the file's answers lies below it.
 */
export function doubtFrontPages(questions: readonly Question[], corpus: Corpus): Question[] {
  const frontPage = corpus.identify("/");
  const isFrontPage = (answer: Answer): boolean => isFrontPageUrl(answer, frontPage);
  const folders = lazy(() => {
    const others = questions
      .flatMap(({ answers }) => answers)
      .filter((answer) => isFoundUrl(answer) && !isFrontPage(answer));
    return new Set([...new Set(others.map(addressOf))].flatMap(foldersOf));
  });
  const isDoubtful = (answer: Answer): boolean =>
    isFrontPage(answer) && !folders().has(addressOf(answer).replace(/\/(?:(?:index|readme)(?:\.\w+)?\/?)?$/, ""));
  return questions.map((question) => ({
    ...question,
    answers: question.answers.map((answer) =>
      isDoubtful(answer) ? { ...answer, fits: [], near: answer.fits } : answer,
    ),
  }));
}

export function isFrontPageUrl(answer: Answer, frontPage: string | undefined): boolean {
  return isFoundUrl(answer) && only(answer.fits) === frontPage;
}

export function findDoubts(questions: readonly Question[]): Problem[] {
  return [...findOtherSites(questions), ...findRepeats(questions), ...findContradictions(questions)];
}

/** A column that was passed over may say that some answers are wrong. Only the user knows whether it does. */
export function findUnreadGrades(rows: readonly Row[], columns: Columns, { header }: Reading): Problem[] {
  if (columns.grade.length > 0) return [];
  const used = Object.values(columns).flat();
  const answered = rows.filter(({ cells }) => columns.answer.some((column) => String(cells[column] ?? "").trim()));
  return header.names.flatMap((name, column) => {
    if (used.includes(column) || !MAY_GRADE.test(toKey(name))) return [];
    const isDoubtful = (written: string): boolean => toKey(name).endsWith("relevant") || readGrade(written) === 0;
    const row = answered.find((given) => filledCells([given], column).some(isDoubtful));
    if (!row) return [];
    const message = `row ${row.number}: "${name}" is "${excerpt(String(row.cells[column]), 40)}", but that column was passed over, and every answer taken as right. If it grades them, start anew with --grade-column "${name}" and --force`;
    return { code: "unread-grades", message };
  });
}

/** A site may have moved, so these keep their labels. */
function findOtherSites(questions: readonly Question[]): Problem[] {
  const hosts = questions.flatMap(({ row, answers }) =>
    answers.filter(isFoundUrl).map((answer) => ({ row, host: addressOf(answer).split("/")[0] as string })),
  );
  const [main, ...others] = [...groupBy(hosts, ({ host }) => host)].sort(([, a], [, b]) => b.length - a.length);
  return others.map(([host, [first]]) => ({
    code: "other-site",
    message: `row ${first?.row}: answers at ${excerpt(host)} were taken for your notes, as those at ${excerpt(main?.[0] ?? "")} were. If it is another site, take them out`,
  }));
}

function findRepeats(questions: readonly Question[]): Problem[] {
  const answerOf = ({ answers }: Question): string => JSON.stringify(answers.flatMap(({ fits }) => fits).sort());
  return [...groupBy(questions, ({ query }) => fold(query)).values()].flatMap(([first, ...later]) => {
    const other = later.find((question) => answerOf(question) !== answerOf(first as Question));
    if (!other) return [];
    const message = `row ${other.row}: row ${first?.row} asks the same under another id, with another answer. If the ids only number the rows, start anew with --no-id-column and --force`;
    return { code: "shared-query", message };
  });
}

function findContradictions(questions: readonly Question[]): Problem[] {
  return questions.flatMap(({ row, isUnanswerable, answers }) => {
    const named = isUnanswerable && answers.find(({ fits, grade }) => fits.length > 0 && grade > 0);
    if (!named) return [];
    const message = `row ${row}: it is marked as not answerable, but has the answer "${excerpt(named.written)}", which was taken`;
    return { code: "has-answer", message };
  });
}

function isFoundUrl({ written, fits }: Answer): boolean {
  return fits.length === 1 && WEB_ADDRESS.test(written);
}

/** As in `example.org/docs/kiln`. */
function addressOf({ written }: Answer): string {
  return fold(WEB_ADDRESS.exec(written)?.slice(1).join("") ?? "");
}

function foldersOf(address: string): string[] {
  return Array.from(address.matchAll(/\//g), ({ index }) => address.slice(0, index));
}
