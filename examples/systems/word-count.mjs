// A tiny search engine that the other examples serve: it ranks notes by how many of the query's words they hold.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * @param {string} text
 * @returns {Set<string>}
 */
function wordsOf(text) {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
}

/**
 * @param {string} folder
 * @returns {(query: string, k: number) => {note: string, score: number}[]}
 */
export function indexNotes(folder) {
  const notes = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.(?:md|markdown|mdx)$/i.test(path))
    .sort()
    .map((path) => ({ path, name: wordsOf(path), body: wordsOf(readFileSync(join(folder, path), "utf8")) }));

  return (query, k) => {
    const words = [...wordsOf(query)];
    return notes
      .map(({ path, name, body }) => ({
        note: path,
        score: words.reduce((sum, word) => sum + (name.has(word) ? 3 : 0) + (body.has(word) ? 1 : 0), 0),
      }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, k);
  };
}
