// --system module:examples/systems/without-faults.mjs
// A broken engine, to see the gate fail: the folder `faults` never comes back.
import { indexNotes } from "./word-count.mjs";

/** @type {import("gigamind-eval").SearchSystem} */
export default async ({ notes }) => {
  const search = indexNotes(notes);
  return ({ query, k }) => search(query, k).filter(({ note }) => !note.startsWith("faults/"));
};
