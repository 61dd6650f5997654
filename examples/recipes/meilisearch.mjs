// node examples/recipes/meilisearch.mjs FOLDER INDEX_ADDRESS
// Puts a folder's notes into a new Meilisearch index, and waits until they can be searched. The key is MEILI_MASTER_KEY.
import { setTimeout as sleep } from "node:timers/promises";
import { readNotes } from "./read-notes.mjs";

const [folder = "", index = ""] = process.argv.slice(2);

/**
 * @param {string} method
 * @param {string | URL} address
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
async function send(method, address, body) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${process.env.MEILI_MASTER_KEY}` };
  const response = await fetch(address, { method, headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * Meilisearch makes every change in the background.
 * @param {{taskUid: number}} task
 * @returns {Promise<void>}
 */
async function finish({ taskUid }) {
  for (;;) {
    const { status, error } = await send("GET", new URL(`../tasks/${taskUid}`, index));
    if (status === "succeeded") return;
    if (status === "failed" || status === "canceled") throw new Error(error?.message ?? status);
    await sleep(100);
  }
}

const notes = readNotes(folder);
await finish(await send("POST", new URL("../indexes", index), { uid: index.split("/").at(-1), primaryKey: "id" }));
await finish(await send("PATCH", `${index}/settings`, { searchableAttributes: ["title", "text"] }));
await finish(await send("POST", `${index}/documents`, notes));
console.log(`Indexed ${notes.length} notes.`);
