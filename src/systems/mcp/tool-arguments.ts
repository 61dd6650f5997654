// Works out from a tool's schema which arguments take the query, the number of results and the folder.
import type { Tool } from "@modelcontextprotocol/client";
import { only } from "../../io/collections.ts";
import { isObject } from "../../io/json-values.ts";
import { wordsOf } from "./tool-effects.ts";

/** Each is matched against an argument's words. Of the query's, an earlier one wins. */
const QUERY_NAMES = [
  /^(?:search )?query(?: text| string)?$|^(?:q|question|queries)$/,
  /^search(?: text| string| terms?| phrase)?$|^(?:keywords?|terms?|phrase)$/,
  /^(?:text|pattern|prompt|input)$/,
];
const LIMIT_NAME =
  /^(?:(?:top ?|max )?[kn]|(?:max|num|n|number of) ?(?:results|hits|matches|count|items|docs|documents|notes)|(?:results? )?(?:limit|count)|max|top|(?:page )?size|per page)$/;
const FOLDER_NAME = /^(?:(?:root|base|vault|notes|search) )?(?:path|dir|directory|folder|root)$/;

type Schema = Record<string, unknown>;

export interface Arguments {
  /** A template of the arguments that were found. */
  found: Record<string, unknown>;
  /** Whether the query's argument is called that, and isn't just the only text that the tool needs. */
  isQueryNamed: boolean;
  /** The required arguments for which no value is known. */
  missing: string[];
}

/** `given` has the arguments that the user wrote. `undefined` if no other takes the query. */
export function findArguments(tool: Tool, given: object): Arguments | undefined {
  const schemas = new Map(schemasOf(tool).filter(([name]) => !Object.hasOwn(given, name)));
  const required = (tool.inputSchema.required ?? []).filter((name) => !Object.hasOwn(given, name));
  const named = (pattern: RegExp, ...types: string[]): string[] =>
    [...schemas].filter(([name, schema]) => isCalled(name, pattern) && takes(schema, types)).map(([name]) => name);

  const queries = QUERY_NAMES.map((pattern) => named(pattern, "string", "array")).find(({ length }) => length > 0);
  const texts = required.filter((name) => takes(schemas.get(name), ["string"]) && !isCalled(name, FOLDER_NAME));
  const query = only(queries ?? texts);
  if (query === undefined) return undefined;
  // A bare query would match only a whole name in the top folder.
  const isGlob = query === "pattern" && /\bglobs?\b/i.test(String(schemas.get(query)?.description ?? tool.description));
  const text = isGlob ? "**/*{query|glob}*" : "{query}";
  const found: Arguments["found"] = { [query]: takes(schemas.get(query), ["string"]) ? text : [text] };
  const limits = named(LIMIT_NAME, "integer", "number");
  const limit = limits.find((name) => name === "limit") ?? limits[0];
  if (limit !== undefined) found[limit] = "{k}";
  for (const name of required.filter((other) => !Object.hasOwn(found, other))) {
    const schema = schemas.get(name) ?? {};
    const fixed = schema.default ?? schema.const ?? only(Array.isArray(schema.enum) ? schema.enum : []);
    const value = fixed ?? (isCalled(name, FOLDER_NAME) ? "{notes}" : undefined);
    if (value !== undefined) found[name] = value;
  }
  return {
    found,
    isQueryNamed: queries !== undefined,
    missing: required.filter((name) => !Object.hasOwn(found, name)),
  };
}

/** The most that the argument which is given `{k}` may be. */
export function findMostResults(tool: Tool, template: Record<string, unknown>): number | undefined {
  const [, schema] = schemasOf(tool).find(([name]) => template[name] === "{k}") ?? [];
  return choicesOf(schema).find(({ maximum }) => typeof maximum === "number")?.maximum as number | undefined;
}

function schemasOf({ inputSchema }: Tool): [string, Schema][] {
  return Object.entries(inputSchema.properties ?? {}).map(([name, schema]) => [name, isObject(schema) ? schema : {}]);
}

function isCalled(name: string, pattern: RegExp): boolean {
  return pattern.test(wordsOf(name).join(" "));
}

/** A schema without a type takes any. One that lists its values takes no query or count. */
function takes(schema: Schema | undefined, types: readonly string[]): boolean {
  const fits = ({ type, enum: values, $ref }: Schema): boolean =>
    !values && !$ref && (type === undefined || [type].flat().some((one) => types.includes(one as string)));
  return choicesOf(schema).some(fits);
}

/** Python's servers write an optional argument as a choice between its type and null. */
function choicesOf(schema: Schema = {}): Schema[] {
  const choices = schema.anyOf ?? schema.oneOf;
  return Array.isArray(choices) ? choices.filter(isObject) : [schema];
}
