// Turns a table's rows into questions. Rows that ask the same are one question with all their answers.
import { only } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import type { Warning } from "../../io/warnings.ts";
import { formatCount } from "../../text/counts.ts";
import { excerpt, fold } from "../../text/fold.ts";
import { type Answer, isPlaceholder } from "./answers.ts";
import { cleanText } from "./clean-text.ts";
import type { Header, Role } from "./columns.ts";
import { filledCells, holdsTicks, isClicked, readGrade } from "./grades.ts";
import { type Cell, MAX_QUESTION_LENGTH, type Row } from "./table.ts";

export interface Question {
  /** The first row that asks it. */
  row: number;
  id: string | undefined;
  query: string;
  answers: (Answer & { grade: number })[];
  tags: string[];
  isUnanswerable: boolean;
}

export type Columns = Record<Role, number[]>;

export interface Reading {
  file: string;
  header: Header;
  findAnswers(row: Row, column: number): Answer[];
  warnings: Warning[];
}

export function readQuestions(rows: readonly Row[], columns: Columns, reading: Reading): Question[] {
  const questions = new Map<string, Question>();
  const graded = only(columns.grade);
  const name = graded === undefined ? "" : (reading.header.names[graded] as string);
  const isEmptyNo = graded !== undefined && (isClicked(name) || holdsTicks(name, filledCells(rows, graded)));
  for (const row of rows) {
    const question = readRow(row, columns, isEmptyNo, reading);
    if (!question) continue;
    const key = question.id === undefined ? `query ${fold(question.query)}` : `id ${question.id}`;
    const earlier = questions.get(key);
    if (!earlier) questions.set(key, question);
    else if (fold(earlier.query) === fold(question.query)) {
      earlier.answers.push(...question.answers);
      earlier.tags = [...new Set([...earlier.tags, ...question.tags])];
    } else {
      throw new GigamindError(
        `${reading.file}, row ${row.number}: the id "${excerpt(question.id as string)}" has another question in row ${earlier.row}.\nGive each question its own id, or pass --no-id-column to have ids made.`,
      );
    }
  }
  return [...questions.values()];
}

function readRow(row: Row, columns: Columns, isEmptyNo: boolean, reading: Reading): Question | undefined {
  const { number, cells } = row;
  const { file, header, findAnswers, warnings } = reading;
  const fault = (message: string): GigamindError => new GigamindError(`${file}, row ${number}: ${message}`);
  const cellsOf = (role: Role): Cell[] => columns[role].map((column) => cells[column] ?? "");
  const textOf = (role: Role): string => cleanText([cellsOf(role)[0] ?? ""].flat().join(" "));
  const listOf = (role: Role): string[] =>
    cellsOf(role)
      .flatMap((cell) => (typeof cell === "string" ? cell.split(/[,;|\r\n]/) : cell))
      .map(cleanText)
      .filter(Boolean);
  const isFilled = (cell: Cell): boolean => String(cell).trim() !== "";

  const query = textOf("question");
  // Files that were joined repeat their header.
  if (
    !cells.some(isFilled) ||
    (header.index >= 0 && fold(query) === fold(header.names[columns.question[0] as number] as string))
  )
    return undefined;
  if (cells.slice(header.names.length).some(isFilled)) {
    throw fault(
      `it has more cells than the header's ${header.names.length}.\nPut quotes around a cell that holds the separator.`,
    );
  }
  if (query === "") {
    const hint = cellsOf("answer").some(isFilled) ? ". If it belongs to the row above, repeat the question" : "";
    warnings.push({ code: "no-question", file, message: `row ${number} has no question, and is left out${hint}` });
    return undefined;
  }
  if (query.length > MAX_QUESTION_LENGTH) {
    throw fault(
      `the question is over the limit of ${formatCount(MAX_QUESTION_LENGTH)} characters. Is a quote left open?`,
    );
  }

  const answers = columns.answer.flatMap((column) => findAnswers(row, column));
  const isTick = isEmptyNo && /^x?$/i.test(textOf("grade"));
  const writtenGrades = isTick ? [textOf("grade") === "" ? "no" : "yes"] : listOf("grade");
  const grades = writtenGrades.map((written) => {
    const grade = readGrade(written);
    if (grade !== undefined) return grade;
    throw fault(
      `the grade "${excerpt(written, 40)}" is no whole number. Use 0 or no for a wrong note, and 1 or more, or yes, for a right one.`,
    );
  });
  if (grades.length > 1 && grades.length !== answers.length && answers.every(({ fits }) => fits.length > 0)) {
    throw fault(`it has ${grades.length} grades for ${answers.length} answer(s). Give one for each, or one for all.`);
  }
  return {
    row: number,
    // A column of numbers with a gap in it comes out of pandas as 1.0, 2.0.
    id: textOf("id").replace(/^(\d+)\.0$/, "$1") || undefined,
    query,
    answers: answers
      .map((answer, index) => ({ ...answer, grade: grades[index] ?? grades[0] ?? 1 }))
      .filter((answer) => !isPlaceholder(answer)),
    tags: [...new Set(listOf("tags"))],
    isUnanswerable: textOf("answerable") !== "" && readGrade(textOf("answerable")) === 0,
  };
}
