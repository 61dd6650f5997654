// A note that drops out of an index costs a large dataset too little to move its mean, so it is looked for by itself.
//
// It has vanished if several questions used to find it, and it now comes back for none. Between two runs of a steady
// engine that is a fact. Between noisy ones it also happens by chance, and how often shows in the other direction:
// in the answers that only the candidate found, and in the notes that appeared just as suddenly.
import { lazy, memoize, Tally } from "../../io/collections.ts";
import { compareText, folderOf } from "../../io/paths.ts";
import type { Pair, Sighting } from "../../tasks/results.ts";
import { fold } from "../../text/fold.ts";
import { foldersAbove } from "../folders.ts";
import { sumOf } from "../statistics/mean.ts";
import { signTestP } from "../statistics/sign-flip.ts";

export const SEVERAL = 2;
/** The part of `alpha` that this rule may spend on false alarms. */
const SHARE_OF_ALPHA = 0.1;
/** An answer that leaps up so many places could as well have come from beyond the cut-off, and counts as gained. */
const LEAP = 3;
/** Answers are taken to change apart until about so many pairs of them show otherwise. */
const PAIRS_OF_DOUBT = 10;

/** The place of a note for each question that found it. One that is asked twice fails twice, and is no more evidence for that. */
type Questions = Map<string, number>;

/** What one run shows of a note, by its path, or of a folder with all that is below it, by its path and a `/`. */
interface Run {
  /** How often a note was found as an answer, and how many of a folder's notes were: one says no more than that note. */
  finds: Tally;
  /** Of notes alone. */
  questions: () => Map<string, Questions>;
  /** What came back for any question, rightly or not. */
  returned: () => Set<string>;
}

export interface Vanishing {
  /** In path order. */
  notes: string[];
  /** The outermost ones, each with a `/` at its end. */
  folders: string[];
  /** How many notes and folders did the opposite. */
  appeared: number;
  isBeyondChance: boolean;
}

/** `undefined` if nothing has vanished. `hasWins` tells whether any item got better. */
export function findVanished(
  sightings: readonly Pair<Sighting>[],
  hasWins: boolean,
  alpha: number,
): Vanishing | undefined {
  const before = traceRun(sightings.map(({ baseline }) => baseline));
  const after = traceRun(sightings.map(({ candidate }) => candidate));
  // A note that other questions still bring up is in the index, and may only have slipped below the cut-off. That
  // excuses it, unless nothing at all got better, which noise would have brought about.
  const vanished = listLost(before, after, hasWins);
  if (vanished.length === 0) return undefined;
  const appeared = listLost(after, before, true);
  const luck = measureLuck(before, after, new Set(appeared));

  const [suspects, counterparts] = [rateByLuck(vanished, before, luck), rateByLuck(appeared, after, luck)];
  const limit = alpha * SHARE_OF_ALPHA;
  const notesAmong = (rated: readonly Rated[]): number => rated.filter(({ path }) => !isFolder(path)).length;
  const isBeyondChance =
    counterparts.length > 0
      ? // Whole notes come and go between these engines, so many more must have gone than came.
        suspects.length > counterparts.length && signTestP(notesAmong(suspects), notesAmong(counterparts)) / 2 <= limit
      : [true, false].some((folders) => chanceOf(suspects.filter(({ path }) => isFolder(path) === folders)) <= limit);
  return {
    notes: vanished.filter((path) => !isFolder(path)),
    folders: vanished.filter(isFolder),
    appeared: appeared.length,
    isBeyondChance,
  };
}

function isFolder(path: string): boolean {
  return path.endsWith("/");
}

function foldersOf(path: string): string[] {
  return foldersAbove(path).map((folder) => `${folder}/`);
}

function traceRun(sightings: readonly Sighting[]): Run {
  const finds = new Tally();
  for (const { expected, returned } of sightings) {
    for (const note of expected) {
      if (!returned.includes(note)) continue;
      const isFirst = finds.add(note) === 0;
      if (isFirst) for (const folder of foldersOf(note)) finds.add(folder);
    }
  }
  return { finds, questions: lazy(() => listQuestions(sightings)), returned: lazy(() => listReturned(sightings)) };
}

function listQuestions(sightings: readonly Sighting[]): Map<string, Questions> {
  const byNote = new Map<string, Questions>();
  for (const sighting of sightings) {
    for (const note of sighting.expected) {
      const place = sighting.returned.indexOf(note);
      if (place >= 0) byNote.set(note, (byNote.get(note) ?? new Map()).set(fold(sighting.question), place));
    }
  }
  return byNote;
}

