// The queries for a new note pair with nothing, and nor do those of a moved source file. That is just when an index is apt
// to miss it, so this looks at whether such notes come back at all.
import { folderOf } from "../../io/paths.ts";
import type { Pair, Sighting } from "../../tasks/results.ts";
import type { Task } from "../../tasks/task.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import type { Result } from "../result.ts";
import type { Gate } from "./changes.ts";

/** The notes of a run. */
interface Coverage {
  asked: Set<string>;
  returned: Set<string>;
  /** Asked for, and in no result. */
  missed: string[];
}

/** Doubts a run in which many more of the newly asked notes are in no result than the baseline's share would explain. */
export function doubtUnindexed({ results }: Task, runs: Pair<Result>, pairs: readonly Pair[], gate: Gate): string[] {
  const { sightingOf } = results;
  if (!sightingOf || pairs.length === runs.candidate.items.length) return [];
  const before = measureCoverage(runs.baseline.items.map(sightingOf));
  const after = measureCoverage(runs.candidate.items.map(sightingOf));
  const paired = new Set(pairs.flatMap(({ candidate }) => sightingOf(candidate).expected));
  const leftOut = listLeftOutFolders(before);
  const isNew = (note: string): boolean => !before.asked.has(note) && !paired.has(note) && !leftOut.has(folderOf(note));
  const [newCount, missed] = [[...after.asked].filter(isNew).length, after.missed.filter(isNew).sort()];

  // A note that was missed and has gone may be one of these under a new path.
  const unexplained = missed.length - before.missed.filter((note) => !after.asked.has(note)).length;
  // The 1 and the 2 keep a short, clean baseline from proving that no note is ever missed.
  const usualShare = (before.missed.length + 1) / (before.asked.size + 2);
  if (unexplained <= 0 || boundChance(unexplained, newCount * usualShare) > gate.alpha) return [];
  return [
    `no result holds ${formatCount(missed.length)} of the ${countOf(newCount, "file")} that the baseline didn't ask for, such as ${missed[0]}; check that they are indexed`,
  ];
}

function measureCoverage(sightings: readonly Sighting[]): Coverage {
  const [asked, returned] = [new Set<string>(), new Set<string>()];
  for (const sighting of sightings) {
    for (const note of sighting.expected) asked.add(note);
    for (const note of sighting.returned) returned.add(note);
  }
  return { asked, returned, missed: [...asked].filter((note) => !returned.has(note)) };
}

/** A folder from which nothing was ever returned is kept out of the index on purpose. */
function listLeftOutFolders({ returned, missed }: Coverage): Set<string> {
  const indexed = new Set([...returned].map(folderOf));
  return new Set(missed.map(folderOf).filter((folder) => !indexed.has(folder)));
}

/** Where `expected` things should happen, `n` or more do with a chance of at most expectedⁿ/n!. */
function boundChance(count: number, expected: number): number {
  let logarithm = 0;
  for (let n = 1; n <= count; n++) logarithm += Math.log(expected / n);
  return Math.exp(logarithm);
}
