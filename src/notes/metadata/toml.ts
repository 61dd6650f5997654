import { createRequire } from "node:module";
import type * as Toml from "smol-toml";
import { describeError } from "../../io/errors.ts";
import { FIELD_NAMES, type FieldName, type Fields } from "./fields.ts";

const require = createRequire(import.meta.url);

export function readTomlFields(block: string): Fields {
  const topLevel = block.split(/^\[/m, 1)[0] as string;
  const whole = parseToml(block);
  const fields: Fields = { values: {} };
  for (const name of FIELD_NAMES) {
    const line = findLine(topLevel, name);
    if (!line) continue;
    // Beside a broken line, this one may still be fine by itself.
    const table = typeof whole === "string" ? parseToml(line[0]) : whole;
    if (typeof table !== "string") fields.values[name] = asTyped(table[name], line[1] as string);
    else if (name === "title") fields.titleFault = table;
  }
  return fields;
}

function findLine(block: string, name: FieldName): RegExpExecArray | null {
  return new RegExp(String.raw`^[ \t]*["']?${name}["']?[ \t]*=(.*)`, "m").exec(block);
}

/** The table, or the reason why there is none. */
function parseToml(source: string): Record<string, unknown> | string {
  const toml: typeof Toml = require("smol-toml");
  try {
    return toml.parse(source);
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
