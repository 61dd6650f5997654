// What one line of a reply in plain text names, and how it is laid out.
import { posix } from "node:path";
import { lazy, Tally } from "../../io/collections.ts";
import { hasNoteExtension } from "../../notes/names.ts";
import type { Identify } from "./find-mapping.ts";
import { findPath, findUnknownPath, hasNoWords, listFurtherPaths, type PathInLine } from "./paths-in-line.ts";

const MAX_LINE_LENGTH = 1000;

/** What comes before a line's own words: indentation with a bullet or number, and then a label such as `File:`. */
const OPENING =
  /^(\s*(?:[-*+•>#]+\s+|\[?\d+[.)\]:]\s+|\p{Extended_Pictographic}\uFE0F?\s*)*)(?:\**(\p{L}[\p{L}\d ]{0,19})\**(?::\**\s+|：\**\s*))?/u;
const PATH_LABEL =
  /^(?:(?:source|file|note|doc|document|page) ?)?(?:source|file|path|name|note|doc|document|page|ur[il]|link|location)$|^(?:路径|文件|来源|パス|ファイル)$/i;
/** A label after which the query is repeated. A query that is a note's title would pass for the right result. */
const ECHO_LABEL = /\b(?:query|search(?:ed|ing| terms?)?|for)$/i;
const ECHO_PHRASE = /\b(?:results?|match(?:es)?|hits?|search(?:ed|ing)?) for\W*$/i;
/** What sets a path off from the words before it, as in `Kiln (kiln.md)`, `path="kiln.md"` or `[0.83] kiln.md`. */
const DELIMITER = /\]?[([<>（：]$|=["']?$|\]?[-–—|:\]](?=\s+["'`]?$)/;
const SITE = /^https?:\/\/[^/]*/i;
const WHOLE_SITE = /^https?:\/\/[^/]*\/?$/i;
const ENCLOSED = /^(?:\*\*(.+?)\*\*|\[\[([^\]|]+)|\[(.+?)\]|"(.+?)"|`(.+?)`)/;
const LINK_TEXT = /(?<=^\[\[?)[^[\]|]+/;
const AFTER_TITLE = /\s+(?:\([^()]*\)$|[-–—|]\s.*)/;

export interface Line {
  /** With its numbers as 0. That of its mention may be shorter. */
  opening: string;
  /** Whether its label says that a path follows, as `Source:` does. */
  hasPathLabel: boolean;
  /** Looking a name up is slow, so it is done only for the lines that could be results. */
  mention(): Mention | undefined;
}

/** A line that names something. Results share their `opening`, `form` and `delimiter`. */
export interface Mention {
  names: string[];
  opening: string;
  /** `leading`: a path is the first thing after the opening. `inner`: it comes later. */
  form: "leading" | "inner" | "title";
  /** Before an inner path. A sentence that only mentions or links to one has none. */
  delimiter?: string | undefined;
  /** Its site, or `.` if it is relative. An excerpt's links differ from the results in this. */
  base?: string | undefined;
  /** Whether it surely names a note. Any site's own address would pass for the front page. */
  isKnown: boolean;
}

interface Opening {
  whole: string;
  bullet: string;
  label: string;
  /** Whether another line has that label too. */
  isRepeated: boolean;
}

export function readLines(written: readonly string[], identify: Identify): Line[] {
  const labels = new Tally();
  return written.map((full) => {
    const line = full.slice(0, MAX_LINE_LENGTH).trimEnd();
    const [whole = "", bullet = "", label = ""] = OPENING.exec(line) ?? [];
    labels.add(label);
    return {
      opening: toPattern(whole),
      hasPathLabel: PATH_LABEL.test(label),
      mention: lazy(() => readMention(line, { whole, bullet, label, isRepeated: labels.count(label) > 1 }, identify)),
    };
  });
}

function readMention(line: string, opening: Opening, identify: Identify): Mention | undefined {
  const rest = line.slice(opening.whole.length);
  const path = findPath(opening.whole + withoutDotsInLink(rest, identify), identify);
  if (path) {
    const names = [path.name, ...listFurtherPaths(path.after, identify)];
    const layout = readLayout(path, opening, identify);
    return layout && { names, ...layout, isKnown: !WHOLE_SITE.test(path.name) };
  }
  if (isEcho(opening)) return undefined;
  const enclosed = ENCLOSED.exec(rest)
    ?.slice(1)
    .find((group) => group !== undefined);
  const titles = new Set([rest, enclosed ?? "", rest.replace(AFTER_TITLE, "")]);
  const title = [...titles].find((name) => name !== "" && identify(name) !== undefined);
  if (title !== undefined) return { names: [title], opening: toPattern(opening.whole), form: "title", isKnown: true };

  // A path that names no note still takes up its rank.
  const unknown = findUnknownPath(line);
  const leading = [enclosed ?? "", rest.split(/:?\s|:\d/)[0] ?? "", unknown ? "" : rest].find(hasNoteExtension);
  const missing = leading === undefined ? unknown : { name: leading, before: opening.whole, after: "" };
  const layout = missing && readLayout(missing, opening, identify);
  return layout && (layout.form === "leading" || layout.delimiter)
    ? { names: [missing.name], ...layout, isKnown: false }
    : undefined;
}

/** A dot in a name such as `[[topic.pod]]` would make a path of it, unlike the results around it. */
function withoutDotsInLink(text: string, identify: Identify): string {
  return text.replace(LINK_TEXT, (name) => {
    const note = name.includes(".") ? identify(name) : undefined;
    const isName = note !== undefined && !name.toLowerCase().includes(posix.extname(note).toLowerCase());
    return isName ? name.replaceAll(".", "_") : name;
  });
}

/** `undefined` if the path only repeats the query. */
function readLayout(
  { name, before }: PathInLine,
  opening: Opening,
  identify: Identify,
): Omit<Mention, "names" | "isKnown"> | undefined {
  const { whole, bullet, label, isRepeated } = opening;
  const isItem = /^[-*+•\d]/.test(bullet);
  if (!isItem && ECHO_PHRASE.test(before)) return undefined;
  // In `- Kiln: kiln.md`, what looks like a label is the note's title.
  const isTitled =
    label !== "" && !PATH_LABEL.test(label) && ((isItem && !isRepeated) || identify(label) === identify(name));
  if (!isTitled && hasNoWords(before.slice(whole.length))) {
    // A name may itself start like an opening, as `1. Intro.md` and `🔥 Kiln.md` do.
    const own = toPattern(whole.slice(0, before.length));
    return isEcho(opening) ? undefined : { opening: own, form: "leading", base: SITE.exec(name)?.[0] };
  }
  const isLinkInProse = before.endsWith("](") && !/^\W*\[/.test(before.slice(bullet.length));
  const delimiter = isLinkInProse ? undefined : DELIMITER.exec(before)?.[0];
  const base = /^\.\.?\//.test(name) ? "." : SITE.exec(name)?.[0];
  // An emoji may belong to the title.
  return { opening: toPattern(bullet.replace(/\p{Extended_Pictographic}.*/u, "")), form: "inner", delimiter, base };
}

function isEcho({ label }: Opening): boolean {
  return ECHO_LABEL.test(label);
}

function toPattern(opening: string): string {
  return opening.replace(/ *\d+/g, "0");
}
