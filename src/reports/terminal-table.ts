import widthOf from "string-width";
import { printable, type Table } from "./format.ts";

/** One long cell doesn't push its whole column out. */
const MAX_PADDED_WIDTH = 48;

/** Aligned columns; nothing for a table without rows. */
export function drawTable({ header, rows, figures, note }: Table): string[] {
  if (rows.length === 0) return [];
  const cells = [header, ...rows].map((row) => row.map(printable));
  const widths = header.map((_, column) =>
    Math.min(MAX_PADDED_WIDTH, Math.max(...cells.map((row) => widthOf(row[column] ?? "")))),
  );
  const pad = (cell: string, column: number): string => {
    const gap = " ".repeat(Math.max(0, (widths[column] as number) - widthOf(cell)));
    return figures.includes(column) ? gap + cell : cell + gap;
  };
  const lines = cells.map((row) => row.map(pad).join("  "));
  return [...lines, ...(note === undefined ? [] : [note])].map((line) => `  ${line}`.trimEnd());
}

/** Joins groups of lines with a blank line between those that aren't empty. */
export function paragraphs(...groups: string[][]): string[] {
  return groups.filter((lines) => lines.length > 0).flatMap((lines, index) => (index === 0 ? lines : ["", ...lines]));
}
