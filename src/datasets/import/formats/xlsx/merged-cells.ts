import type { Row } from "../../table.ts";
import { attributeOf, columnNumber, tagsNamed } from "./parts.ts";

const RANGE = /^([A-Z]+)(\d+):[A-Z]+(\d+)$/;

/**
 * A question that is merged over the rows of its answers is stored only in the first, and holds for them all. A cell that is
 * merged sideways is a title or just a wide cell, so only its first column is filled.
 */
export function repeatMergedCells(rows: readonly Row[], sheetPart: string): void {
  for (const tag of tagsNamed("mergeCell", sheetPart)) {
    const [, letters = "", first, last] = RANGE.exec(attributeOf(tag, "ref")) ?? [];
    const column = columnNumber(letters) - 1;
    const top = rows[Number(first) - 1];
    const [value, link] = [top?.cells[column], top?.links?.get(column)];
    for (let index = Number(first); value && index < Number(last); index++) {
      const row = rows[index];
      if (row?.cells[column] !== "") break;
      row.cells[column] = value;
      if (link !== undefined) row.links = new Map(row.links).set(column, link);
    }
  }
}
