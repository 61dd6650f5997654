// Holds a part of a config to its schema, and words the first mistake with its line.
import * as z from "zod";
import { GigamindError } from "../io/errors.ts";
import { isObject, parseJson } from "../io/json-values.ts";
import type { ConfigSource, Keys } from "./source.ts";
import { holdsVariable, type Variables } from "./variables.ts";

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "keys with values",
  record: "keys with values",
};

/** A part of a config, with the keys that lead to it. */
export interface Part {
  source: ConfigSource;
  keys: Keys;
  value: unknown;
}

/** Checks all that can be checked without the environment, whose variables only the part in use needs. */
export function checkPart(schema: z.ZodType, part: Part): void {
  const mayYetFit = (value: unknown): boolean => holdsVariable(value) || readTypedText(value) !== undefined;
  const issue = findIssues(schema, part.value).find(
    ({ path }) => path.length === 0 || !mayYetFit(valueAt(part.value, path)),
  );
  if (issue) throw mistakeOf(issue, part);
}

/** The part with its variables filled in. It fits the schema, but has none of the schema's defaults yet. */
export function expandPart(schema: z.ZodType, part: Part, variables: Variables): Record<string, unknown> {
  const value = variables.expand(part.value, part.keys) as Record<string, unknown>;
  for (const { path } of findIssues(schema, value)) {
    const typed = readTypedText(valueAt(value, path));
    if (typed !== undefined && path.length > 0)
      Reflect.set(valueAt(value, path.slice(0, -1)) as object, path.at(-1) as PropertyKey, typed);
  }
  const [issue] = findIssues(schema, value);
  if (issue) throw new GigamindError(variables.secrets.redact(mistakeOf(issue, part).message));
  return value;
}

/** Text, from the environment or in quotes, has to serve where a number or a switch is wanted. */
function readTypedText(value: unknown): number | boolean | undefined {
  const typed = typeof value === "string" ? parseJson(value) : undefined;
  return typeof typed === "number" || typeof typed === "boolean" ? typed : undefined;
}

/** A key with nothing after it, as when its entries are commented out, counts as left out. */
export function withoutBlanks(value: unknown): unknown {
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([, item]) => item !== null && item !== undefined));
}

/** A misspelt key comes first, since it explains why another is missing. */
function findIssues(schema: z.ZodType, value: unknown): z.core.$ZodIssue[] {
  const isUnknownKey = ({ code }: z.core.$ZodIssue): number => Number(code === "unrecognized_keys");
  const issues = schema.safeParse(value, { error: wordIssue }).error?.issues ?? [];
  return issues.sort((a, b) => isUnknownKey(b) - isUnknownKey(a));
}

/** For a schema that has no message of its own. A message goes on from the key's name. */
function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "unrecognized_keys") {
    const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
    const letters = (key = ""): string => key.replace(/[-_ ]|s$/g, "").toLowerCase();
    const meant = known.find((key) => letters(key) === letters(issue.keys[0]));
    return meant ? `is unknown. Did you mean ${meant}?` : `is unknown. The keys here are ${known.join(", ")}`;
  }
  if (issue.input === undefined) return "is missing";
  if (issue.code === "invalid_type") return `takes ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
  return issue.code === "invalid_value" ? `takes one of ${issue.values.join(", ")}` : undefined;
}

function mistakeOf(issue: z.core.$ZodIssue, part: Part): GigamindError {
  const unknownKey = issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
  return mistakeAt(part.source, [...part.keys, ...issue.path, ...unknownKey], issue.message);
}

export function mistakeAt(source: ConfigSource, keys: Keys, message: string): GigamindError {
  const subject = keys.map(String).join(".") || "the config";
  return new GigamindError(`${source.placeOf(keys)}: ${subject} ${message}${/[.?}"]$/.test(message) ? "" : "."}`);
}

function valueAt(value: unknown, keys: Keys): unknown {
  return keys.reduce((parent, key) => (parent as Record<PropertyKey, unknown> | undefined)?.[key], value);
}
