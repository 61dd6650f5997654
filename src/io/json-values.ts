// A dataset is JSON Lines, a JSON array or one indented document. These functions take such a file apart into the text
// of its values and put it together again, so that changing one record leaves the others as their author wrote them.
import type * as Jsonc from "jsonc-parser";
import { GigamindError } from "./errors.ts";
import { jsonc } from "./json-syntax.ts";
import { formatMegabytes, MAX_TEXT_LENGTH } from "./limits.ts";
import type { Lines } from "./lines.ts";

/** The text of one JSON value in a file, and the line on which it starts. */
export interface JsonSource {
  line: number;
  source: string;
}

export type JsonLayout = "lines" | "array" | "document";

/**
 * Splits a file into values without parsing them, so that a fault in one is reported for that one alone.
 * JSON Lines come as a stream. The other layouts are read whole.
 */
export function splitJsonValues(lines: Lines): { layout: JsonLayout; values: Iterable<JsonSource> } {
  const { first } = lines;
  if (!/^[[{]/.test(first) || isWholeObject(first)) return { layout: "lines", values: numberLines(lines.all) };
  const all = readWhole(lines);
  const text = all.join("\n");
  if (first.startsWith("[")) {
    const { values, isBalanced } = splitAtDepth(text, 1);
    if (isBalanced && text.trimEnd().endsWith("]")) return { layout: "array", values };
    if (!areMostlyObjects(all)) return { layout: "document", values: [{ line: 1, source: text.trimEnd() }] };
  } else if (first === "{" || !areMostlyObjects(all) || parseJson(text) !== undefined) {
    return { layout: "document", values: splitDocuments(text) };
  }
  // JSON Lines, of which the first is broken.
  return { layout: "lines", values: numberLines(all) };
}

function isWholeObject(line: string): boolean {
  return line.endsWith("}") && isObject(parseJson(line));
}

function areMostlyObjects(lines: readonly string[]): boolean {
  const filled = [...numberLines(lines)];
  return filled.filter(({ source }) => isWholeObject(source)).length * 2 >= filled.length;
}

function* numberLines(lines: Iterable<string>): Generator<JsonSource> {
  let line = 0;
  for (const text of lines) {
    line++;
    const source = text.trim();
    if (source !== "") yield { line, source };
  }
}

export function readWhole({ file, all }: Pick<Lines, "file" | "all">): string[] {
  const lines: string[] = [];
  let length = 0;
  for (const line of all) {
    lines.push(line);
    length += line.length + 1;
    if (length <= MAX_TEXT_LENGTH) continue;
    throw new GigamindError(
      `${file} is over the limit of ${formatMegabytes(MAX_TEXT_LENGTH)} for one JSON document. Write one record a line, which has no limit.`,
    );
  }
  return lines;
}

/** Where the brackets don't balance, no later value can be told from the next: the first bad one takes in the rest. */
function splitDocuments(text: string): JsonSource[] {
  const { values, isBalanced } = splitAtDepth(text, 0);
  const broken = isBalanced ? undefined : values.find(({ source }) => !isWholeObject(source));
  if (!broken) return values;
  const rest = { line: broken.line, source: text.slice(broken.start).trimEnd() };
  return [...values.slice(0, values.indexOf(broken)), rest];
}

/** The values that stand inside so many brackets. One that is never closed reaches to the end. */
function splitAtDepth(
  text: string,
  wantedDepth: number,
): { values: (JsonSource & { start: number })[]; isBalanced: boolean } {
  const scanner = jsonc().createScanner(text, true);
  const values: (JsonSource & { start: number })[] = [];
  let depth = 0;
  let isBalanced = true;
  let open = { line: 1, start: 0 };
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const start = scanner.getTokenOffset();
    const mark = text.charAt(start);
    if (mark === ",") continue;
    const isClosing = mark === "]" || mark === "}";
    if (depth === wantedDepth) open = { line: scanner.getTokenStartLine() + 1, start };
    if (isClosing && depth === 0) isBalanced = false;
    else if (isClosing) depth--;
    if (mark === "[" || mark === "{") depth++;
    else if (depth === wantedDepth) values.push({ ...open, source: text.slice(open.start, scanner.getPosition()) });
    else if (depth < wantedDepth && !isClosing) isBalanced = false;
  }
  if (depth > wantedDepth) values.push({ ...open, source: text.slice(open.start) });
  return { values, isBalanced: isBalanced && depth === 0 };
}

/** In pieces, since a dataset may be longer than a string can be. */
export function* joinJsonValues(layout: JsonLayout, sources: Iterable<string>): Generator<string> {
  if (layout !== "array") {
    for (const source of sources) yield `${source}\n`;
    return;
  }
  let separator = "";
  yield "[\n  ";
  for (const source of sources) {
    yield separator + source;
    separator = ",\n  ";
  }
  yield "\n]\n";
}

/**
 * Turns the text of `before` into that of `after` by editing only the parts that differ. The rest keeps its spacing,
 * and its digits even where a number has more than a double holds.
 */
export function editJson(source: string, before: unknown, after: unknown, path: Jsonc.JSONPath = []): string {
  if (JSON.stringify(before) === JSON.stringify(after)) return source;
  let edited = source;
  if (isObject(before) && isObject(after) && Object.keys(before).every((key) => key in after)) {
    for (const key of Object.keys(after)) edited = editJson(edited, before[key], after[key], [...path, key]);
  } else if (Array.isArray(before) && Array.isArray(after) && before.length === after.length) {
    for (const index of after.keys()) edited = editJson(edited, before[index], after[index], [...path, index]);
  } else {
    edited = jsonc().applyEdits(source, jsonc().modify(source, path, after, {}));
  }
  return edited;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
