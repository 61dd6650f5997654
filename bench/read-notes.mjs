// The baseline for the note generators: only reads, hashes and decodes every note.
import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";

/**
 * @param {string} folder
 * @returns {number} so that the work can't be optimized away
 */
function read(folder) {
  let length = 0;
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) length += read(path);
    else if (/\.(?:md|markdown|mdx)$/i.test(entry.name)) {
      const bytes = readFileSync(path);
      length += hash("sha256", bytes).length + bytes.toString().length;
    }
  }
  return length;
}

console.log(read(process.argv[2] ?? "."));
