// Where names leave it open which column has a role, the cells decide.
import { type Role, toKey } from "./columns.ts";
import { type Columns, cleanText, type Reading, readGrade } from "./questions.ts";
import type { Row } from "./table.ts";

const ROWS_TO_WEIGH = 200;
/** In a search log, such a column may be where the search was typed. */
const PLACE_OF_SEARCH = /^(?:page|url|path)(?:path|name|title|url)?$/;

export function chooseColumns(rows: readonly Row[], reading: Reading): Columns {
  const first = Object.entries(reading.header.candidates).map(([role, [columns = []]]) => [role as Role, columns]);
  const answer = chooseAnswers(rows.slice(0, ROWS_TO_WEIGH), reading);
  return { ...Object.fromEntries(first), answer, grade: chooseGrades(rows, reading) };
}

/** A support log may have a written "Answer" beside a "URL". The column that names the most notes holds the answers. */
function chooseAnswers(rows: readonly Row[], { header, findAnswers }: Reading): number[] {
  const weighed = header.candidates.answer.map((columns) => {
    const found = rows.filter(({ cells }) => {
      const answers = columns.flatMap((column) => findAnswers(cells[column] ?? ""));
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

/** Under "Relevant", people write yes or no, but also the relevant notes. */
function chooseGrades(rows: readonly Row[], { header }: Reading): number[] {
  function holdsGrades(column: number): boolean {
    const filled = rows.map(({ cells }) => cleanText(String(cells[column] ?? ""))).filter(Boolean);
    return filled.filter((written) => readGrade(written) !== undefined).length * 2 > filled.length;
  }
  const isSure = (columns: number[]): boolean => !keyOf(columns, header).endsWith("relevant");
  const { grade } = header.candidates;
  return grade.find(isSure) ?? grade.find((columns) => columns.every(holdsGrades)) ?? [];
}

function keyOf([column]: number[], { names }: Reading["header"]): string {
  return toKey(names[column as number] as string);
}
