import { createRequire } from "node:module";
import type * as Toml from "smol-toml";
import { describeError } from "../../io/errors.ts";
import type { Fields, WantedFields } from "./fields.ts";

const require = createRequire(import.meta.url);

export function readTomlFields(block: string, { names, caseFlag }: WantedFields): Fields {
  const topLevel = block.split(/^\[/m, 1)[0] as string;
  const whole = tryToParse(block);
  const fields: Fields = { values: {} };
  for (const name of names) {
    const line = new RegExp(String.raw`^[ \t]*["']?(${name})["']?[ \t]*=(.*)`, `m${caseFlag}`).exec(topLevel);
    if (!line) continue;
    // Beside a broken line, this one may still be fine by itself.
    const table = typeof whole === "string" ? tryToParse(line[0]) : whole;
    if (typeof table !== "string") fields.values[name] = asTyped(table[line[1] as string], line[2] as string);
    else if (name === "title") fields.titleFault = table;
  }
  return fields;
}

export function parseToml(source: string): Record<string, unknown> {
  const toml: typeof Toml = require("smol-toml");
  return toml.parse(source);
}

/** The table, or the reason why there is none. */
function tryToParse(source: string): Record<string, unknown> | string {
  try {
    return parseToml(source);
  } catch (error) {
    return describeError(error).split("\n")[0] as string;
  }
}

function asTyped(value: unknown, source: string): string | string[] | undefined {
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.filter((item) => typeof item === "string");
  const isTable = value === undefined || (typeof value === "object" && !(value instanceof Date));
  return isTable ? undefined : source.split("#")[0]?.trim();
}
