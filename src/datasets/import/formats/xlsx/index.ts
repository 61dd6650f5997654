import { describeError, GigamindError } from "../../../../io/errors.ts";
import type { QuestionFormat, Table } from "../../table.ts";
import { addLinks } from "./links.ts";
import { repeatMergedCells } from "./merged-cells.ts";
import { listSheets, readParts, type Sheet } from "./parts.ts";

export const xlsx = {
  name: "xlsx",
  extensions: [".xlsx", ".xlsm"],
  async read(source): Promise<Table[]> {
    try {
      const sheetParts = listSheets(await readParts(source));
      const { default: readWorkbook } = await import("read-excel-file/universal");
      const sheets = await readWorkbook(new Uint8Array(source.bytes).buffer);
      return sheets.map(({ sheet, data }, place) => {
        const rows = data.map((cells, index) => ({ number: index + 1, cells: cells.map(toText) }));
        const part: Sheet = sheetParts[place] ?? { xml: "", targets: new Map() };
        addLinks(rows, part);
        repeatMergedCells(rows, part.xml);
        return { sheet, rows };
      });
    } catch (error) {
      if (error instanceof GigamindError) throw error;
      throw new GigamindError(
        `Can't read ${source.file} as an xlsx workbook (${describeError(error).split(". ")[0]}).\nSave it again as xlsx or CSV, without a password.`,
      );
    }
  },
} as const satisfies QuestionFormat;

/** A spreadsheet takes the name of a daily note, such as `2026-03-14`, for a date. */
function toText(value: unknown): string {
  return value instanceof Date ? value.toISOString().replace("T00:00:00.000Z", "") : String(value ?? "");
}
