// Where names leave it open which column has a role, the first rows decide.
import { type Role, toKey } from "./columns.ts";
import { type Columns, cleanText, type Reading, readGrade } from "./questions.ts";
import type { Row } from "./table.ts";

const ROWS_TO_WEIGH = 200;

export function chooseColumns(all: readonly Row[], reading: Reading): Columns {
  const rows = all.slice(0, ROWS_TO_WEIGH);
  const first = Object.entries(reading.header.candidates).map(([role, [columns = []]]) => [role as Role, columns]);
  return { ...Object.fromEntries(first), answer: chooseAnswers(rows, reading), grade: chooseGrades(rows, reading) };
}

/** A support log may have a written "Answer" beside a "URL", and a search log the "Page" of the search beside the clicked one. */
function chooseAnswers(rows: readonly Row[], { header, findAnswers }: Reading): number[] {
  const weighed = header.candidates.answer.map((columns) => {
    const found = rows.filter(({ cells }) => {
      const answers = columns.flatMap((column) => findAnswers(cells[column] ?? ""));
      return answers.length > 0 && answers.every(({ fits }) => fits.length === 1);
    }).length;
    return { columns, found, isClicked: found > 0 && keyOf(columns, header).startsWith("clicked") };
  });
  return weighed.sort((a, b) => Number(b.isClicked) - Number(a.isClicked) || b.found - a.found)[0]?.columns ?? [];
}

/** Under "Relevant", people write yes or no, but also the relevant notes. */
function chooseGrades(rows: readonly Row[], { header }: Reading): number[] {
  const holdsGrades = (column: number): boolean =>
    rows.every(({ cells }) => {
      const written = cleanText(String(cells[column] ?? ""));
      return written === header.names[column] || readGrade(written) !== undefined;
    });
  const isSure = (columns: number[]): boolean => !keyOf(columns, header).endsWith("relevant");
  const { grade } = header.candidates;
  return grade.find(isSure) ?? grade.find((columns) => columns.every(holdsGrades)) ?? [];
}

function keyOf([column]: number[], { names }: Reading["header"]): string {
  return toKey(names[column as number] as string);
}
