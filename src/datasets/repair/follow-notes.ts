import { type Corpus, type DocumentIdentity, textOf } from "../../corpus/corpus.ts";
import { addTo, groupBy, lazy, only } from "../../io/collections.ts";
import { allLineHashes } from "../../notes/line-hashes.ts";
import { fold } from "../../text/fold.ts";

/** Fewer shared characters than this ("See also") could be chance. */
const MIN_SHARED_LENGTH = 16;

/** A note as it was when the dataset was made. Without a manifest, only its path and perhaps its title are known. */
export interface FormerNote {
  path: string;
  sha256?: string;
  title?: string;
  lines?: readonly number[];
}

interface FollowedNotes {
  /** Where each former note is now. One that is gone, or has no single successor, is left out. */
  successors: Map<string, string>;
  /** Those of them that only their title led to, so that the successor may be another note of that name. */
  guessed: Set<string>;
}

/**
 * The surest evidence is used first, and a note that it settles is out of the later rounds: the same bytes at the same
 * path, most of the same lines there, the same bytes elsewhere, and last its own lines and its title elsewhere.
 */
export function followNotes(
  former: readonly FormerNote[],
  current: readonly DocumentIdentity[],
  corpus: Corpus,
): FollowedNotes {
  const byPath = new Map(current.map((note) => [note.path, note]));
  const atOldPath = (old: FormerNote): DocumentIdentity | undefined => byPath.get(corpus.find(old.path) ?? "");
  const successors = new Map<string, string>();
  const unclaimed = new Set(current);
  const pending = new Set(former);
  const settle = (pairs: Iterable<readonly [FormerNote, DocumentIdentity | undefined]>): void => {
    for (const [old, note] of pairs) {
      if (note && unclaimed.delete(note) && pending.delete(old)) successors.set(old.path, note.path);
    }
  };
  const stayIf = (test: (old: FormerNote, note: DocumentIdentity) => boolean): void => {
    for (const old of pending) {
      const note = atOldPath(old);
      if (note && test(old, note)) settle([[old, note]]);
    }
  };

  stayIf((old, note) => old.sha256 === undefined || old.sha256 === note.stamp?.sha256);
  // An edited note stays itself even if a backup has its old bytes, unless another note was moved onto its path.
  const keepsMostLines = createMostLinesTest(former);
  const formerHashes = new Set([...pending].map((old) => old.sha256));
  stayIf((old, note) => !formerHashes.has(note.stamp?.sha256) && keepsMostLines(old, textOf(corpus, note.path)));

  // All empty files have one hash, and so have all that a template left unfilled. There the name has to agree too.
  const blanks = groupBy(
    current.filter(({ isBlank }) => isBlank),
    ({ stamp }) => stamp?.sha256,
  );
  const isEmpty = (note: DocumentIdentity): boolean =>
    note.isBlank && (note.bodyStart === 0 || only(blanks.get(note.stamp?.sha256)) === undefined);
  settle(
    pairUniquely(
      pending,
      [...unclaimed].filter((note) => !isEmpty(note)),
      (old) => old.sha256,
      (note) => note.stamp?.sha256,
    ),
  );
  settle(
    pairUniquely(
      pending,
      unclaimed,
      (old) => `${old.sha256} ${old.title}`,
      (note) => `${note.stamp?.sha256} ${note.title}`,
    ),
  );

  const byLines =
    pending.size > 0 ? pairByLines(pending, current, unclaimed, corpus) : new Map<FormerNote, DocumentIdentity>();
  const takenByLines = new Set(byLines.values());
  // A note that was rewritten where it stands, or lent its lines to a new one, is still that note.
  stayIf((old, note) => !takenByLines.has(note) && (!byLines.has(old) || keepsAnyLine(old, textOf(corpus, note.path))));

  const name = (path: string): string => fold(corpus.nameOf(path));
  const byName = new Map([
    ...pairUniquely(
      pending,
      unclaimed,
      (old) => name(old.path),
      (note) => name(note.path),
    ).filter(([old]) => old.title === undefined),
    ...pairUniquely(
      pending,
      unclaimed,
      (old) => fold(old.title ?? name(old.path)),
      (note) => fold(note.title),
    ),
  ]);
  const guessed = new Set<string>();
  for (const old of [...pending]) {
    const named = byName.get(old);
    const matched = byLines.get(old);
    const isNameFree = named !== undefined && !takenByLines.has(named);
    const isReplaced = named !== undefined && named === atOldPath(old);
    // Where its name and its lines point to different notes, either would be a guess.
    if (matched ? !isNameFree || isReplaced : isNameFree) settle([[old, matched ?? named]]);
    const successor = successors.get(old.path);
    if (successor !== undefined && !matched && hasOnlyItsTitle(old, textOf(corpus, successor))) guessed.add(old.path);
  }
  return { successors, guessed };
}

