// Where names leave it open which column has a role, the cells decide.
import { type ColumnOptions, namedBy, type Role, toKey } from "./columns.ts";
import { filledCells, holdsGrades, isClicked, isGradeName } from "./grades.ts";
import type { Columns, Reading } from "./questions.ts";
import type { Row } from "./table.ts";

const ROWS_TO_WEIGH = 200;
/** In a search log, such a column may be where the search was typed. */
const PLACE_OF_SEARCH = /^(?:page|url|path)(?:path|name|title|url)?$/;
const GIVEN_ANSWER = /^(?:expected|relevant|correct|answer|target|gold)/;

export function chooseColumns(rows: readonly Row[], reading: Reading, options: ColumnOptions): Columns {
  const { header } = reading;
  const { gradeColumn } = options;
  const first = Object.entries(header.candidates).map(([role, [columns = []]]) => [role as Role, columns]);
  const graded = gradeColumn === undefined ? listGraded(rows, reading) : header.candidates.grade;
  const answer = chooseAnswers(rows.slice(0, ROWS_TO_WEIGH), graded.flat(), reading);
  // An answer that somebody gave is right, whether or not it was clicked.
  const isGiven =
    namedBy(options, "answer").length > 0 || (answer.length > 0 && GIVEN_ANSWER.test(keyOf(answer, header)));
  const ignoresClicks = isGiven && gradeColumn === undefined;
  const grade = graded.find((columns) => !(ignoresClicks && isClicked(keyOf(columns, header)))) ?? [];
  return { ...Object.fromEntries(first), answer, grade };
}

/** A support log may have a written "Answer" beside a "URL". The column that names the most notes holds the answers. */
function chooseAnswers(rows: readonly Row[], graded: readonly number[], { header, findAnswers }: Reading): number[] {
  const candidates = header.candidates.answer.filter(([column]) => !graded.includes(column as number));
  const weighed = candidates.map((columns) => {
    const found = rows.filter((row) => {
      const answers = columns.flatMap((column) => findAnswers(row, column));
      return answers.length > 0 && answers.every(({ fits }) => fits.length === 1);
    }).length;
    return { columns, found, key: keyOf(columns, header) };
  });
  const [clicked] = weighed.filter(({ key, found }) => key.startsWith("clicked") && found > 0);
  const others = weighed.filter(({ key }) => !key.startsWith("clicked")).sort((a, b) => b.found - a.found);
  // What somebody gave as the answer is better than a click.
  const given = others.find(({ key, found }) => found > 0 && !PLACE_OF_SEARCH.test(key));
  return ((clicked ? (given ?? clicked) : others[0]) ?? weighed[0])?.columns ?? [];
}

/** The sets of columns that hold grades, the surest first. What a person judged is surer than a click. */
function listGraded(rows: readonly Row[], { header }: Reading): number[][] {
  const doubtOf = (columns: number[]): number =>
    Number(!isGradeName(keyOf(columns, header))) + Number(isClicked(keyOf(columns, header)));
  return header.candidates.grade
    .filter((columns) =>
      columns.every((column) => holdsGrades(header.names[column] as string, filledCells(rows, column))),
    )
    .sort((a, b) => doubtOf(a) - doubtOf(b));
}

function keyOf([column]: number[], { names }: Reading["header"]): string {
  return toKey(names[column as number] as string);
}
