// Reads the results out of text that was written for a person or a model, as many MCP servers reply. The hard part is
// that an excerpt under a result may mention other notes. Results are laid out alike, so the first line that names a
// note shows which of the others are results.
import { hasNoteExtension } from "../../notes/names.ts";
import { excerpt } from "../../text/fold.ts";
import type { Identify } from "./find-mapping.ts";
import { type Line, type Mention, readLines } from "./mentions.ts";

const MAX_LINES = 10_000;

const SAYS_NOTHING_FOUND =
  /\b(?:no(?! such)|0|zero)\s+(?:[\w-]+\s+){0,2}(?:results?|match(?:es)?|hits?|notes?|files?|documents?|docs|pages?|items?|entries|chunks?|passages?)\b|\bnothing\b|(?:n't|not) (?:find|match) any/i;
/** A source file's title is its name, which reads as a path. */
const TITLE_LABEL = /\btitle\b/i;
const IN_A_TAG = /[=>]/;
const LIST_ITEM = /^(?:[-*+•]|\d+[.)])\s/;
const SAYS_ERROR = /^\W*(?:\w*error|exception|fail|fatal|traceback)/i;

/** A reply that is text, and no JSON. */
export class PlainText {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** The names in order. Text without any is an error, unless it says that nothing was found, or holds `empty`. */
export function readNames(text: string, identify: Identify | undefined, empty: string | undefined): string[] {
  if (empty !== undefined && text.includes(empty)) return [];
  const lines = identify ? readLines(text.split(/\r?\n/, MAX_LINES), identify) : [];
  const [firstLine = ""] = text.trim().split("\n", 1);
  const model = findModel(lines);
  const isOneLine = firstLine === text.trim() && model?.form !== "leading" && !LIST_ITEM.test(firstLine);
  if (SAYS_ERROR.test(firstLine) && (!model || isOneLine)) throw new Error(`the system said: ${excerpt(text, 300)}`);
  if (firstLine === "" || (SAYS_NOTHING_FOUND.test(excerpt(text, 300)) && (!model || isOneLine))) return [];
  const example =
    model ??
    findMention(
      lines,
      ({ form, names: [name = ""] }) => (form === "leading" && hasNoteExtension(name)) || !!identify?.(name),
    );
  if (!example) {
    throw new Error(
      `malformed reply: the text names no note: "${excerpt(text, 200)}". If it means that nothing was found, give its words in a config, as results: { empty: … }`,
    );
  }
  return listAlike(lines, example).flatMap(({ names }) => names);
}

/**
 * The first result. A line that opens with a path is the surest sign of one, since a title or an excerpt may stand above
 * it. But an excerpt may hold such a line too, so without a label it loses to an earlier pattern that is numbered, in a tag, or
 * over twice as frequent.
 */
function findModel(lines: readonly Line[]): Mention | undefined {
  const first = findMention(lines, ({ isKnown }) => isKnown);
  if (!first || (first.form === "leading" && !TITLE_LABEL.test(first.opening))) return first;
  const labelled = findMention(
    lines.filter(({ hasPathLabel }) => hasPathLabel),
    isLeading,
  );
  if (labelled) return labelled;
  const { opening, delimiter = "" } = first;
  if (IN_A_TAG.test(delimiter) || (delimiter !== "" && opening.includes("0"))) return first;
  const leading = findMention(lines, isLeading);
  return leading && listAlike(lines, first).length <= 2 * listAlike(lines, leading).length ? leading : first;
}

function isLeading({ isKnown, form }: Mention): boolean {
  return isKnown && form === "leading";
}

function findMention(lines: readonly Line[], isWanted: (mention: Mention) => boolean): Mention | undefined {
  for (const line of lines) {
    const mention = line.mention();
    if (mention && isWanted(mention)) return mention;
  }
  return undefined;
}

function listAlike(lines: readonly Line[], { opening, form, delimiter, base }: Mention): Mention[] {
  // After a number or a label, any note is a result, wherever its address starts.
  const isMarked = /[0:：]/.test(opening);
  return lines
    .flatMap((line) => (line.opening.startsWith(opening) && line.mention()) || [])
    .filter((other) => other.opening === opening && other.form === form && other.delimiter === delimiter)
    .filter((other) => other.base === base || (isMarked && other.isKnown));
}
