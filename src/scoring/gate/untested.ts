// Notes that leave the dataset leave the gate. That is right if they were deleted, and hides a loss if they are only skipped.
import type { Item, Pair } from "../../tasks/results.ts";
import type { Task } from "../../tasks/task.ts";
import { countOf } from "../../text/counts.ts";
import { createDocumentTest, haveOtherPaths } from "../path-hashes.ts";
import type { Result } from "../result.ts";

const NAMED_PATHS = 3;

/** Names the baseline's answers that the candidate's notes no longer include, under their old path or a new one. */
export function noteUntested({ results: { sightingOf } }: Task, runs: Pair<Result>, pairs: readonly Pair[]): string[] {
  const { baseline, candidate } = runs;
  // A sample leaves out the queries that would show where a note has moved.
  if (!sightingOf || !haveOtherPaths(runs) || candidate.sample !== undefined) return [];
  const isPresent = createDocumentTest(candidate);
  const paired = new Set(pairs.map((pair) => pair.baseline.id));
  const answersOf = (items: readonly Item[]): Set<string> =>
    new Set(items.flatMap((item) => sightingOf(item).expected));
  const followed = answersOf(baseline.items.filter(({ id }) => paired.has(id)));
  const gone = [...answersOf(baseline.items)].filter((note) => !isPresent(note) && !followed.has(note)).sort();
  if (gone.length === 0) return [];
  const named = gone.slice(0, NAMED_PATHS).join(", ") + (gone.length > NAMED_PATHS ? ", …" : "");
  return [
    `No longer tested: ${countOf(gone.length, "note")} of the baseline (${named}). If you didn't remove them, find out why they aren't read.`,
  ];
}