/**
 * Makes the test of whether a text keeps most of a former note's lines. Lines that other notes had too don't count
 * while it has any of its own, or a template would make every note look like every other.
 */
export function createMostLinesTest(former: readonly FormerNote[]): (old: FormerNote, text?: string) => boolean {
  const holderCounts = lazy(() => {
    const counts = new Map<number, number>();
    for (const { lines = [] } of former) for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1);
    return counts;
  });
  return ({ lines = [] }, text) => {
    // Most edits leave every one of them, and then it doesn't matter whose they are.
    if (lines.length > 0 && countKeptLines(lines, text) === lines.length) return true;
    const own = lines.filter((line) => holderCounts().get(line) === 1);
    const telling = own.length > 0 ? own : lines;
    return countKeptLines(telling, text) * 2 > telling.length;
  };
}

/** Whether a former note's lines are unknown, or gone from a text but for one, which may be the heading with its title. */
function hasOnlyItsTitle({ lines }: FormerNote, text: string | undefined): boolean {
  return lines === undefined || countKeptLines(lines, text) < Math.min(2, lines.length);
}

function countKeptLines(lines: readonly number[], text = ""): number {
  const present = allLineHashes(text);
  return lines.filter((line) => present.has(line)).length;
}

function keepsAnyLine({ lines = [] }: FormerNote, text: string | undefined): boolean {
  return countKeptLines(lines, text) > 0;
}

/** The pairs whose key no other note has, on either side. */
function pairUniquely(
  former: Iterable<FormerNote>,
  current: Iterable<DocumentIdentity>,
  formerKey: (old: FormerNote) => string | undefined,
  currentKey: (note: DocumentIdentity) => string | undefined,
): [FormerNote, DocumentIdentity][] {
  const candidates = groupBy(current, currentKey);
  return [...groupBy(former, formerKey)].flatMap(([key, olds]): [FormerNote, DocumentIdentity][] => {
    const [old, note] = [only(olds), only(candidates.get(key))];
    return key !== undefined && old && note ? [[old, note]] : [];
  });
}

/** Pairs by the lines that are a note's own. A line that a template put in several notes is no evidence. */
function pairByLines(
  former: ReadonlySet<FormerNote>,
  current: readonly DocumentIdentity[],
  unclaimed: ReadonlySet<DocumentIdentity>,
  corpus: Corpus,
): Map<FormerNote, DocumentIdentity> {
  const formerHolders = new Map<number, FormerNote[]>();
  for (const old of former) for (const line of old.lines ?? []) addTo(formerHolders, line, old);
  // Only an unclaimed note can be the answer. The others are read to see whether its lines are its own.
  const hasFormerLine = ({ path }: DocumentIdentity): boolean =>
    [...allLineHashes(textOf(corpus, path) ?? "").keys()].some((line) => formerHolders.has(line));
  if (![...unclaimed].some(hasFormerLine)) return new Map();
  const holders = new Map<number, { note: DocumentIdentity; length: number }[]>();
  for (const note of current) {
    for (const [line, length] of allLineHashes(textOf(corpus, note.path) ?? "")) {
      if (formerHolders.has(line)) addTo(holders, line, { note, length });
    }
  }

  const proposals = [...former].flatMap((old): [FormerNote, DocumentIdentity][] => {
    const ownLines = (old.lines ?? []).filter(
      (line) => only(formerHolders.get(line)) && (holders.get(line)?.length ?? 0) < 2,
    );
    const byNote = groupBy(
      ownLines.flatMap((line) => holders.get(line) ?? []),
      ({ note }) => note,
    );
    const best = only([...byNote].filter(([, lines]) => lines.length * 2 >= ownLines.length));
    if (!best || !unclaimed.has(best[0])) return [];
    return best[1].reduce((sum, { length }) => sum + length, 0) >= MIN_SHARED_LENGTH ? [[old, best[0]]] : [];
  });
  return new Map(
    [...groupBy(proposals, ([, note]) => note).values()].flatMap((rivals) => (rivals.length === 1 ? rivals : [])),
  );
}
