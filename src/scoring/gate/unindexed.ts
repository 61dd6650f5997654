// The queries for a new note pair with nothing, and nor do those of a moved source file. That is just when an index is apt
// to miss it, so this looks at whether such notes come back at all.
import { groupBy, Tally } from "../../io/collections.ts";
import { folderOf } from "../../io/paths.ts";
import type { Pair, Sighting } from "../../tasks/results.ts";
import type { Task } from "../../tasks/task.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import { foldersAbove } from "../folders.ts";
import type { Result } from "../result.ts";
import { sumOf } from "../statistics/mean.ts";
import type { Gate } from "./changes.ts";

/** Fewer could all be missed by chance, however well the baseline did. */
const MIN_QUERIES = 3;

/** The notes of a run. */
interface Coverage {
  /** How many questions each is an answer to. */
  asked: Tally;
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
  const isLeftOut = createLeftOutTest(before);
  const added = after.asked
    .names()
    .filter((note) => before.asked.count(note) === 0 && !paired.has(note) && !isLeftOut(note));
  const missedAmong = (notes: readonly string[]): string[] => notes.filter((note) => !after.returned.has(note));

  // A folder that was left out may be among the new ones, under another name.
  const excused = before.missed.filter((note) => isLeftOut(note) && after.asked.count(note) === 0).length;
  // The 1 and the 2 keep a short, clean baseline from proving that no note is ever missed.
  const usualShare = (before.missed.length + 1) / (before.asked.names().length + 2);
  // One lost folder may be a small part of all that is new.
  const byFolder = [...groupBy(added, folderOf).values()];
  const groups = byFolder.length > 1 ? [added, ...byFolder] : [added];
  const isSuspect = (notes: readonly string[]): boolean => {
    const missed = missedAmong(notes);
    if (missed.length <= excused || sumOf(missed, (note) => after.asked.count(note)) < MIN_QUERIES) return false;
    return boundChance(missed.length - excused, notes.length, usualShare) * groups.length <= gate.alpha;
  };
  const suspects = groups.find(isSuspect);
  if (!suspects) return [];
  const missed = missedAmong(suspects).sort();
  const place = suspects === added ? "" : ` in ${folderOf(missed[0] as string) || "."}/`;
  return [
    `no result holds ${formatCount(missed.length)} of the ${countOf(suspects.length, "file")}${place} that the baseline didn't ask for, such as ${missed[0]}; check that they are indexed`,
  ];
}

function measureCoverage(sightings: readonly Sighting[]): Coverage {
  const [asked, returned] = [new Tally(), new Set<string>()];
  for (const sighting of sightings) {
    // Many engines skip a note that has no text.
    if (!sighting.isAnswerEmpty) for (const note of sighting.expected) asked.add(note);
    for (const note of sighting.returned) returned.add(note);
  }
  return { asked, returned, missed: asked.names().filter((note) => !returned.has(note)) };
}

/** A folder from which nothing was ever returned is kept out of the index on purpose. */
function createLeftOutTest({ returned, missed }: Coverage): (note: string) => boolean {
  const indexed = new Set([...returned].flatMap(foldersAbove));
  const leftOut = new Set(missed.flatMap(foldersAbove).filter((folder) => !indexed.has(folder)));
  return (note) => foldersAbove(note).some((folder) => leftOut.has(folder));
}

/** That `count` or more of `total` notes are missed by luck has at most this chance, the sum over all ways to pick them. */
function boundChance(count: number, total: number, share: number): number {
  let logarithm = 0;
  for (let picked = 0; picked < count; picked++) logarithm += Math.log((share * (total - picked)) / (picked + 1));
  return Math.exp(logarithm);
}
