// How a column says which answers are right: with numbers, with yes and no, or with ticks.
import { cleanText } from "./clean-text.ts";
import { toKey } from "./columns.ts";
import type { Row } from "./table.ts";

const YES = /^(?:yes|y|true|[✓✔✅☑]\ufe0f?)$/iu;
const NO = /^(?:no|n|false|[✗✘❌☐]\ufe0f?)$/iu;

export function readGrade(written: string): number | undefined {
  const grade = YES.test(written) ? 1 : NO.test(written) ? 0 : Number(written.normalize("NFKC"));
  return Number.isSafeInteger(grade) ? grade : undefined;
}

/** Under "Relevant" or "Clicked", people write yes or no, but also the notes themselves. */
export function isSureName(key: string): boolean {
  return !/(?:relevant|clicked)$/.test(key);
}

/** Whether a column whose name suggests grades has them in its cells too. */
export function holdsGrades(name: string, cells: readonly string[]): boolean {
  const key = toKey(name);
  if (isSureName(key) || holdsTicks(name, cells)) return true;
  // Any other number is the id of the note that was clicked.
  const isGrade = (written: string): boolean => {
    const grade = readGrade(written);
    return grade !== undefined && (grade <= 1 || !key.endsWith("clicked"));
  };
  return cells.filter(isGrade).length * 2 > cells.length;
}

/** Whether a column only marks the right answers, so that an empty cell says no. */
export function holdsTicks(name: string, cells: readonly string[]): boolean {
  const isAll = (test: (written: string) => boolean): boolean => cells.length > 0 && cells.every(test);
  // Beside a ✓, an x would say the opposite.
  if (isAll((cell) => /^x$/i.test(cell))) return true;
  // Under "Grade", an empty cell is the default.
  return !isSureName(toKey(name)) && isAll((cell) => readGrade(cell) === 1);
}

/** The cells of a column that aren't empty. */
export function filledCells(rows: readonly Row[], column: number): string[] {
  return rows.map(({ cells }) => cleanText(String(cells[column] ?? ""))).filter(Boolean);
}
