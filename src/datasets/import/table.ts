// Every format is read into tables of text, so that finding columns and answers is written once.

const MEGABYTE = 1024 * 1024;

export const MAX_FILE_BYTES = 32 * MEGABYTE;
export const MAX_UNPACKED_BYTES = 64 * MEGABYTE;
export const MAX_ROWS = 100_000;
export const MAX_CELLS = 5_000_000;
export const MAX_QUESTION_LENGTH = 10_000;
/** The header is among the first so many rows. */
export const HEADER_ROWS = 50;

/** A list is for a format that has lists of its own, whose items need no splitting. */
export type Cell = string | string[];

export interface Row {
  /** As a spreadsheet counts rows, from 1. In a format without rows it is the line. */
  number: number;
  cells: Cell[];
  /** Where cells lead that are links, by their column. */
  links?: Map<number, string>;
}

export interface Table {
  /** The name of a workbook's sheet. */
  sheet?: string;
  rows: Row[];
}

/** The file that is imported. */
export interface Source {
  file: string;
  bytes: Buffer;
  text(): string;
  /** How well a table's header fits the wanted columns; 0 if not at all. A format with several readings takes the best. */
  weigh(table: Table): number;
}

export interface QuestionFormat {
  name: string;
  extensions: readonly string[];
  read(source: Source): Table[] | Promise<Table[]>;
}

/** Text that was copied from a chat or a README often comes with one. */
export function isCodeFence(line: string): boolean {
  return /^\s*```\w*\s*$/.test(line);
}
