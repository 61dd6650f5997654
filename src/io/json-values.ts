// A dataset is JSON Lines, a JSON array or one indented document. These functions take such a file apart into the text
// of its values and put it together again, so that changing one record leaves the others as their author wrote them.
import { createRequire } from "node:module";
import type * as Jsonc from "jsonc-parser";
import { lazy } from "./collections.ts";

/** Plain JSON Lines never need it. */
const jsonc = lazy((): typeof Jsonc => createRequire(import.meta.url)("jsonc-parser"));

/** The text of one JSON value in a file, and the line on which it starts. */
export interface JsonSource {
  line: number;
  source: string;
}

export type JsonLayout = "lines" | "array" | "document";

/** Splits a file into values without parsing them, so that a fault in one is reported for that one alone. */
export function splitJsonValues(text: string): { layout: JsonLayout; values: JsonSource[] } {
  const trimmed = text.trim();
  if (trimmed.startsWith("[") && trimmed.endsWith("]")) {
    const values = splitAtDepth(text, 1);
    if (values) return { layout: "array", values };
  }
  if (/^\{[ \t]*[\r\n]/.test(trimmed) || isOneObjectOverLines(trimmed)) {
    return { layout: "document", values: splitAtDepth(text, 0) ?? [{ line: 1, source: trimmed }] };
  }
  const lines = text.split(/\r\n?|\n/).map((source, index) => ({ line: index + 1, source: source.trim() }));
  return { layout: "lines", values: lines.filter(({ source }) => source !== "") };
}

function isOneObjectOverLines(text: string): boolean {
  const firstLine = /^\{.*/.exec(text)?.[0].trimEnd();
  return firstLine !== undefined && !firstLine.endsWith("}") && parseJson(text) !== undefined;
}

/** The values that stand inside so many brackets; `undefined` if the brackets don't balance. */
function splitAtDepth(text: string, wantedDepth: number): JsonSource[] | undefined {
  const scanner = jsonc().createScanner(text, true);
  const values: JsonSource[] = [];
  let depth = 0;
  let open = { line: 1, start: 0 };
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const start = scanner.getTokenOffset();
    const mark = text.charAt(start);
    if (mark === ",") continue;
    if (mark === "]" || mark === "}") depth--;
    else if (depth === wantedDepth) open = { line: scanner.getTokenStartLine() + 1, start };
    if (mark === "[" || mark === "{") depth++;
    else if (depth === wantedDepth)
      values.push({ line: open.line, source: text.slice(open.start, scanner.getPosition()) });
  }
  return depth === 0 ? values : undefined;
}

export function joinJsonValues(layout: JsonLayout, sources: readonly string[]): string {
  return layout === "array" ? `[\n  ${sources.join(",\n  ")}\n]\n` : sources.map((source) => `${source}\n`).join("");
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
