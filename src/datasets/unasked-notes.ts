import type { Corpus } from "../corpus/corpus.ts";
import type { Finding } from "../io/findings.ts";
import { countOf } from "../text/counts.ts";
import { coversAllNotes } from "./manifest.ts";
import type { Dataset } from "./read-dataset.ts";

/**
 * Notices the notes that a generated dataset says nothing about, since a system could lose them unseen. `follow` gives
 * today's path for one of the dataset's. A note that the generator passed over, as with `--skip`, is left unsaid.
 */
export function findUnaskedNotes(dataset: Dataset, corpus: Corpus, follow = corpus.find): Finding[] {
  const { file, manifest, entries, task } = dataset;
  const rules = task.records.repair;
  if (!manifest || !coversAllNotes(manifest) || !rules) return [];
  const asked = new Set(entries.flatMap(({ record }) => rules.listMentions(record).map(({ path }) => follow(path))));
  const listed = new Map(Object.entries(manifest.files).map(([path, entry]) => [follow(path), entry]));
  const unasked = corpus.paths().filter((path) => !asked.has(path));

  const added = unasked.filter((path) => (listed.get(path)?.unasked ?? !listed.has(path)) && corpus.read(path).stamp);
  const messages = added.map((path) => `${path} has no query; ${task.generator} --update gives new notes theirs`);
  const emptied = unasked.filter((path) => listed.get(path)?.queries?.length);
  if (emptied.length > 0)
    messages.push(
      `${emptied[0]} has no query; it is the first of ${countOf(emptied.length, "note")} whose queries were deleted or given other answers`,
    );
  return messages.map((message) => ({ code: "no-query", file, message }));
}
