import { buffer } from "node:stream/consumers";
import { describeError, GigamindError } from "../../../io/errors.ts";
import { formatMegabytes } from "../../../io/limits.ts";
import { formatCount } from "../../../text/counts.ts";
import { MAX_CELLS, MAX_UNPACKED_BYTES, type QuestionFormat, type Source, type Table } from "../table.ts";

/** The address of a row or a cell that isn't empty. */
const ADDRESS = /<(?:\w+:)?(?:c|row)\s[^<>]*?\br\s*=\s*["']([A-Z]*)(\d+)["'][^<>]*(?<!\/)>/g;

export const xlsx = {
  name: "xlsx",
  extensions: [".xlsx", ".xlsm"],
  async read(source): Promise<Table[]> {
    try {
      await refuseHugeWorkbook(source);
      const { default: readWorkbook } = await import("read-excel-file/universal");
      const sheets = await readWorkbook(new Uint8Array(source.bytes).buffer);
      return sheets.map(({ sheet, data }) => ({
        sheet,
        rows: data.map((cells, index) => ({ number: index + 1, cells: cells.map(toText) })),
      }));
    } catch (error) {
      if (error instanceof GigamindError) throw error;
      throw new GigamindError(
        `Can't read ${source.file} as an xlsx workbook (${describeError(error).split(". ")[0]}).\nSave it again as xlsx or CSV, without a password.`,
      );
    }
  },
} as const satisfies QuestionFormat;

/**
 * The reader unpacks everything at once, and fills each sheet up to its farthest cell, so a small file could take all
 * memory. This looks first, with a library that stops where a part is larger than it claims to be.
 */
async function refuseHugeWorkbook({ file, bytes }: Source): Promise<void> {
  const archive = await (await import("yauzl")).fromBufferPromise(bytes);
  let [size, cells] = [0, 0];
  for await (const entry of archive.eachEntry()) {
    size += entry.uncompressedSize;
    if (size > MAX_UNPACKED_BYTES) {
      throw new GigamindError(
        `${file} unpacks to more than the limit of ${formatMegabytes(MAX_UNPACKED_BYTES)}. Save the sheet with the questions as CSV.`,
      );
    }
    cells += countCells((await buffer(await archive.openReadStreamPromise(entry))).toString("latin1"));
    if (cells > MAX_CELLS) {
      throw new GigamindError(
        `${file} spans more than the limit of ${formatCount(MAX_CELLS)} cells.\nDelete what stands far below or beside the table, or save its sheet as CSV.`,
      );
    }
  }
}

function countCells(sheet: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters = "", digits] of sheet.matchAll(ADDRESS)) {
    rows = Math.max(rows, Number(digits));
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows * columns;
}

/** A spreadsheet takes the name of a daily note, such as `2026-03-14`, for a date. */
function toText(value: unknown): string {
  return value instanceof Date ? value.toISOString().replace("T00:00:00.000Z", "") : String(value ?? "");
}
