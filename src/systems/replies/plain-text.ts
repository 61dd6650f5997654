// Reads the results out of text that was written for a person or a model, as many MCP servers reply. The hard part is
// that an excerpt under a result may mention other notes. Results are laid out alike, so the first line that names a
// note shows which of the others are results.
import { hasNoteExtension } from "../../notes/names.ts";
import { excerpt } from "../../text/fold.ts";
import type { Identify } from "./find-mapping.ts";

const MAX_LINES = 10_000;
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
const SAYS_NOTHING_FOUND =
  /\b(?:no(?! such)|0|zero)\s+(?:[\w-]+\s+){0,2}(?:results?|match(?:es)?|hits?|notes?|files?|documents?|docs|pages?|items?|entries|chunks?|passages?)\b|\bnothing\b|(?:n't|not) (?:find|match) any/i;
const SAYS_ERROR = /^\W*(?:\w*error|exception|fail|fatal|traceback)/i;

/** A reply that is text, and no JSON. */
export class PlainText {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

interface PathInLine {
  name: string;
  before: string;
  after: string;
}

/** A line that names something. */
interface Mention {
  names: string[];
  opening: string;
  /** `leading`: a path is the first thing after the opening. `inner`: it comes later. */
  form: "leading" | "inner" | "title";
  isKnown: boolean;
}

/** The names in order. Text without any is an error, unless it says that nothing was found, or holds `empty`. */
export function readNames(text: string, identify: Identify | undefined, empty: string | undefined): string[] {
  if (empty !== undefined && text.includes(empty)) return [];
  const mentions = identify ? text.split(/\r?\n/, MAX_LINES).flatMap((line) => readLine(line, identify) ?? []) : [];
  const known = mentions.filter(({ isKnown }) => isKnown);
  const [firstLine = ""] = text.trim().split("\n", 1);
  // "Found 2 results for a.md" or a title may stand above the first path.
  const model = known.find(({ form }) => form === "leading") ?? known[0];
  const isOneLine = firstLine === text.trim() && model?.form !== "leading";
  if (SAYS_ERROR.test(firstLine) && (!model || isOneLine)) throw new Error(`the system said: ${excerpt(text, 300)}`);
  if (firstLine === "" || (SAYS_NOTHING_FOUND.test(excerpt(text, 300)) && (!model || isOneLine))) return [];
  const example = model ?? mentions[0];
  if (!example) {
    throw new Error(
      `malformed reply: the text names no note: "${excerpt(text, 200)}". If it means that nothing was found, give its words in a config, as results: { empty: … }`,
    );
  }
  return mentions
    .filter(({ opening, form }) => opening === example.opening && form === example.form)
    .flatMap(({ names }) => names);
}

function readLine(whole: string, identify: Identify): Mention | undefined {
  const line = whole.slice(0, MAX_LINE_LENGTH).trimEnd();
  const isKnown = (name: string): boolean => name !== "" && identify(name) !== undefined;
  // A name may itself start like an opening, as `1. Intro.md` does.
  const written =
    isKnown(line) && hasNoteExtension(line) && !/[\s:]/.test(line.split("/")[0] ?? "") ? "" : OPENING.exec(line)?.[0];
  const rest = line.slice(written?.length);
  const opening = (written ?? "").replace(/ *\d+/g, "0");

  if (ECHO_LABEL.test(opening)) return undefined;
  const path = findPath(rest, identify);
  if (path) {
    const names = [path.name, ...listFurtherPaths(path.after, identify)];
    return { names, opening, form: isBare(path) ? "leading" : "inner", isKnown: true };
  }
  const enclosed = ENCLOSED.exec(rest)
    ?.slice(1)
    .find((group) => group !== undefined);
  const title = [rest, enclosed ?? "", rest.replace(AFTER_TITLE, "")].find(isKnown);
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
        return note === undefined ? [] : [{ start, name, fit: countSharedEnding(name, note) }];
      });
    // A name may have any prefix, so "85% docs/index.md" would pass for index.md if the closest fit didn't win.
    const isRooted = ({ name }: { name: string }): number => Number(ROOTED.test(name));
    const [best] = readings.sort((a, b) => b.fit - a.fit || isRooted(b) - isRooted(a) || b.start - a.start);
    if (best) return { name: best.name, before: line.slice(0, best.start), after: line.slice(end) };
  }
  return undefined;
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
