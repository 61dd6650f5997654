// Finds the paths and addresses of notes among the other words of a line.
import { hasNoteExtension } from "../../notes/names.ts";
import type { Identify } from "./find-mapping.ts";

const MAX_WORDS_IN_A_NAME = 20;

const PATH_END =
  /\.[A-Za-z]\w{0,7}(?![\w/]|\.\w|%20)|(?<=:\/\/[^\s"'<>)\]]{0,900}[^\s"'<>)\].,])(?=[.,]?(?:[\s"'<>)\]]|$))/g;
const NAME_START = /(?<=^|[\s"'`(<>[*=|（：])[^\s"'`<*]/g;
const LIST_SEPARATOR = /^["'`*]*(?:\s*\([^()]*\))?(?:,? and|[,;])\s+/;
const ROOTED = /^(?:\/|[a-z][a-z\d+.-]*:[/\\])/i;
const WEB_ADDRESS = /\bhttps?:\/\/[^\s"'<>)\]]+/;
/** A note's path after the last mark that could set it off. */
const UNKNOWN_PATH =
  /(?<=[(<>["'`（：]|[-–—|:\]] +)(?! )(?:(?! [-–—] )[^()<>[\]"'`|:（：]){1,200}?\.(?:md|markdown|mdx)\b/i;

export interface PathInLine {
  name: string;
  before: string;
  after: string;
}

/** The first path in a line. It may hold spaces, so each word before its end is tried as its start. */
export function findPath(line: string, identify: Identify): PathInLine | undefined {
  const starts = [...line.matchAll(NAME_START)].map(({ index }) => index);
  const matches = [...line.matchAll(PATH_END)];
  const ends = matches.map((match) => match.index + match[0].length);
  for (const [place, match] of matches.entries()) {
    const end = ends[place] as number;
    const readings = starts
      .filter((start) => start < match.index)
      .slice(-MAX_WORDS_IN_A_NAME)
      .flatMap((start) => {
        const name = line.slice(start, end);
        const note = identify(name);
        const fit = note === undefined ? 0 : countSharedEnding(name, note);
        // `topic.pod` and `topic.pod.md` end in one letter by chance.
        const hasItsExtension = fit >= Math.max(1, match[0].length);
        return note !== undefined && (hasItsExtension || isAddress(name)) ? [{ start, name, fit }] : [];
      });
    // A name may have any prefix, so "85% docs/index.md" would pass for index.md if the closest fit didn't win.
    const isRooted = ({ name }: { name: string }): number => Number(ROOTED.test(name));
    const [best] = readings.sort((a, b) => b.fit - a.fit || isRooted(b) - isRooted(a) || b.start - a.start);
    if (!best) continue;
    const longer = ends.slice(place + 1, place + MAX_WORDS_IN_A_NAME).map((later) => line.slice(best.start, later));
    const name = longer.find((whole) => goesOn(best.name, whole, identify)) ?? best.name;
    const [before, after] = [line.slice(0, best.start), line.slice(best.start + name.length)];
    return passOverFileName({ name, before, after }, identify);
  }
  return undefined;
}

/** Whether a name that seemed whole is only the start of another, as `a/topic.pod` is of `a/topic.pod-v2.md`. */
function goesOn(name: string, whole: string, identify: Identify): boolean {
  if (hasNoteExtension(name)) return false;
  return countSharedEnding(whole, identify(whole) ?? "") > whole.length - name.length;
}

/** In `kiln.py (src/kiln.py)`, the file's name is only the title. */
function passOverFileName(path: PathInLine, identify: Identify): PathInLine {
  const { name, before, after } = path;
  const next = after.includes(`/${name}`) ? findPath(after, identify) : undefined;
  const isItsPath = next?.name.endsWith(`/${name}`) && hasNoWords(next.before);
  return next && isItsPath ? { ...next, before: before + name + next.before } : path;
}

/** What looks like a note's path or address, as that of a note which is gone does. */
export function findUnknownPath(line: string): PathInLine | undefined {
  const match = WEB_ADDRESS.exec(line) ?? UNKNOWN_PATH.exec(line);
  return match ? { name: match[0], before: line.slice(0, match.index), after: "" } : undefined;
}

/** The paths that go on from one, as in `a.md, b.md and c.md`. */
export function listFurtherPaths(text: string, identify: Identify): string[] {
  const separator = LIST_SEPARATOR.exec(text)?.[0];
  const path = separator === undefined ? undefined : findPath(text.slice(separator.length), identify);
  return path && hasNoWords(path.before) ? [path.name, ...listFurtherPaths(path.after, identify)] : [];
}

export function hasNoWords(text: string): boolean {
  return !/[\p{L}\p{N}_]/u.test(text);
}

/** A title such as "Next.js" ends as a path does, and so may a title with all that follows its `#`. */
function isAddress(name: string): boolean {
  return (hasNoteExtension(name) || /[/\\]|\.html?$/i.test(name)) && !/\s#/.test(name);
}

function countSharedEnding(a: string, b: string): number {
  let count = 0;
  while (count < a.length && a.at(-1 - count) === b.at(-1 - count)) count++;
  return count;
}
