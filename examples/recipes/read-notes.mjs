import { readdirSync, readFileSync } from "node:fs";
import { basename, join, sep } from "node:path";

const NOTE_EXTENSION = /\.(?:md|markdown|mdx)$/i;

/**
 * The Markdown files of a folder, as documents for a search server.
 * @param {string} folder
 * @returns {{id: number, path: string, title: string, text: string}[]}
 */
export function readNotes(folder) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => NOTE_EXTENSION.test(path) && !/(?:^|\/)(?:\.|node_modules\/)/.test(path))
    .sort()
    .map((path, id) => ({
      id,
      path,
      title: basename(path).replace(NOTE_EXTENSION, ""),
      text: readFileSync(join(folder, path), "utf8"),
    }));
}
