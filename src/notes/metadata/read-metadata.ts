import { collapseSpace, detach } from "../../text/fold.ts";
import type { Dialect } from "../dialects/dialect.ts";
import { isPlaceholder } from "../names.ts";
import { type Fields, wantedFieldsOf } from "./fields.ts";
import { readTomlFields } from "./toml.ts";
import { readYamlFields } from "./yaml.ts";

/** Some site generators name a language after the dashes. A script there is passed over, never run. */
const OPENING_FENCE = /(?:---(ya?ml|json|toml|js|javascript|coffee)?|\+\+\+)[ \t]*(?:\r\n?|\n)/y;
const CLOSING_DASHES = /[\r\n]---[ \t]*(?:\r\n?|\n|$)/g;
const CLOSING_PLUSES = /[\r\n]\+\+\+[ \t]*(?:\r\n?|\n|$)/g;
/** An object whose first key is quoted, up to the brace that closes it at the margin or on its first line. */
const BARE_JSON = /\{\s*"(?:[^\r\n]*\}|[\s\S]*?[\r\n]\})[ \t]*(?:\r\n?|\n|$)/y;

/** What a note says about itself, in front matter or in its dialect's properties. */
export interface Metadata {
  title: string | undefined;
  aliases: string[];
  language: string | undefined;
  /** The dialect's own `fields`, if it has any. A list has one item on each line. */
  fields: Record<string, string | undefined> | undefined;
  /** After the byte order mark and the front matter. */
  bodyStart: number;
  /** Set where a syntax error hides a title. */
  titleFault: string | undefined;
}

export function readMetadata(text: string, dialect: Dialect): Metadata {
  const { fields, bodyStart } = readFrontMatter(text, text.charCodeAt(0) === 0xfeff ? 1 : 0, dialect);
  const properties = dialect.readProperties?.(text, bodyStart);
  const values = properties ? { ...fields.values, ...properties } : fields.values;
  const title = toLine(values.title);
  return {
    title: title === undefined || isPlaceholder(title) ? undefined : title,
    aliases: values.aliases || values.alias ? [...new Set([...toList(values.aliases), ...toList(values.alias)])] : [],
    language: toLine(values.lang),
    fields: dialect.fields && Object.fromEntries(dialect.fields.map((name) => [name, toLines(values[name])])),
    bodyStart,
    titleFault: fields.titleFault,
  };
}

interface FrontMatter {
  language: string;
  written: string;
  bodyStart: number;
}

function readFrontMatter(text: string, start: number, dialect: Dialect): { fields: Fields; bodyStart: number } {
  const found = dialect.hasLooseFrontMatter ? findLoose(text, start) : findFenced(text, start);
  if (!found) return { fields: { values: {} }, bodyStart: start };

  const { language, written, bodyStart } = found;
  const block = written.includes("\r") ? written.replace(/\r\n?/g, "\n") : written;
  const read = language === "toml" ? readTomlFields : /^(?:ya?ml|json)$/.test(language) ? readYamlFields : undefined;
  try {
    return { fields: read?.(block, wantedFieldsOf(dialect)) ?? { values: {} }, bodyStart };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { fields: { values: {}, titleFault: "it is too large or nests too deeply" }, bodyStart };
  }
}

function findFenced(text: string, start: number): FrontMatter | undefined {
  OPENING_FENCE.lastIndex = start;
  const opening = OPENING_FENCE.exec(text);
  const closingFence = text[start] === "+" ? CLOSING_PLUSES : CLOSING_DASHES;
  closingFence.lastIndex = OPENING_FENCE.lastIndex - 1;
  const closing = opening && closingFence.exec(text);
  if (!opening || !closing) return undefined;
  return {
    language: opening[1] ?? (text[start] === "+" ? "toml" : "yaml"),
    written: text.slice(start + opening[0].length, closing.index + 1),
    bodyStart: closing.index + closing[0].length,
  };
}

function findLoose(text: string, from: number): FrontMatter | undefined {
  const start = from + Math.max(0, text.slice(from).search(/\S/));
  BARE_JSON.lastIndex = start;
  const written = BARE_JSON.exec(text)?.[0];
  return written === undefined
    ? findFenced(text, start)
    : { language: "json", written, bodyStart: start + written.length };
}

function toLine(value: string | string[] | undefined): string | undefined {
  if (typeof value !== "string") return undefined;
  return (value.includes("\n") ? collapseSpace(value) : value.trim()) || undefined;
}

function toLines(value: string | string[] = []): string | undefined {
  return detach([value].flat().join("\n").trim()) || undefined;
}

/** One line of aliases is a list with commas, as Obsidian long wrote it. */
function toList(value: string | string[] = []): string[] {
  return (typeof value === "string" ? value.split(",") : value).map(collapseSpace).filter((item) => item !== "");
}
