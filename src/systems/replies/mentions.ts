// What one line of a reply in plain text names, and how it is laid out.
import { lazy } from "../../io/collections.ts";
import { hasNoteExtension } from "../../notes/names.ts";
import type { Identify } from "./find-mapping.ts";

const MAX_LINE_LENGTH = 1000;
const MAX_WORDS_IN_A_NAME = 20;

/** What comes before a line's own words: indentation, a bullet or number, and a label such as `File:`. */
const OPENING =
  /^\s*(?:[-*+•>#]+\s+|\[?\d+[.)\]:]\s+|\p{Extended_Pictographic}\uFE0F?\s*)*(?:\**\p{L}[\p{L}\d ]{0,19}\**:\**\s+)?/u;
const PATH_END =
  /\.[A-Za-z]\w{0,7}(?![\w/]|\.\w)|(?<=:\/\/[^\s"'<>)\]]{0,300}[^\s"'<>)\].,])(?=[.,]?(?:[\s"'<>)\]]|$))/g;
const NAME_START = /(?<=^|[\s"'`(<[*=|])[^\s"'`<*]/g;
const ENCLOSED = /^(?:\*\*(.+?)\*\*|\[\[([^\]|]+)|\[(.+?)\]|"(.+?)"|`(.+?)`)/;
const AFTER_TITLE = /\s+(?:\([^()]*\)$|[-–—|]\s.*)/;
const ROOTED = /^(?:\/|[a-z][a-z\d+.-]*:[/\\])/i;
const LIST_SEPARATOR = /^["'`*]*(?:\s*\([^()]*\))?(?:,? and|[,;])\s+/;
/** A label after which the query is repeated. A query that is a note's title would pass for the right result. */
const ECHO_LABEL = /\b(?:query|search(?:ed|ing| terms?)?|for)\W*:\W*$/i;
const ECHO_PHRASE = /\b(?:results?|match(?:es)?|hits?|search(?:ed|ing)?) for\W*$/i;
/** What sets a path off from the words before it, as in `Kiln (kiln.md)` or `[0.83] kiln.md`. */
const DELIMITER = /\]?[([<="'`]$|\]?[-–—|:\]](?=\s+$)/;

export interface Line {
  opening: string;
  /** Looking a name up is slow, so it is done only for the lines that could be results. */
  mention(): Mention | undefined;
}

/** A line that names something. */
export interface Mention {
  names: string[];
  opening: string;
  /** `leading`: a path is the first thing after the opening. `inner`: it comes later. */
  form: "leading" | "inner" | "title";
  /** Before an inner path. A sentence that only mentions one has none. */
  delimiter?: string | undefined;
  isKnown: boolean;
}

interface PathInLine {
  name: string;
  before: string;
  after: string;
}

export function readLine(whole: string, identify: Identify): Line {
  const line = whole.slice(0, MAX_LINE_LENGTH).trimEnd();
  // A name may itself start like an opening, as `1. Intro.md` does.
  const isName = hasNoteExtension(line) && !/[\s:]/.test(line.split("/")[0] ?? "") && identify(line) !== undefined;
  const written = (isName ? undefined : OPENING.exec(line)?.[0]) ?? "";
  const opening = written.replace(/ *\d+/g, "0");
  return { opening, mention: lazy(() => readMention(opening, line.slice(written.length), identify)) };
}

function readMention(opening: string, rest: string, identify: Identify): Mention | undefined {
  if (ECHO_LABEL.test(opening)) return undefined;
  const path = findPath(rest, identify);
  if (path) {
    if (ECHO_PHRASE.test(path.before)) return undefined;
    const names = [path.name, ...listFurtherPaths(path.after, identify)];
    if (isBare(path)) return { names, opening, form: "leading", isKnown: true };
    return { names, opening, form: "inner", delimiter: DELIMITER.exec(path.before)?.[0], isKnown: true };
  }
  const enclosed = ENCLOSED.exec(rest)
    ?.slice(1)
    .find((group) => group !== undefined);
  const titles = new Set([rest, enclosed ?? "", rest.replace(AFTER_TITLE, "")]);
  const title = [...titles].find((name) => name !== "" && identify(name) !== undefined);
  if (title !== undefined) return { names: [title], opening, form: "title", isKnown: true };
  // A path that names no note still takes up its rank.
  const unknown = [rest, enclosed ?? "", rest.split(/:?\s|:\d/)[0] ?? ""].find(hasNoteExtension);
  return unknown === undefined ? undefined : { names: [unknown], opening, form: "leading", isKnown: false };
}

/** The first path in a line. It may hold spaces, so each word before its end is tried as its start. */
function findPath(line: string, identify: Identify): PathInLine | undefined {
  const starts = [...line.matchAll(NAME_START)].map(({ index }) => index);
  for (const match of line.matchAll(PATH_END)) {
    const end = match.index + match[0].length;
    const readings = starts
      .filter((start) => start < match.index)
      .slice(-MAX_WORDS_IN_A_NAME)
      .flatMap((start) => {
        const name = line.slice(start, end);
        const note = identify(name);
        const fit = note === undefined ? 0 : countSharedEnding(name, note);
        return note !== undefined && (fit > 0 || isAddress(name)) ? [{ start, name, fit }] : [];
      });
    // A name may have any prefix, so "85% docs/index.md" would pass for index.md if the closest fit didn't win.
    const isRooted = ({ name }: { name: string }): number => Number(ROOTED.test(name));
    const [best] = readings.sort((a, b) => b.fit - a.fit || isRooted(b) - isRooted(a) || b.start - a.start);
    if (best) return { name: best.name, before: line.slice(0, best.start), after: line.slice(end) };
  }
  return undefined;
}

/** A title such as "Next.js" ends as a path does, and so may a title with all that follows its `#`. */
function isAddress(name: string): boolean {
  return (hasNoteExtension(name) || /[/\\]|\.html?$/i.test(name)) && !/\s#/.test(name);
}

/** The paths that go on from one, as in `a.md, b.md and c.md`. */
function listFurtherPaths(text: string, identify: Identify): string[] {
  const separator = LIST_SEPARATOR.exec(text)?.[0];
  const path = separator === undefined ? undefined : findPath(text.slice(separator.length), identify);
  return path && isBare(path) ? [path.name, ...listFurtherPaths(path.after, identify)] : [];
}

function isBare({ before }: PathInLine): boolean {
  return /^\W*$/.test(before);
}

function countSharedEnding(a: string, b: string): number {
  let count = 0;
  while (count < a.length && a.at(-1 - count) === b.at(-1 - count)) count++;
  return count;
}
