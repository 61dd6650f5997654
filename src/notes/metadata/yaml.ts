// Reads the few entries of YAML front matter that matter here. Simple values are read directly, because the parser would
// more than double the time that title queries take. A property test holds the two ways equal.
import { createRequire } from "node:module";
import type * as Yaml from "yaml";
import { lazy, memoize } from "../../io/collections.ts";
import type { Fields, WantedFields } from "./fields.ts";

const require = createRequire(import.meta.url);
const yaml = lazy((): typeof Yaml => require("yaml"));

const PARSER_OPTIONS = { schema: "failsafe", uniqueKeys: false, prettyErrors: false, logLevel: "silent" } as const;

/** A wanted key at the left margin, with the lines that continue it. A list in brackets may close at the margin. */
const entryPatternOf = memoize(
  ({ names, caseFlag }: WantedFields) =>
    new RegExp(
      String.raw`^(["']?)(${names.join("|")})\1[ \t]*:(?!\S)(.*(?:\n(?:[ \t#\]].*|-(?!\S).*|$))*)`,
      `gm${caseFlag}`,
    ),
);
/** Without quotes, these mean no value at all. */
const NULL = /^(?:~|null|Null|NULL)$/;
/** A block that is JSON, or indented as a whole, has no keys at the margin. */
const HAS_NO_MARGIN = /^(?:[ \t]*(?:#.*)?\n){0,100}(?:[ \t]+[^\s#]|\{)/;
const PLAIN = /^(?![\s\-?:,[\]{}#&*!|>'"%@`])(?!.*(?::(?!\S)|\s#))/;
/** JavaScript trims these, and YAML takes most of them for text. */
const UNUSUAL_SPACE = /[^\S \n]/;
const SINGLE_QUOTED = /^'((?:[^']|''){0,1000})'$/;
/** With the escapes that editors write: for a quote, a backslash and an emoji. */
const DOUBLE_QUOTED = /^"((?:[^"\\]|\\["\\]|\\U000[\dA-F]{5}){0,1000})"$/;
/** The YAML parser is slow, and so recursive that deep nesting can bring the process down. */
const MAX_PARSED_LENGTH = 100_000;
const MAX_DEPTH = 200;

/** Reads the wanted entries one by one, so that a broken line elsewhere hides nothing. `block` has `\n` line ends. */
export function readYamlFields(block: string, wanted: WantedFields): Fields {
  const fields: Fields = { values: {} };
  if (HAS_NO_MARGIN.test(block)) {
    return new RegExp(wanted.names.join("|"), wanted.caseFlag).test(block) ? parseFields(block, wanted) : fields;
  }
  const entry = entryPatternOf(wanted);
  entry.lastIndex = 0;
  for (let match = entry.exec(block); match; match = entry.exec(block)) {
    const name = wanted.nameOf(match[2] as string) as string;
    if (name in fields.values) continue;
    const simple = readSimpleValue(match[3] as string);
    // A value that refers to an anchor needs the rest of the block.
    const parsed = simple === undefined ? parseFields(/\s\*\w/.test(match[0]) ? block : match[0], wanted) : undefined;
    fields.values[name] = simple ?? parsed?.values[name];
    if (name === "title") fields.titleFault = parsed?.titleFault;
  }
  return fields;
}

/** Nearly every value is one plain line or a list of them, and needs no parser. */
function readSimpleValue(source: string): string | string[] | undefined {
  if (UNUSUAL_SPACE.test(source)) return undefined;
  const written = source.trimEnd();
  if (!written.includes("\n")) return readSimpleLine(written.trimStart());
  const [first = "", ...rest] = written.split("\n");
  // Dendron folds its longer titles. Line breaks in a value become spaces anyway.
  if (/^\s*[>|]-?\s*$/.test(first) && isIndentedAlike(rest)) return `${rest.join("\n")}\n`;
  const bullet = /^ *-(?!\S)/.exec(rest[0] as string)?.[0];
  if (
    first.trim() !== "" ||
    bullet === undefined ||
    !rest.every((line) => line === bullet || line.startsWith(`${bullet} `))
  )
    return undefined;
  return readSimpleList(rest.map((line) => line.slice(bullet.length)));
}

/** A line that is indented less than the first would be a comment, and no part of the text. */
function isIndentedAlike(lines: readonly string[]): boolean {
  const indent = /^ +(?=\S)/.exec(lines[0] as string)?.[0];
  return indent !== undefined && lines.every((line) => line.startsWith(indent));
}

function readSimpleLine(line: string): string | string[] | undefined {
  return /^\[[^[\]{}"']*\]$/.test(line) ? readSimpleList(line.slice(1, -1).split(",")) : readSimpleScalar(line);
}

function readSimpleList(written: readonly string[]): string[] | undefined {
  const items = written.map((item) => readSimpleScalar(item.trim()));
  return items.every((item) => item !== undefined) ? items : undefined;
}

function readSimpleScalar(text: string): string | undefined {
  if (PLAIN.test(text)) return NULL.test(text) ? "" : text;
  if (text.startsWith("'")) return SINGLE_QUOTED.exec(text)?.[1]?.replaceAll("''", "'");
  return DOUBLE_QUOTED.exec(text)?.[1]?.replace(/\\(?:U.{8}|.)/g, readEscape);
}

function readEscape(written: string): string {
  return written[1] === "U" ? String.fromCodePoint(Number.parseInt(written.slice(2), 16)) : written.slice(1);
}

/** An upper bound: brackets that are open, and the marks on one line that could each open a block. */
function isTooDeep(source: string): boolean {
  let brackets = 0;
  let marks = 0;
  for (const [mark] of source.matchAll(/[[\]{}\n]|[-?:](?=[ \t])/g)) {
    if (mark === "\n") marks = 0;
    else if ("[{".includes(mark)) brackets++;
    else if ("]}".includes(mark)) brackets = Math.max(0, brackets - 1);
    else marks++;
    if (brackets + marks > MAX_DEPTH) return true;
  }
  return false;
}

/** A whole file of settings, with every value as text. Throws if it is broken. */
export function parseYaml(source: string): unknown {
  if (isTooDeep(source)) throw new Error("it nests too deeply");
  const document = yaml().parseDocument(source, PARSER_OPTIONS);
  if (document.errors[0]) throw document.errors[0];
  return document.toJS();
}

function parseFields(source: string, wanted: WantedFields): Fields {
  const hasTitle = /title["']?\s*:/.test(source);
  if (isTooDeep(source)) return { values: {}, titleFault: hasTitle ? "it nests too deeply" : undefined };
  const { parseDocument, isAlias, isMap, isScalar, isSeq } = yaml();
  const fields: Fields = { values: {} };
  const document = parseDocument(source.slice(0, MAX_PARSED_LENGTH), PARSER_OPTIONS);
  const textOf = (node: unknown): string | undefined => {
    const resolved = isAlias(node) ? node.resolve(document) : node;
    if (!isScalar(resolved)) return undefined;
    const text = String(resolved.value ?? "");
    return resolved.type === "PLAIN" && NULL.test(text) ? "" : text;
  };
  for (const { key, value } of isMap(document.contents) ? document.contents.items : []) {
    const name = wanted.nameOf(textOf(key) ?? "");
    if (name === undefined || name in fields.values || !value) continue;
    const isBroken = document.errors.some(({ pos }) => pos[0] >= value.range[0] && pos[0] <= value.range[2]);
    if (!isBroken)
      fields.values[name] = isSeq(value) ? value.items.flatMap((item) => textOf(item) ?? []) : textOf(value);
  }
  const error = document.errors[0];
  if (error && fields.values.title === undefined && hasTitle) fields.titleFault = error.message;
  return fields;
}
