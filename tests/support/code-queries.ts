import { join } from "node:path";
import { generateCodeQueries } from "gigamind-eval";
import { readRecords } from "./cli.ts";
import { scratch } from "./scratch.ts";

/** Makes code queries from `files` (relative path → text or bytes). */
export async function codeQueriesOf(files, options = {}) {
  const [source, out] = [scratch(files), scratch()];
  const [copy, dataset] = [join(out, "copy"), join(out, "queries.jsonl")];
  const summary = await generateCodeQueries({ source, outSource: copy, out: dataset, ...options });
  const records = readRecords(dataset);
  return { source, copy, dataset, summary, records, queries: records.map(({ query }) => query) };
}
