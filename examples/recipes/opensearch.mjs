// node examples/recipes/opensearch.mjs FOLDER INDEX_ADDRESS
// Puts a folder's notes into a new OpenSearch index, and waits until they can be searched.
import { readNotes } from "./read-notes.mjs";

const [folder = "", index = ""] = process.argv.slice(2);

/**
 * @param {string} method
 * @param {string} address
 * @param {unknown[]} lines
 * @returns {Promise<void>}
 */
async function send(method, address, lines) {
  const body = lines.map((line) => `${JSON.stringify(line)}\n`).join("");
  const response = await fetch(address, { method, headers: { "content-type": "application/json" }, body });
  const reply = await response.text();
  if (!response.ok || JSON.parse(reply).errors) throw new Error(reply);
}

const notes = readNotes(folder);
const english = { type: "text", analyzer: "english" };
await send("PUT", index, [{ mappings: { properties: { title: english, text: english } } }]);
await send(
  "POST",
  `${index}/_bulk?refresh=true`,
  notes.flatMap((note) => [{ index: {} }, note]),
);
console.log(`Indexed ${notes.length} notes.`);