/** The questions that found any note below each folder. */
function gatherByFolder(byNote: ReadonlyMap<string, Questions>): Map<string, Questions> {
  const byFolder = new Map<string, Questions>();
  for (const [note, questions] of byNote) {
    for (const folder of foldersOf(note)) {
      const gathered = byFolder.get(folder) ?? new Map();
      for (const [question, place] of questions) gathered.set(question, place);
      byFolder.set(folder, gathered);
    }
  }
  return byFolder;
}

function listReturned(sightings: readonly Sighting[]): Set<string> {
  const notes = new Set<string>();
  for (const { returned } of sightings) for (const note of returned) notes.add(note);
  const oneInEachFolder = new Map(Array.from(notes, (note) => [folderOf(note), note]));
  for (const note of oneInEachFolder.values()) for (const folder of foldersOf(note)) notes.add(folder);
  return notes;
}

function couldVanish(path: string, { finds }: Run): boolean {
  return finds.count(path) >= SEVERAL;
}

/** The notes and outermost folders that `from` found several times and `to` never did. */
function listLost(from: Run, to: Run, mustBeAbsent: boolean): string[] {
  const isLost = (path: string): boolean => {
    if (!couldVanish(path, from) || to.finds.count(path) > 0) return false;
    return !(mustBeAbsent && to.returned().has(path));
  };
  const isInLostFolder = (folder: string): boolean => foldersOf(folder.slice(0, -1)).some(isLost);
  return from.finds
    .names()
    .filter((path) => isLost(path) && !(isFolder(path) && isInLostFolder(path)))
    .sort(compareText);
}

/** The chance that a note is lost by luck for all of so many questions that found it. */
type Luck = (questions: number) => number;

/** A break loses answers, so luck is measured on those that were gained. */
function measureLuck(before: Run, after: Run, appeared: ReadonlySet<string>): Luck {
  const notes = [...after.questions()]
    .filter(([path]) => !appeared.has(path))
    .map(([path, questions]) => ({
      found: questions.size,
      gained: [...questions].filter(
        ([question, place]) => (before.questions().get(path)?.get(question) ?? Infinity) - place >= LEAP,
      ).length,
    }));
  const first =
    sumOf(notes, ({ gained }) => gained) /
    Math.max(
      1,
      sumOf(notes, ({ found }) => found),
    );
  // Where noise is by note, one answer that changes makes it likelier that the note's others do.
  const together = sumOf(notes, ({ gained }) => gained * (gained - 1));
  const possible = sumOf(notes, ({ found, gained }) => gained * (found - 1));
  const next = Math.max(first, together / (possible + PAIRS_OF_DOUBT));
  return (questions) => first * next ** (questions - 1);
}

interface Rated {
  path: string;
  /** How many notes, or folders, that are found as often or more would be lost whole by luck. */
  expected: number;
}

/** Those of `paths` that luck with single answers doesn't account for, the least likely first. */
function rateByLuck(paths: readonly string[], run: Run, luck: Luck): Rated[] {
  function expectedAmong(byPath: ReadonlyMap<string, Questions>): (path: string) => number {
    const peers = [...byPath].filter(([path]) => couldVanish(path, run)).map(([, { size }]) => size);
    const expected = memoize((questions: number) => sumOf(peers, (size) => (size >= questions ? luck(size) : 0)));
    return (path) => expected((byPath.get(path) as Questions).size);
  }
  const ofNotes = lazy(() => expectedAmong(run.questions()));
  const ofFolders = lazy(() => expectedAmong(gatherByFolder(run.questions())));
  return paths
    .map((path) => ({ path, expected: (isFolder(path) ? ofFolders : ofNotes)()(path) }))
    .filter(({ expected }) => expected < 1)
    .sort((a, b) => a.expected - b.expected);
}

/** Where `e` rare things are expected, `n` of them happen with a chance of at most eⁿ/n!. The most telling `n` counts. */
function chanceOf(suspects: readonly Rated[]): number {
  let [lowest, factorial] = [Infinity, 1];
  for (const [index, { expected }] of suspects.entries()) {
    factorial *= index + 1;
    lowest = Math.min(lowest, expected ** (index + 1) / factorial);
  }
  return lowest;
}
