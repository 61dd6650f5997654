import { GigamindError } from "../../../io/errors.ts";
import { formatCount } from "../../../text/counts.ts";
import {
  HEADER_ROWS,
  isCodeFence,
  MAX_CELLS,
  MAX_ROWS,
  type QuestionFormat,
  type Source,
  type Table,
} from "../table.ts";

export const csv = {
  name: "csv",
  extensions: [".csv"],
  // Where the header has one column they all fit, and commas in the questions are then no separators.
  read: async (source) => [await readDelimited(source, ["\t", ";", "|", ","], ",")],
} as const satisfies QuestionFormat;

export const tsv = {
  name: "tsv",
  extensions: [".tsv", ".tab"],
  read: async (source) => [await readDelimited(source, ["\t", ";", ","], "\t")],
} as const satisfies QuestionFormat;

/** The separator is the one with which the header has the wanted columns, or `usual` if it has them with none. */
async function readDelimited(source: Source, separators: readonly string[], usual: string): Promise<Table> {
  const text = withoutEmptyEnd(source.text());
  if (countSeparators(text, separators) > MAX_CELLS) {
    throw new GigamindError(
      `${source.file} has more than the limit of ${formatCount(MAX_CELLS)} cells. Import it in parts.`,
    );
  }
  let best = { separator: usual, columns: 0 };
  for (const separator of separators) {
    const sample = await parseRows(source.file, text, separator, HEADER_ROWS).catch(() => ({ rows: [] }));
    const columns = source.countColumns(sample);
    if (columns > best.columns) best = { separator, columns };
  }
  return parseRows(source.file, text, best.separator, MAX_ROWS + 1);
}

/** A spreadsheet saves every row that was ever formatted, which may be a million empty ones. */
function withoutEmptyEnd(text: string): string {
  let end = text.length;
  while (end > 0 && " \t\r\n,;".includes(text.charAt(end - 1))) end--;
  const lastRowRest = text.slice(end).search(/[\r\n]/);
  return lastRowRest < 0 ? text : text.slice(0, end + lastRowRest);
}

function countSeparators(text: string, separators: readonly string[]): number {
  let count = 0;
  for (const separator of separators) {
    for (let at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, at + 1)) count++;
  }
  return count;
}

async function parseRows(file: string, text: string, delimiter: string, maxRows: number): Promise<Table> {
  const { parse, CsvError } = await import("csv-parse/sync");
  try {
    const records = parse(text, {
      delimiter,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: delimiter !== "\t",
      to: maxRows,
    });
    const rows = records.map((cells, index) => ({ number: index + 1, cells }));
    return { rows: rows.filter(({ cells }) => !isCodeFence(cells.join(""))) };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause = error.code === "CSV_QUOTE_NOT_CLOSED" ? "a quote opens a cell and never closes it" : error.message;
    throw new GigamindError(
      `${file}, row ${Number(error.records) + 1}: ${cause}.\nA quote within quotes is written "".`,
    );
  }
}
