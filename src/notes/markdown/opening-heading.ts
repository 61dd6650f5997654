// Finds the level 1 heading that opens a page, without parsing the page: title queries have no time for that.
import type { Dialect } from "../dialects/dialect.ts";
import { headingText } from "./heading-text.ts";
import { HiddenSpans } from "./hidden-spans.ts";
import { type Definitions, normalizeLabel } from "./markdown-links.ts";
import { findBlockRule, findMarkup, matchAt, type Source } from "./markup.ts";
import { isFilledIn } from "./plain-text.ts";

export interface OpeningHeading {
  text: string;
  /** Where its line starts. */
  start: number;
}

type WrittenHeading = OpeningHeading & { source: string };

/** More tags, badges and imports than this are a page's content. */
const MAX_SKIPPED = 200;
const SPACE = /\s*/;
const INDENT = /(?:^|[\r\n\ufeff])( {0,3})$/;
const ATX = /#[ \t][^\r\n]*/;
const UNDERLINED = /(?!>|[-*+#] |##|```|~~~|<!--)[^\r\n]+(?=(?:\r\n?|\n) {0,3}=+[ \t]*(?:[\r\n]|$))/;
const HTML = /<h1\b[^<>]*>[\s\S]{1,2000}?<\/h1>/i;
const IMAGE = String.raw`!\[[^[\]]*\](?:\([^()]*\)|\[[^[\]]*\])`;

/** What may stand above a title because it has no words to read: comments, scripts, tags, logos, badges, icons, definitions. */
const WORDLESS = new RegExp(
  [
    String.raw`<!--[\s\S]*?-->|%%[\s\S]*?%%`,
    String.raw`<script\b[\s\S]*?</script>|<style\b[\s\S]*?</style>|<head>[\s\S]*?</head>|</?(?!pre\b|code\b)[a-z][^<>]*>`,
    String.raw`${IMAGE}|\[(?:${IMAGE}|:[\w+-]+:)\](?:\([^()]*\)|\[[^[\]]*\])|!\[\[[^[\]]*\]\]`,
    String.raw`\[[^[\]^]+\]:[^\r\n]*`,
    // MyST's label for the heading below it.
    String.raw`\([^()\r\n]+\)=(?=\s)`,
  ].join("|"),
  "i",
);

export function findOpeningHeading(text: string, bodyStart: number, dialect: Dialect): OpeningHeading | undefined {
  let source: Source | undefined;
  for (let at = bodyStart, skipped = 0; at >= 0 && skipped < MAX_SKIPPED; skipped++) {
    at += (matchAt(SPACE, text, at) as string).length;
    const rule = findBlockRule(text, at, dialect);
    if (rule?.prose) return undefined;
    const heading = rule ? undefined : readHeading(text, at, dialect);
    // A title that is filled in is known only once the site is built.
    if (heading) return dialect.isSite && isFilledIn(heading, dialect) ? undefined : heading;
    source ??= new HiddenSpans(text);
    at = rule ? source.find(String.raw`[\r\n]|$`, rule.findEnd?.(source, at) ?? at) : skipWordless(source, at, dialect);
  }
  return undefined;
}

function readHeading(text: string, at: number, dialect: Dialect): WrittenHeading | undefined {
  const atx = matchAt(ATX, text, at);
  const html = atx ? undefined : matchAt(HTML, text, at);
  const written = atx ?? html ?? matchAt(UNDERLINED, text, at);
  if (written === undefined) return undefined;
  const indent = html ? "" : INDENT.exec(text.slice(Math.max(0, at - 4), at))?.[1];
  if (indent === undefined) return undefined;
  const definitions = written.includes("[") ? listLabels(text) : undefined;
  return {
    text: headingText(written, atx !== undefined, dialect, definitions),
    start: at - indent.length,
    source: written,
  };
}

function skipWordless(source: Source, at: number, dialect: Dialect): number {
  const wordless = matchAt(WORDLESS, source.text, at);
  return Math.max(findMarkup(source, at, dialect)?.end ?? -1, wordless === undefined ? -1 : at + wordless.length);
}

/** A title's plain text needs to know which labels are defined, but not where they lead. */
function listLabels(text: string): Definitions {
  const labels = [...text.matchAll(/^ {0,3}\[([^[\]]+)\]:/gm)].map(([, label]) => normalizeLabel(label as string));
  return Object.fromEntries(labels.map((label) => [label, { href: "", title: "" }]));
}
