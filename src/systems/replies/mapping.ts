// Where a system's own kind of reply has the list of results, and where each result has the name of its note.
import * as z from "zod";
import { only } from "../../io/collections.ts";
import { isObject } from "../../io/json-values.ts";
import { malformed } from "../reply.ts";

/** The path to a value itself: a reply that is the list, or a result that is the name. */
export const WHOLE = ".";

const path = (what: string): z.ZodOptional<z.ZodString> => z.string().min(1).optional().describe(what);

export const mappingSchema = z.strictObject({
  list: path("The path to the list of results, such as hits.hits. End it in ? if an empty list is left out."),
  note: path("The path, within a result, to the note's path, address or title."),
  score: path("The path to its score, where higher is better."),
  text: path("The path to its passage."),
  start: path("The path to the offset at which its passage starts."),
  end: path("The path to the offset at which its passage ends."),
  empty: z.string().min(1).optional().describe("What a reply in plain text says when nothing was found."),
});

export type Mapping = z.output<typeof mappingSchema>;

/** A result's fields beside its note. */
export const DETAILS = ["score", "text", "start", "end"] as const;

/** Follows keys and list positions, as in `hits.0.path` or `hits[0].path`. A key may have dots of its own. */
export function valueAt(value: unknown, written: string): unknown {
  return follow(value, keysOf(written));
}

export function keysOf(written: string): string[] {
  const dotted = written.replace(/^\$(?=[.[]|$)/, "").replace(/\[(\d*)\]/g, ".$1");
  return dotted.split(".").filter((key) => key !== "");
}

function follow(value: unknown, keys: readonly string[]): unknown {
  if (keys.length === 0 || value === null) return value;
  if (typeof value !== "object") return undefined;
  for (let count = 1; count <= keys.length; count++) {
    const key = keys.slice(0, count).join(".");
    const found = Object.hasOwn(value, key) ? follow(Reflect.get(value, key), keys.slice(count)) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The results of a reply; `undefined` if it has no list there. */
export function listAt(reply: unknown, list: string): unknown[] | undefined {
  const found = valueAt(reply, list.replace(/\?$/, ""));
  if (Array.isArray(found)) return found;
  // Output with a JSON value for each result is no list when there is just one.
  if (list === WHOLE) return isObject(found) ? [found] : undefined;
  // Go writes an empty list as null.
  return isObject(reply) && (found === null || (found === undefined && list.endsWith("?"))) ? [] : undefined;
}

/** The name at a path of a result. It may be a number, and Solr and others put each value in a list. */
export function nameAt(result: unknown, note: string): string | undefined {
  const found = unwrap(valueAt(result, note));
  return typeof found === "string" || Number.isSafeInteger(found) ? String(found) : undefined;
}

/** A result in the form that tasks read: `{note, score, text, start, end}`. */
export function mapResult(result: unknown, mapping: Mapping & { note: string }): Record<string, unknown> {
  const note = nameAt(result, mapping.note);
  if (note === undefined) throw malformed(`a note's name at "${mapping.note}" of each result`, result);
  const mapped: Record<string, unknown> = { note };
  for (const field of DETAILS) {
    const found = mapping[field] === undefined ? undefined : unwrap(valueAt(result, mapping[field]));
    if (found === undefined || found === null) continue;
    const isNumeral = field !== "text" && typeof found === "string" && Number.isFinite(Number.parseFloat(found));
    mapped[field] = isNumeral ? Number(found) : found;
  }
  // Many splitters record only where a chunk starts. Its text then places it.
  if ("start" in mapped && "text" in mapped && mapping.end === undefined) mapped.start = undefined;
  return mapped;
}

function unwrap(value: unknown): unknown {
  return Array.isArray(value) ? (only(value) ?? value) : value;
}
