// `[text](address)`, and the reference links `[text][label]`, `[label][]` and `[label]` with their `[label]: address`.
import type { Dialect } from "../dialects/dialect.ts";
import type { Stretch } from "./hidden-spans.ts";
import { type Link, type LinkRole, splitAddress } from "./link.ts";

/** Link reference definitions, by their normalized label. */
export type Definitions = Record<string, { href: string; title: string }>;

/** A pair of brackets in running text, with the role that it would have as a link. */
export interface Brackets extends Stretch {
  role: LinkRole;
}

/** CommonMark's limit. */
const MAX_LABEL_LENGTH = 999;
const TITLE = String.raw`(?:"[^"]*"|'[^']*'|\([^()]*\))`;
const ADDRESS = String.raw`[^\s()]*(?:\([^\s()]*\)[^\s()]*)*`;
/** Template tags are filled in before the Markdown is read, so the spaces in them end no address. */
const templatedAddress = (inTag: string): string =>
  String.raw`[^\s(){]*(?:(?:\{\{${inTag}*\}\}|\{%${inTag}*%\})[^\s(){]*){1,9}`;

/** What follows a link's text. The address is in the first group or the second. */
export const DESTINATION = destinationPattern(ADDRESS);
export const TEMPLATED_DESTINATION = destinationPattern(`${templatedAddress("[^{}]")}|${ADDRESS}`);

/** A definition on one line, with its label in the first group and its address in the second or third. */
export const DEFINITION_LINE = new RegExp(
  String.raw`\[([^[\]\n]{1,999})\]:[ \t]*(?:<([^<>\n]*)>|(${templatedAddress("[^{}\\n]")}|\S+))(?:[ \t]+(?:"[^"\n]*"|'[^'\n]*'|\([^()\n]*\)))?[ \t]*(?=\n|$)`,
  "y",
);

function destinationPattern(address: string): RegExp {
  return new RegExp(String.raw`\(\s{0,20}(?:<([^<>\r\n]*)>|(${address}))(?:\s{1,20}${TITLE})?\s{0,20}\)`, "y");
}

/** As markdown-it does it, so that its definitions are found. */
export function normalizeLabel(label: string): string {
  return label.trim().replace(/\s+/g, " ").toLowerCase().toUpperCase();
}

/** A link without text, or around another link or an image, has no words that could take its place. */
export function markdownLink({ start, end, role }: Brackets, text: string, address: string, dialect: Dialect): Link {
  const { target, section, lookup } = dialect.readDestination?.(address) ?? splitAddress(address);
  const label = text.trim() || undefined;
  const isNested = label === undefined && role !== "embed" && role !== "definition";
  return {
    syntax: "markdown",
    role: isNested ? "nested" : role,
    start,
    end,
    target,
    section,
    label,
    vault: undefined,
    lookup,
  };
}

/**
 * Adds the reference links to the links that the scan found. That has to wait for the end of the note, since only the
 * definitions tell a link from any other text in brackets. `pairs` are in the order of their ends, as the result is.
 */
export function withReferenceLinks(
  links: readonly Link[],
  pairs: readonly Brackets[],
  note: { text: string; definitions: Definitions; dialect: Dialect },
): Link[] {
  const { text, definitions, dialect } = note;
  const insideOf = ({ start, end }: Stretch): string => text.slice(start + 1, end - 1);
  const all = [...links];
  for (let index = 0; index < pairs.length; index++) {
    const pair = pairs[index] as Brackets;
    if (pair.end - pair.start > MAX_LABEL_LENGTH) continue;
    const second = pairs[index + 1]?.start === pair.end ? pairs[index + 1] : undefined;
    const label = normalizeLabel((second && insideOf(second).trim()) || insideOf(pair));
    if (!Object.hasOwn(definitions, label)) continue;
    const { href } = definitions[label] as Definitions[string];
    all.push(markdownLink({ ...pair, end: (second ?? pair).end }, insideOf(pair), href, dialect));
    if (second) index++;
  }
  all.sort((a, b) => a.end - b.end);
  return all.map((link, index) => ((all[index - 1]?.end ?? 0) > link.start ? asHolder(link) : link));
}

function asHolder(link: Link): Link {
  return { ...link, label: undefined, role: link.role === "embed" ? "embed" : "nested" };
}

export function definitionLinks(definitions: Definitions, dialect: Dialect): Link[] {
  return Object.entries(definitions).map(([label, { href }]) =>
    markdownLink({ start: 0, end: 0, role: "definition" }, label, href, dialect),
  );
}
