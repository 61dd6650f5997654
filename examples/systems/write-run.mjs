// node examples/systems/write-run.mjs eval/queries.jsonl examples/vault > run.jsonl, then --system run:run.jsonl
import { readFileSync } from "node:fs";
import { indexNotes } from "./word-count.mjs";

const [dataset = "", notes = "."] = process.argv.slice(2);
const search = indexNotes(notes);

for (const line of readFileSync(dataset, "utf8").trim().split("\n")) {
  const { id, query, ignore_notes = [] } = JSON.parse(line);
  console.log(JSON.stringify({ id, results: search(query, 10 + ignore_notes.length) }));
}
