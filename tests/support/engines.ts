import { rankSystems, scoreSearch } from "gigamind-eval";
import { scratch } from "./scratch.ts";
import { datasetOf } from "./vaults.ts";

/** `notes` notes with `each` queries apiece. Query `3.1` is the second for note 3, and of the second of `kinds`. */
export function groupedSet(notes, each, pathOf = (note) => `n${note}.md`, kinds = []) {
  const paths = Array.from({ length: notes }, (_, note) => pathOf(note));
  const records = paths.flatMap((path, note) =>
    Array.from({ length: each }, (_, n) => ({
      id: `${note}.${n}`,
      query: `${note}.${n}`,
      expected_notes: [path],
      kind: kinds[n],
    })),
  );
  return {
    notes: scratch(Object.fromEntries(paths.map((path) => [path, "Text.\n"]))),
    dataset: datasetOf(records),
    paths,
  };
}

/** An engine that gives the right note, and nothing where `misses(note, n)` holds. */
function engineMissing({ paths }, misses = () => false) {
  return () =>
    ({ query }) => {
      const [note, n] = query.split(".").map(Number);
      return misses(note, n) ? [] : [paths[note]];
    };
}

export function scoreMissing({ paths, ...set }, misses = () => false, options = {}) {
  return scoreSearch({ ...set, system: engineMissing({ paths }, misses), ...options });
}

/** Ranks such engines, given as each one's `misses` by its name. */
export function rankMissing({ paths, ...set }, missesByName, options = {}) {
  const engines = Object.entries(missesByName).map(([name, misses]) => [name, engineMissing({ paths }, misses)]);
  return rankSystems({ ...set, systems: Object.fromEntries(engines), ...options });
}
