// A request as the user wants it sent: text with placeholders such as `{query}`, alone or within JSON.
import * as z from "zod";
import { GigamindError } from "../io/errors.ts";
import { isObject, parseJson } from "../io/json-values.ts";
import type { AnyRequest, ConnectionContext } from "./system.ts";

/** Without one of these a system couldn't know what is asked. */
const ASKING_NAMES = ["query", "anchor", "context", "file", "source", "id"];
const NAMES = [...ASKING_NAMES, "k", "notes", "source_note", "anchor_range", "language", "module_path"];
/** For a value that stands within another language, as `{query|json}` does within GraphQL. */
const ESCAPES: Record<string, (value: unknown) => string> = {
  json: (value) => JSON.stringify(value),
  glob: (value) => toText(value).replace(/[\\*?[\]{}()!]/g, "\\$&"),
};
/** `{{query}}` is left alone, for a server that has templates of its own. */
const PLACEHOLDER = new RegExp(
  String.raw`(?<!\{)\{(${NAMES.join("|")})(?:\|(${Object.keys(ESCAPES).join("|")}))?\}`,
  "g",
);
const WHOLE_PLACEHOLDER = /^\{(\w+)\}$/;
const STRING_OR_PLACEHOLDER = /"(?:[^"\\]|\\.)*"|\{\w+\}/g;

/** Gives a placeholder's value by its name. */
export type Values = (name: string) => unknown;

/** Any JSON. It may be given as text, as it stands in an engine's manual. */
export const templateSetting = z
  .unknown()
  .describe("What to send, with {query} and {k} where they belong.")
  .transform((written, context): unknown => {
    const complain = (message: string, path: PropertyKey[] = []): unknown =>
      context.issues.push({ code: "custom", message, path, input: written });
    const template = isJsonText(written) ? parseJsonText(written) : written;
    if (template === undefined) complain("starts like JSON, and is none");
    for (const [text, path] of listTexts(template)) {
      const name = WHOLE_PLACEHOLDER.exec(text)?.[1];
      if (name && !NAMES.includes(name)) complain(`has {${name}}, which is none of {${NAMES.join("}, {")}}`, path);
    }
    return template;
  })
  .optional();

export function valuesOf(request: AnyRequest, { root, aliases = {} }: ConnectionContext, origin: string): Values {
  const values: Record<string, unknown> = { ...request, notes: root };
  return (name) => {
    const value = values[aliases[name] ?? name];
    if (value === undefined) throw new GigamindError(`${origin} has {${name}}, which this task's requests don't hold.`);
    return value;
  };
}

/** The names of the placeholders anywhere in a template. */
export function listPlaceholders(template: unknown): string[] {
  return [...listTexts(template)].flatMap(([text]) =>
    [...text.matchAll(PLACEHOLDER)].map(([, name]) => name as string),
  );
}

export function holdsQuestion(template: unknown): boolean {
  return listPlaceholders(template).some((name) => ASKING_NAMES.includes(name));
}

/** A value that is one placeholder keeps its type. */
export function fillTemplate(template: unknown, values: Values): unknown {
  if (Array.isArray(template)) return template.map((item) => fillTemplate(item, values));
  if (isObject(template))
    return Object.fromEntries(Object.entries(template).map(([key, item]) => [key, fillTemplate(item, values)]));
  if (typeof template !== "string") return template;
  const name = WHOLE_PLACEHOLDER.exec(template)?.[1];
  return name === undefined ? fillText(template, values) : values(name);
}

export function fillText(text: string, values: Values, encode = (value: string): string => value): string {
  return text.replace(PLACEHOLDER, (_, name: string, language: string | undefined) => {
    const value = values(name);
    return encode((ESCAPES[language ?? ""] ?? toText)(value));
  });
}

export function toText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function* listTexts(value: unknown, path: PropertyKey[] = []): Generator<[text: string, path: PropertyKey[]]> {
  if (typeof value === "string") yield [value, path];
  else if (typeof value === "object" && value !== null)
    for (const [key, item] of Object.entries(value)) yield* listTexts(item, [...path, key]);
}

function isJsonText(written: unknown): written is string {
  return typeof written === "string" && /^\s*(?:\{\s*"|\[)/.test(written);
}

/** A number's placeholder stands without quotes there, as in `"size": {k}`. */
function parseJsonText(text: string): unknown {
  return parseJson(text.replace(STRING_OR_PLACEHOLDER, (token) => (token.startsWith('"') ? token : `"${token}"`)));
}
