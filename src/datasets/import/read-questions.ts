import { readFileSync, statSync } from "node:fs";
import iconv from "iconv-lite";
import type { Corpus } from "../../corpus/corpus.ts";
import { lazy } from "../../io/collections.ts";
import { decodeText, stripByteOrderMark } from "../../io/encoding.ts";
import { GigamindError } from "../../io/errors.ts";
import { noteInput } from "../../io/inputs.ts";
import { formatMegabytes } from "../../io/limits.ts";
import { cannotRead } from "../../io/read.ts";
import { type Warning, warningAbout } from "../../io/warnings.ts";
import { formatCount } from "../../text/counts.ts";
import { fold } from "../../text/fold.ts";
import { createAnswerFinder } from "./answers.ts";
import { chooseColumns } from "./choose-columns.ts";
import {
  type ColumnOptions,
  countRoles,
  explainNoHeader,
  findHeader,
  type Header,
  refuseMissingColumns,
  weighHeader,
} from "./columns.ts";
import { doubtFrontPages, findDoubts, findUnreadGrades } from "./doubts.ts";
import { chooseFormat, type QuestionFormatName } from "./formats/registry.ts";
import { type Question, type Reading, readQuestions } from "./questions.ts";
import { MAX_FILE_BYTES, MAX_ROWS, type Table } from "./table.ts";

const EXCEL_ENCODING = "windows-1252";

export interface QuestionFileOptions extends ColumnOptions {
  /** The file of questions, or the folder of a BEIR or MTEB collection. */
  file: string;
  /** Defaults to what the file's extension says. */
  format?: QuestionFormatName;
  /** Such as `shift_jis`. Defaults to Unicode, or else Windows-1252. */
  encoding?: string;
  /** Defaults to the workbook's sheet with the most of the wanted columns. */
  sheet?: string;
}

export interface QuestionFile {
  questions: Question[];
  /** The headers of the columns that were read, by what they hold. */
  columns: Record<string, string[]>;
  /** Absent for Unicode, which is certain. */
  encoding?: string;
}

export async function readQuestionFile(
  options: QuestionFileOptions,
  corpus: Corpus,
  warnings: Warning[],
): Promise<QuestionFile> {
  const { file } = options;
  const bytes = readBytes(file);
  const decoded = lazy(() => decode(bytes, options));
  let encoding: string | undefined;
  const text = (): string => {
    encoding = decoded().encoding;
    return decoded().text;
  };
  const weigh = (table: Table): number => weighHeader(findHeader(table, options));
  const tables = await chooseFormat(file, options.format).read({ file, bytes, text, weigh });
  const { table, header } = chooseTable(tables, options, warnings);
  if (table.rows.some(({ number }, index) => index >= MAX_ROWS && number > MAX_ROWS)) {
    throw new GigamindError(`${file} has more than the limit of ${formatCount(MAX_ROWS)} rows. Import it in parts.`);
  }
  refuseMissingColumns(file, header, options);

  const rows = table.rows.slice(header.index + 1);
  const findInCell = createAnswerFinder(corpus);
  const findAnswers: Reading["findAnswers"] = ({ cells, links }, column) =>
    findInCell(cells[column] ?? "", links?.get(column));
  const reading = { file, header, findAnswers, warnings };
  const columns = chooseColumns(rows, reading, options);
  const questions = doubtFrontPages(readQuestions(rows, columns, reading), corpus);
  for (const doubt of [...findUnreadGrades(rows, columns, reading), ...findDoubts(questions)])
    warnings.push(warningAbout(file, doubt));
  if (questions.length === 0) throw new GigamindError(`${file} holds no questions.`);
  const used = Object.entries(columns).filter(([, places]) => places.length > 0);
  const names = used.map(([role, places]) => [role, places.map((place) => header.names[place])]);
  return { questions, columns: Object.fromEntries(names), encoding };
}

/** A file that isn't Unicode is taken to be in Excel's encoding, unless another is named. */
function decode(bytes: Buffer, { file, encoding: named }: QuestionFileOptions): { text: string; encoding?: string } {
  const unicode = named === undefined ? decodeText(bytes) : undefined;
  if (unicode) return { text: stripByteOrderMark(unicode.text) };
  const encoding: string = named ?? EXCEL_ENCODING;
  if (!iconv.encodingExists(encoding)) {
    throw new GigamindError(`--encoding ${named} is not known. Expected a name such as windows-1251 or shift_jis.`);
  }
  const text = iconv.decode(bytes, encoding);
  if (!/[\0\ufffd]/.test(text)) return { text, encoding };
  throw cannotRead(
    "the questions",
    file,
    `it is not ${encoding} text. Save it as UTF-8, or pass its --encoding or --format`,
  );
}

function readBytes(file: string): Buffer {
  noteInput("the questions", file);
  try {
    const bytes = statSync(file).size > MAX_FILE_BYTES ? undefined : readFileSync(file);
    if (bytes && bytes.length <= MAX_FILE_BYTES) return bytes;
    throw new Error(`it is over the limit of ${formatMegabytes(MAX_FILE_BYTES)}. Import it in parts`);
  } catch (error) {
    throw cannotRead("the questions", file, error);
  }
}

function chooseTable(
  tables: readonly Table[],
  options: QuestionFileOptions,
  warnings: Warning[],
): { table: Table; header: Header } {
  const { file, sheet } = options;
  const wanted = tables.filter((table) => sheet === undefined || fold(table.sheet ?? "") === fold(sheet));
  if (wanted.length === 0) {
    const names = tables.flatMap((table) => (table.sheet === undefined ? [] : `"${table.sheet}"`));
    throw new GigamindError(`--sheet: ${file} has no sheet "${sheet}". It has ${names.join(", ") || "none"}.`);
  }
  const [best, ...others] = wanted
    .flatMap((table) => {
      const header = findHeader(table, options);
      return header ? [{ table, header }] : [];
    })
    .sort((a, b) => countRoles(b.header) - countRoles(a.header));
  if (!best) throw explainNoHeader(file, wanted, options);
  for (const { table } of others) {
    const message = `only the sheet "${best.table.sheet}" was read; import again with --sheet "${table.sheet}" to add that one`;
    warnings.push({ code: "other-sheet", file, message });
  }
  return best;
}
