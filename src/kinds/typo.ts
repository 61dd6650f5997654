import { FNV_SEED, fnvStep } from "../io/hash.ts";
import { pickById } from "../io/random.ts";
import { countBelow } from "../io/sorted.ts";
import { titleInWords } from "../notes/titles.ts";
import { fold } from "../text/fold.ts";
import { Script, scriptAt } from "../text/scripts.ts";
import { forEachRun } from "../text/words.ts";
import { bareQuery, type Proposer, type QueryKind } from "./kind.ts";

const MIN_LETTERS = 5;
/** Nobody types a longer title out. */
const MAX_TITLE_LENGTH = 80;

/** The title with one slip of the finger. */
export const typo: QueryKind<"typo"> = {
  name: "typo",
  purpose: "lookup",
  catches: ["case-sensitive"],
  isBareText: true,
  needs: {},
  prepare(context): Proposer {
    const titles = context.notes
      .map((note) => fold(titleInWords(note)))
      .filter((title) => title.length <= MAX_TITLE_LENGTH + 2);
    const nearTitles = sortNeighbours(titles);
    const hasMoreThan = (count: number, hash: number): boolean =>
      nearTitles[countBelow(nearTitles, hash) + count] === hash;

    return (note) => {
      if (note.titleSource === "none") return [];
      const title = fold(titleInWords(note));
      if (title.length > MAX_TITLE_LENGTH || (title.match(/\p{L}/gu)?.length ?? 0) < MIN_LETTERS) return [];
      const slips = listSlips(title);
      if (slips.length === 0) return [];
      const slip = pickById(context.idOf(note, note.title), slips)();
      // Another title within one slip of the query would be as good an answer.
      const own = new Set(hashNeighbours(title));
      const isNearAnother = hashNeighbours(slip).some((hash) => hasMoreThan(own.has(hash) ? 1 : 0, hash));
      return isNearAnother || context.topics().namesAnother(slip, note) ? [] : [bareQuery(typo, note, slip, context)];
    };
  },
};

/** A dropped, doubled or swapped letter in the longest word. People seldom miss the first letter. */
function listSlips(title: string): (() => string)[] {
  let longest = { start: 0, end: 0 };
  forEachRun(title, (start, end) => {
    if (end - start > longest.end - longest.start && scriptAt(title, start) >= Script.Latin) longest = { start, end };
  });
  const isPlainLetter = (at: number): boolean =>
    scriptAt(title, at) >= Script.Latin &&
    scriptAt(title, at + 1) !== Script.Mark &&
    (title.charCodeAt(at) & 0xf800) !== 0xd800;
  const slips: (() => string)[] = [];
  for (let at = longest.start + 1; at < longest.end - 1; at++) {
    if (!isPlainLetter(at) || !isPlainLetter(at + 1)) continue;
    const [letter, next] = [title.charAt(at), title.charAt(at + 1)];
    const retype = (typed: string) => (): string => title.slice(0, at) + typed + title.slice(at + 2);
    if (longest.end - longest.start >= MIN_LETTERS) slips.push(retype(next));
    if (letter !== next) slips.push(retype(next + letter));
    // A key bounces; a character picked from an input method doesn't.
    if (letter !== next && scriptAt(title, at) < Script.Han) slips.push(retype(letter + letter + next));
  }
  return slips;
}

function sortNeighbours(texts: readonly string[]): Int32Array {
  const hashes = new Int32Array(texts.reduce((room, { length }) => room + length + 1, 0));
  let count = 0;
  for (const text of texts) for (const hash of hashNeighbours(text)) hashes[count++] = hash;
  return hashes.subarray(0, count).sort();
}

/** Hashes of the text, and of the text less each one character. Texts one slip apart share at least one. */
function hashNeighbours(text: string): number[] {
  const hashes: number[] = [];
  let prefix = FNV_SEED;
  for (let dropped = 0; dropped <= text.length; dropped++) {
    let hash = prefix;
    for (let i = dropped + 1; i < text.length; i++) hash = fnvStep(hash, text.charCodeAt(i));
    // Dropping either of two equal letters gives the same text.
    if (dropped === 0 || text[dropped] !== text[dropped - 1]) hashes.push(hash);
    prefix = fnvStep(prefix, text.charCodeAt(dropped));
  }
  return hashes;
}
