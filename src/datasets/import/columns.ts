// Finds a table's header, and what each column holds.
import { groupBy } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import { excerpt, fold } from "../../text/fold.ts";
import { HEADER_ROWS, type Row, type Table } from "./table.ts";

/** Each names a column by its header, or by its number from 1 in a table without a header. */
export interface ColumnOptions {
  questionColumn?: string;
  /** The answers of several columns all count. */
  answerColumn?: string | readonly string[];
  /** `false` passes over a column of ids, as when it only numbers the rows. */
  idColumn?: string | false;
  gradeColumn?: string;
  tagsColumn?: string;
}

/** What a column can hold, and its usual names as `toKey` gives them. */
const USUAL_NAMES = {
  question: /^(?:user|search|customer)?(?:question|query|querie|q)(?:text)?$|^search(?:term)?$/,
  answer:
    /^(?:expected|relevant|correct|answer|target|source|gold|clicked)?(?:answer|note|page|url|link|path|file|document|doc|article)(?:path|name|title|url)?$|^(?:expected|clicked(?:result)?)$/,
  id: /^(?:question|query|q)?id$/,
  grade: /^(?:grade|relevance|(?:is)?(?:relevant|clicked))$/,
  tags: /^(?:tag|category|categorie)$/,
  answerable: /^answerable$/,
};

export type Role = keyof typeof USUAL_NAMES;

const ROLES = Object.keys(USUAL_NAMES) as Role[];

export interface Header {
  /** Its place among the table's rows; -1 if there is no header. */
  index: number;
  names: string[];
  /** For each role, the sets of columns that may have it. "Answer 1" and "Answer 2" are one set. */
  candidates: Record<Role, number[][]>;
}

/** The row with the most wanted columns, the questions' among them. A title or remarks may stand above it. */
export function findHeader({ rows }: Table, options: ColumnOptions): Header | undefined {
  const top = rows.slice(0, HEADER_ROWS).map(namesIn);
  const headers = top.map((names, index) => readHeader(names, index, options, false)).filter(hasQuestions);
  const [first, second] = headers.sort((a, b) => countRoles(b) - countRoles(a));
  // A title such as "Search terms" reads like a header of one column.
  const best = first && second && !hasSeveral(first.names) && isTable(top.slice(second.index)) ? second : first;
  if (best || !/^\d+$/.test(options.questionColumn ?? "")) return best;
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  const numbers = Array.from({ length: width }, (_, column) => String(column + 1));
  return [readHeader(numbers, -1, options, true)].find(hasQuestions);
}

export function countRoles(header: Header): number {
  return ROLES.filter((role) => header.candidates[role].length).length;
}

/** Of two readings that find as many of the wanted columns, one that finds others beside them is the better. */
export function weighHeader(header: Header | undefined): number {
  return header && header.index >= 0 ? countRoles(header) + (hasSeveral(header.names) ? 0.5 : 0) : 0;
}

function hasSeveral(cells: readonly string[]): boolean {
  return cells.filter(Boolean).length > 1;
}

function isTable(rows: readonly string[][]): boolean {
  const filled = rows.filter((cells) => cells.some(Boolean));
  return filled.length > 1 && filled.every(hasSeveral);
}

export function explainNoHeader(file: string, [table]: readonly Table[], options: ColumnOptions): GigamindError {
  const rows = table?.rows.slice(0, HEADER_ROWS).map((row) => namesIn(row).filter(Boolean)) ?? [];
  const [widest = []] = rows.sort((a, b) => b.length - a.length);
  if (widest.length === 0) return new GigamindError(`${file} is empty.`);
  const wanted = options.questionColumn === undefined ? '"question" or "query"' : `"${options.questionColumn}"`;
  return new GigamindError(
    `${file} has no column ${wanted}. It has ${listNames(widest)}.\nName the column with --question-column, or give its number if there is no header.`,
  );
}

/** A column that a flag names has to be there. */
export function refuseMissingColumns(file: string, { names }: Header, options: ColumnOptions): void {
  for (const role of ROLES) {
    const missing = namedBy(options, role).find((name) => !names.some((other) => isSameName(other, name)));
    if (missing === undefined) continue;
    throw new GigamindError(`--${role}-column: ${file} has no column "${missing}". It has ${listNames(names)}.`);
  }
}

function readHeader(names: string[], index: number, options: ColumnOptions, isNumbered: boolean): Header {
  const columns = [...names.keys()];
  const isNamed = (column: number, role: Role): boolean =>
    namedBy(options, role).some((name) => isSameName(name, names[column] as string));
  const free = isNumbered ? [] : columns.filter((column) => !ROLES.some((role) => isNamed(column, role)));
  const keyAt = (column: number): string => toKey(names[column] as string);

  function candidatesFor(role: Role): number[][] {
    if (role === "id" && options.idColumn === false) return [];
    if (namedBy(options, role).length === 0) {
      return [
        ...groupBy(
          free.filter((column) => USUAL_NAMES[role].test(keyAt(column))),
          keyAt,
        ).values(),
      ];
    }
    const named = columns.filter((column) => isNamed(column, role));
    return named.length > 0 ? [named] : [];
  }
  const candidates = Object.fromEntries(ROLES.map((role) => [role, candidatesFor(role)]));
  return { index, names, candidates: candidates as Header["candidates"] };
}

export function namedBy(options: ColumnOptions, role: Role): string[] {
  return [options[`${role}Column` as keyof ColumnOptions] ?? []]
    .flat()
    .filter((name) => name !== false)
    .map(String);
}

function hasQuestions({ candidates }: Header): boolean {
  return candidates.question.length > 0;
}

function namesIn({ cells }: Row): string[] {
  return cells.map((cell) => excerpt(String(cell)));
}

function isSameName(a: string, b: string): boolean {
  return fold(excerpt(a)) === fold(excerpt(b));
}

/** "Expected notes", "expected_note" and "Expected note(s) 2" are all `expectednote`. */
export function toKey(name: string): string {
  return fold(name)
    .replace(/\(.*\)|[^\p{L}]/gu, "")
    .replace(/s$/, "");
}

function listNames(names: readonly string[]): string {
  return excerpt(
    names
      .filter(Boolean)
      .map((name) => `"${excerpt(name, 40)}"`)
      .join(", "),
    300,
  );
}
