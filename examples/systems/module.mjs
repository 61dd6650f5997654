// --system module:examples/systems/module.mjs
import { indexNotes } from "./word-count.mjs";

/** @type {import("gigamind-eval").SearchSystem} */
export default async ({ notes }) => {
  const search = indexNotes(notes);
  return ({ query, k }) => search(query, k);
};
