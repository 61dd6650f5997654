import { scoreSearch } from "gigamind-eval";
import { scratch } from "./scratch.ts";
import { datasetOf } from "./vaults.ts";

/** `notes` notes with `each` queries apiece. Query `3.1` is the second for note 3. */
export function groupedSet(notes, each, pathOf = (note) => `n${note}.md`) {
  const paths = Array.from({ length: notes }, (_, note) => pathOf(note));
  const records = paths.flatMap((path, note) =>
    Array.from({ length: each }, (_, n) => ({ id: `${note}.${n}`, query: `${note}.${n}`, expected_notes: [path] })),
  );
  return {
    notes: scratch(Object.fromEntries(paths.map((path) => [path, "Text.\n"]))),
    dataset: datasetOf(records),
    paths,
  };
}

/** Scores an engine that gives the right note, and nothing where `misses(note, n)` holds. */
export function scoreMissing({ paths, ...set }, misses = () => false, options = {}) {
  const system =
    () =>
    ({ query }) => {
      const [note, n] = query.split(".").map(Number);
      return misses(note, n) ? [] : [paths[note]];
    };
  return scoreSearch({ ...set, system, ...options });
}
