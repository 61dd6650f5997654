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
export function holdsGrades(name: string, cells: readonly string[]): boolean {
  const grades = cells.flatMap((written) => readGrade(written) ?? []);
  // Any other number is the id of the note that was clicked.
  const fitting = isClicked(name) ? grades.filter((grade) => grade <= 1) : grades;
  return isGradeName(name) || holdsTicks(name, cells) || fitting.length * 2 > cells.length;
}

/** Whether a column only marks the right answers, so that an empty cell says no. In any other, it says the default. */
export function holdsTicks(name: string, cells: readonly string[]): boolean {
  if (isGradeName(name) || cells.length === 0) return false;
  // Beside a ✓, an x would say the opposite.
  if (cells.every((cell) => /^x$/i.test(cell))) return true;
  return /(?:relevant|clicked)$/.test(toKey(name)) && cells.every((cell) => readGrade(cell) === 1);
}

export function isGradeName(name: string): boolean {
  return /^(?:grade|relevance)$/.test(toKey(name));
}

export function isClicked(name: string): boolean {
  return toKey(name).endsWith("clicked");
}

/** The cells of a column that aren't empty. */
export function filledCells(rows: readonly Row[], column: number): string[] {
  return rows.map(({ cells }) => cleanText(String(cells[column] ?? ""))).filter(Boolean);
}
