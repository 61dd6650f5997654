// Takes a name apart as engines and people write them, before any document is looked at.
import { decodePercent } from "../notes/names.ts";

/** Captures the scheme, host, path and query. A Windows drive is no scheme, and neither is the start of `Kiln: a log`. */
const URI = /^(?:([a-z][a-z\d+.-]+):(?=\/)|(?=\/))(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?/i;
const WEB_SCHEME = /^(?:https?|file)$/i;
/** After a file's extension, a line and a column as editors write them, or a symbol as in `kiln.py::Kiln.fire`. */
const LINE_OR_SYMBOL = /(?<=\.[a-z]{1,10})(?::\d+(?:[:-]\d+)?|::?[a-z_$][\w$.:]*)$/i;
/** A chunk's number: `kiln_chunk_3`, and after a note's extension also `kiln.md-3` and `kiln.md::3`. */
export const CHUNK_NUMBER =
  /(?:[_:-]{1,2}chunk[_:-]{0,2}|(?<=\.(?:mdx?|markdown))(?:[_:-]{1,2}(?:part|page))?[_:-]{1,2})\d+$/i;
/** A match as `grep -n` prints it, with the path in the first group. */
const GREP_LINE = /^(.+?\.[a-z]{1,10}):\d+:/i;
/** A `#` that is part of a name, as in `C# basics` and `C#.md`. */
const NO_SECTION = /^#(?: |\.(?:mdx?|markdown)(?![a-z]))/i;

/** One way to read a name. */
export interface Reading {
  /** Without scheme, host, query and section. It starts with `/` if it was a URL or an absolute path. */
  text: string;
  /** What stood in a host's place in a URI such as `qmd://vault/a.md`. It may be the first folder just as well. */
  host?: string;
}

/** The readings of a name, the likeliest first. Outside a URL, a `#` or a `%20` may well be part of a file's name. */
export function readName(name: string): Reading[] {
  // The line's text may end in another file's name.
  const grepped = GREP_LINE.exec(name)?.[1] ?? [];
  const literal: Reading[] = [grepped, name, withoutPlace(name)].flat().map((text) => ({ text }));
  const fromUri = readUri(name);
  const readings = fromUri?.isUrl ? fromUri.readings : [...literal, ...(fromUri?.readings ?? [])];
  // Obsidian Publish writes a space as `+`.
  if (fromUri?.isUrl && name.includes("+"))
    readings.push(...readings.map((reading) => ({ ...reading, text: reading.text.replaceAll("+", " ") })));
  return readings.flatMap((reading) => {
    const decoded = { text: decodePercent(reading.text), host: reading.host && decodePercent(reading.host) };
    if (decoded.text === reading.text && decoded.host === reading.host) return [reading];
    return fromUri?.isUrl ? [decoded, reading] : [reading, decoded];
  });
}

/** The name without the section, chunk or line that ends it. */
function withoutPlace(name: string): string[] {
  const cuts = [name.lastIndexOf("#"), name.indexOf("#")].filter((at) => at > 0 && !NO_SECTION.test(name.slice(at)));
  const stems = [
    ...cuts.map((at) => name.slice(0, at)),
    name.replace(LINE_OR_SYMBOL, ""),
    name.replace(CHUNK_NUMBER, ""),
  ];
  return [...new Set(stems)].filter((stem) => stem !== name);
}

/** `undefined` for a name that has no scheme and doesn't start with `/`. */
function readUri(name: string): { isUrl: boolean; readings: Reading[] } | undefined {
  // A site of one page keeps its paths after `#/`.
  const [whole, scheme, host, path = "", query] = URI.exec(name.replace(/\/(?:index\.html)?#!?\//, "/")) ?? [];
  if (whole === undefined) return undefined;
  const isUrl = scheme !== undefined;
  const isLogseq = scheme?.toLowerCase() === "logseq";
  if (query && (path.length <= 1 || isLogseq)) {
    // The query is all that tells the page, as in `obsidian://open?file=Raku` and `logseq://graph/notes?page=Raku`.
    const named = (isLogseq ? /(?:^|&)page=([^&]+)/ : /(?:^|&)(?:file|path)=([^&]+)/).exec(query)?.[1];
    // Obsidian puts a heading after an escaped `#`, and Logseq has no such sign.
    const texts = named ? [named, ...(isLogseq ? [] : withoutPlace(decodePercent(named)))] : [];
    return { isUrl, readings: texts.map((text) => ({ text })) };
  }
  const hasOwnScheme = isUrl && !WEB_SCHEME.test(scheme);
  if (hasOwnScheme && path === "") return { isUrl, readings: host ? [{ text: host }] : [] };
  // Many programs put a path after `file://` as it is, with any `#` or `?` in it.
  const unescaped = isUrl && !/^http/i.test(scheme) ? name.slice(`${scheme}://${host}`.length) : "";
  // With hyphens, a chunk's number could be the end of a page's own address.
  const paths = [unescaped, ...withoutPlace(unescaped), path || "/", path.replace(/_chunk_?\d+$/i, "")];
  const texts = new Set(paths.filter((text) => text.startsWith("/")));
  return { isUrl, readings: [...texts].map((text) => ({ text, host: hasOwnScheme ? host : undefined })) };
}
