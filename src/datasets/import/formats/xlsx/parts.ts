// A workbook is a zip archive of XML parts. The reader gives only their cells' values, so the rest is looked up here.
import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { GigamindError } from "../../../../io/errors.ts";
import { formatMegabytes } from "../../../../io/limits.ts";
import { formatCount } from "../../../../text/counts.ts";
import { MAX_CELLS, MAX_UNPACKED_BYTES, type Source } from "../../table.ts";

/** The address of a row or a cell that isn't empty. */
const ADDRESS = /<(?:\w+:)?(?:c|row)\s[^<>]*?\br\s*=\s*["']([A-Z]*)(\d+)["'][^<>]*(?<!\/)>/g;

export interface Sheet {
  xml: string;
  /** What it refers to by an id, such as a link's address. */
  targets: ReadonlyMap<string, string>;
}

/**
 * Each part's text, by its name. The reader unpacks everything at once, and fills each sheet up to its farthest cell, so a
 * small file could take all memory. This comes first, with a library that stops where a part is larger than it claims to be.
 */
export async function readParts({ file, bytes }: Source): Promise<Map<string, string>> {
  const archive = await (await import("yauzl")).fromBufferPromise(bytes);
  const parts = new Map<string, string>();
  let [size, cells] = [0, 0];
  for await (const entry of archive.eachEntry()) {
    size += entry.uncompressedSize;
    if (size > MAX_UNPACKED_BYTES) {
      throw new GigamindError(
        `${file} unpacks to more than the limit of ${formatMegabytes(MAX_UNPACKED_BYTES)}. Save the sheet with the questions as CSV.`,
      );
    }
    const part = (await buffer(await archive.openReadStreamPromise(entry))).toString();
    cells += countCells(part);
    if (cells > MAX_CELLS) {
      throw new GigamindError(
        `${file} spans more than the limit of ${formatCount(MAX_CELLS)} cells.\nDelete what stands far below or beside the table, or save its sheet as CSV.`,
      );
    }
    parts.set(entry.fileName, part);
  }
  return parts;
}

/** The sheets in the order of their tabs, which need not be that of their parts' names. */
export function listSheets(parts: ReadonlyMap<string, string>): Sheet[] {
  const sheetNames = targetsOf("xl/workbook.xml", parts);
  return tagsNamed("sheet", parts.get("xl/workbook.xml") ?? "").map((tag) => {
    const name = posix.resolve("/xl", sheetNames.get(attributeOf(tag, "id")) ?? "").slice(1);
    return { xml: parts.get(name) ?? "", targets: targetsOf(name, parts) };
  });
}

function targetsOf(name: string, parts: ReadonlyMap<string, string>): Map<string, string> {
  const relations = parts.get(`${posix.dirname(name)}/_rels/${posix.basename(name)}.rels`) ?? "";
  return new Map(
    tagsNamed("Relationship", relations).map((tag) => [attributeOf(tag, "Id"), attributeOf(tag, "Target")]),
  );
}

/** The opening tags of that name, with any prefix. */
export function tagsNamed(name: string, xml: string): string[] {
  return xml.match(new RegExp(String.raw`<(?:\w+:)?${name}\s[^<]*`, "g")) ?? [];
}

export function attributeOf(tag: string, name: string): string {
  return new RegExp(String.raw`[\s:]${name}\s*=\s*(["'])(.*?)\1`).exec(tag)?.[2] ?? "";
}

/** `A` is 1, and `AA` is 27. */
export function columnNumber(letters: string): number {
  return [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
}

function countCells(sheet: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters = "", digits] of sheet.matchAll(ADDRESS)) {
    rows = Math.max(rows, Number(digits));
    columns = Math.max(columns, columnNumber(letters));
  }
  return rows * columns;
}
