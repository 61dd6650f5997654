import { printable, type Table } from "./format.ts";

const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]/g;
/** One long cell doesn't push its whole column out. */
const MAX_PADDED_WIDTH = 48;

function widthOf(text: string): number {
  return text.length + (text.match(WIDE)?.length ?? 0);
}

/** Aligned columns; nothing for a table without rows. */
export function drawTable({ header, rows, figures }: Table): string[] {
  if (rows.length === 0) return [];
  const cells = [header, ...rows].map((row) => row.map(printable));
  const widths = header.map((_, column) =>
    Math.min(MAX_PADDED_WIDTH, Math.max(...cells.map((row) => widthOf(row[column] ?? "")))),
  );
  const pad = (cell: string, column: number): string => {
    const gap = " ".repeat(Math.max(0, (widths[column] as number) - widthOf(cell)));
    return figures.includes(column) ? gap + cell : cell + gap;
  };
  return cells.map((row) => `  ${row.map(pad).join("  ")}`.trimEnd());
}

/** Joins groups of lines with a blank line between those that aren't empty. */
export function paragraphs(...groups: string[][]): string[] {
  return groups.filter((lines) => lines.length > 0).flatMap((lines, index) => (index === 0 ? lines : ["", ...lines]));
}
