import { collapseSpace } from "../../text/fold.ts";
import type { Dialect } from "../dialects/dialect.ts";
import type { Fields } from "./fields.ts";
import { readTomlFields } from "./toml.ts";
import { readYamlFields } from "./yaml.ts";

/** Some site generators name a language after the dashes. A script there is passed over, never run. */
const OPENING_FENCE = /(?:---(ya?ml|json|toml|js|javascript|coffee)?|\+\+\+)[ \t]*(?:\r\n?|\n)/y;
const CLOSING_DASHES = /[\r\n]---[ \t]*(?:\r\n?|\n|$)/g;
const CLOSING_PLUSES = /[\r\n]\+\+\+[ \t]*(?:\r\n?|\n|$)/g;

/** What a note says about itself, in front matter or in its dialect's properties. */
export interface Metadata {
  title: string | undefined;
  aliases: string[];
  language: string | undefined;
  /** After the byte order mark and the front matter. */
  bodyStart: number;
  /** Set where a syntax error hides a title. */
  titleFault: string | undefined;
}

export function readMetadata(text: string, dialect: Dialect): Metadata {
  const { fields, bodyStart } = readFrontMatter(text, text.charCodeAt(0) === 0xfeff ? 1 : 0);
  const properties = dialect.readProperties?.(text, bodyStart);
  const values = properties ? { ...fields.values, ...properties } : fields.values;
  return {
    title: toLine(values.title),
    aliases: values.aliases || values.alias ? [...new Set([...toList(values.aliases), ...toList(values.alias)])] : [],
    language: toLine(values.lang),
    bodyStart,
    titleFault: fields.titleFault,
  };
}

function readFrontMatter(text: string, start: number): { fields: Fields; bodyStart: number } {
  OPENING_FENCE.lastIndex = start;
  const opening = OPENING_FENCE.exec(text);
  const closingFence = text[start] === "+" ? CLOSING_PLUSES : CLOSING_DASHES;
  closingFence.lastIndex = OPENING_FENCE.lastIndex - 1;
  const closing = opening && closingFence.exec(text);
  if (!opening || !closing) return { fields: { values: {} }, bodyStart: start };

  const written = text.slice(start + opening[0].length, closing.index + 1);
  const block = written.includes("\r") ? written.replace(/\r\n?/g, "\n") : written;
  const language = opening[1] ?? (text[start] === "+" ? "toml" : "yaml");
  const read = language === "toml" ? readTomlFields : /^(?:ya?ml|json)$/.test(language) ? readYamlFields : undefined;
  const bodyStart = closing.index + closing[0].length;
  try {
    return { fields: read?.(block) ?? { values: {} }, bodyStart };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { fields: { values: {}, titleFault: "it is too large or nests too deeply" }, bodyStart };
  }
}

function toLine(value: string | string[] | undefined): string | undefined {
  if (typeof value !== "string") return undefined;
  return (value.includes("\n") ? collapseSpace(value) : value.trim()) || undefined;
}

/** One line of aliases is a list with commas, as Obsidian long wrote it. */
function toList(value: string | string[] = []): string[] {
  return (typeof value === "string" ? value.split(",") : value).map(collapseSpace).filter((item) => item !== "");
}
