import { statSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type * as Yaml from "yaml";
import { lazy } from "../io/collections.ts";
import { describeError, GigamindError } from "../io/errors.ts";
import { formatMegabytes } from "../io/limits.ts";
import { readRequiredText } from "../io/read.ts";

const MAX_CONFIG_BYTES = 1024 * 1024;
/** Unquoted, YAML takes `{query}` for a map with one empty entry. */
const BARE_PLACEHOLDER = /^\{\w+\}$/;

const require = createRequire(import.meta.url);
const yaml = lazy((): typeof Yaml => require("yaml"));

/** The way to a value, such as `["systems", "elastic", "results"]`. */
export type Keys = readonly PropertyKey[];

/** A config as it was written, before it is checked. */
export interface ConfigSource {
  /** What messages call it. */
  name: string;
  /** Where its relative paths start. */
  folder: string;
  value: unknown;
  /** Where a value was written, as `file:line`. One that is missing gets the line of what should hold it. */
  placeOf(keys: Keys): string;
}

export function sourceOfObject(value: object): ConfigSource {
  return { name: "the config", folder: ".", value, placeOf: () => "config" };
}

export function readConfigFile(file: string): ConfigSource {
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_CONFIG_BYTES)
    throw new GigamindError(`The config ${file} is over the limit of ${formatMegabytes(MAX_CONFIG_BYTES)}.`);
  const text = readRequiredText("the config", file).text.replace(/\r\n?/g, "\n");
  const { LineCounter, parseDocument, Scalar, visit } = yaml();
  const lineCounter = new LineCounter();
  // A pretty error quotes its line, which may hold a secret.
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false, logLevel: "error" });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const fail = (offset: number, cause: string): never => {
    const line = lineAt(offset);
    throw new GigamindError(`${file}:${line}: not YAML: ${cause}.${adviseOn(text.split("\n")[line - 1] ?? "")}`);
  };

  const [error] = document.errors;
  if (error) fail(error.pos[0], error.code === "MULTIPLE_DOCS" ? "a second document starts here" : error.message);
  visit(document, {
    Map(_, { range }): Yaml.Scalar | undefined {
      const written = range ? text.slice(range[0], range[1]) : "";
      return BARE_PLACEHOLDER.test(written) ? Object.assign(new Scalar(written), { range }) : undefined;
    },
    Alias(_, alias, ancestors): void {
      const anchored = alias.resolve(document);
      if (!anchored || ancestors.includes(anchored))
        fail(alias.range?.[0] ?? 0, "an alias (*name) needs an anchor (&name) that has ended before it");
    },
  });
  let value: unknown;
  try {
    value = document.toJS();
  } catch (cause) {
    fail(0, describeError(cause));
  }
  return {
    name: file,
    folder: path.dirname(file),
    value,
    placeOf: (keys) => `${file}:${lineAt(offsetOf(document.contents, keys) ?? 0)}`,
  };
}

function adviseOn(line: string): string {
  if (/^ *\t/.test(line)) return " Indent with spaces.";
  if (/[“”‘’\u00a0]/.test(line)) return " The line has curly quotes or a no-break space: type plain ones.";
  if (/"[^"]*\\/.test(line)) return " Put text with a backslash in 'single quotes'.";
  return /\$\{|\{\w+\}|: .*: /.test(line) ? " Put text that holds { } or a colon in quotes." : "";
}

/** The offset of the deepest key or item on the way that is there. */
function offsetOf(node: unknown, [key, ...rest]: Keys): number | undefined {
  const { isMap, isNode, isSeq } = yaml();
  if (key === undefined) return undefined;
  const pair = isMap(node) ? node.items.find((item) => String(item.key) === String(key)) : undefined;
  const item = isSeq(node) ? node.items[Number(key)] : undefined;
  const start = pair?.key ?? item;
  return offsetOf(pair?.value ?? item, rest) ?? (isNode(start) ? start.range?.[0] : undefined);
}
