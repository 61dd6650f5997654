// --system "command:node examples/systems/command.mjs {query} {notes}"
import { indexNotes } from "./word-count.mjs";

const [query = "", notes = "."] = process.argv.slice(2);
for (const { note } of indexNotes(notes)(query, 10)) console.log(note);
