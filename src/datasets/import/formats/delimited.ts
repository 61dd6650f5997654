import type { Options } from "csv-parse/sync";
import { GigamindError } from "../../../io/errors.ts";
import { formatCount } from "../../../text/counts.ts";
import {
  type Cell,
  HEADER_ROWS,
  isCodeFence,
  MAX_CELLS,
  MAX_ROWS,
  type QuestionFormat,
  type Row,
  type Source,
  type Table,
} from "../table.ts";

const NEVER_CLOSED = "a quote opens a cell and never closes it";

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
  let best = { separator: usual, weight: 0 };
  for (const separator of separators) {
    const sample = await parseRows(source.file, text, separator, HEADER_ROWS).catch(() => ({ rows: [] }));
    const weight = source.weigh(sample);
    if (weight > best.weight) best = { separator, weight };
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

/**
 * A log is often written without any quoting, and its quotes are then what people typed. That shows in a quote that
 * takes in the rows below, although those are all alike without it. With tabs nothing needs quotes, so that reading is safe.
 */
async function parseRows(file: string, text: string, delimiter: string, maxRows: number): Promise<Table> {
  const quoted = await splitRows(text, { delimiter, to: maxRows });
  const doubtful = findUnclosedQuote(quoted, text);
  if (!quoted.fault && !doubtful) return quoted;
  const plain = await splitRows(text, { delimiter, to: maxRows, quote: false });
  if (isEven(plain) && delimiter === "\t") return plain;
  if (!isEven(plain) && !quoted.fault) return quoted;
  const fault = quoted.fault ?? `row ${doubtful?.number}: ${NEVER_CLOSED}`;
  throw new GigamindError(`${file}, ${fault}.\nA quote within quotes is written "".`);
}

async function splitRows(text: string, options: Options): Promise<Table & { fault?: string }> {
  const { parse, CsvError } = await import("csv-parse/sync");
  try {
    const records = parse(text, {
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: options.delimiter !== "\t",
      ...options,
    });
    const rows = records.map((cells, index) => ({ number: index + 1, cells }));
    return { rows: rows.filter(({ cells }) => !isCodeFence(cells.join(""))) };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause = error.code === "CSV_QUOTE_NOT_CLOSED" ? NEVER_CLOSED : error.message;
    return { rows: [], fault: `row ${Number(error.records) + 1}: ${cause}` };
  }
}

/** A cell keeps its opening quote if the next one, lines later, is no closing one. */
function findUnclosedQuote({ rows }: Table, text: string): Row | undefined {
  const opensQuote = (cell: Cell): cell is string => /^"[^"]*[\r\n]/.test(cell as string);
  const row = rows.find(({ cells }) => cells.some(opensQuote));
  const cell = row?.cells.find(opensQuote);
  // It may also be a quotation in a file that is quoted as it should be.
  return cell === undefined || text.includes(`"${cell.replaceAll('"', '""')}"`) ? undefined : row;
}

/** Whether all rows below any title have the same number of cells. */
function isEven({ rows }: Table): boolean {
  const widths = rows.filter(({ cells }) => cells.length > 1 || cells[0] !== "").map(({ cells }) => cells.length);
  return new Set(widths.slice(widths.findIndex((width) => width > 1))).size === 1;
}
