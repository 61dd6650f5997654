import { only } from "../../io/collections.ts";
import type { Dialect } from "../../notes/dialect.ts";
import { type Body, type BodyParts, scanBody } from "../../notes/markdown/body.ts";
import { readMetadata } from "../../notes/metadata/read-metadata.ts";
import { findSection } from "../../notes/sections.ts";
import { fold, sliceWhole } from "../../text/fold.ts";
import { splitTerms } from "../../text/words.ts";
import { CONTEXT_LENGTH, type LinkRecord, type QueryRecord, type Span, splitContext } from "../records.ts";

const ATX_HEADING = /^ {0,3}#{1,6}[ \t][^\r\n]*$/;
/** The least context that must still stand beside an anchor. With less it could be another mention of the word. */
const MIN_CONTEXT = 10;

interface Range {
  start: number;
  end: number;
}

/** The span where its text is now; `undefined` if that is nowhere, or in several places. */
export function reanchorSpan(span: Span, query: QueryRecord, text: string, dialect: Dialect): Span | undefined {
  const topic = query.kind === "heading" ? query.topic : undefined;
  if (span.text === undefined) {
    const section = topic === undefined ? undefined : findSection(text, topic, dialect);
    return section && { ...span, start: section.start, end: section.sectionEnd };
  }
  const range =
    query.kind === "heading" || ATX_HEADING.test(span.text)
      ? (findHeading(span.text, text, dialect) ?? (topic === undefined ? undefined : findSection(text, topic, dialect)))
      : (only(findAll(span.text, text)) ??
        (query.kind === "keywords" ? findParagraph(query.query, text, dialect) : undefined));
  return range && { ...span, start: range.start, end: range.end, text: text.slice(range.start, range.end) };
}

function scan(text: string, dialect: Dialect, parts: BodyParts): Body {
  return scanBody(text, readMetadata(text, dialect).bodyStart, dialect, parts);
}

/** Only a real heading counts: the same line in a code block is none. */
function findHeading(source: string, text: string, dialect: Dialect): Range | undefined {
  return scan(text, dialect, { headings: true }).headings.find(({ start, end }) => text.slice(start, end) === source);
}

/** An edited paragraph is still the answer if it is the only one with all the keywords. */
function findParagraph(keywords: string, text: string, dialect: Dialect): Range | undefined {
  const wanted = splitTerms(fold(keywords));
  const matches = scan(text, dialect, { paragraphs: true }).paragraphs.filter(({ start, end }) => {
    const terms = new Set(splitTerms(fold(text.slice(start, end))));
    return wanted.every((term) => terms.has(term));
  });
  return only(matches);
}

/** Every occurrence, whichever line ends the note has now. */
function findAll(needle: string, text: string): Range[] {
  const unix = needle.replaceAll("\r\n", "\n");
  const ranges: Range[] = [];
  for (const spelling of new Set(needle === "" ? [] : [needle, unix, unix.replaceAll("\n", "\r\n")])) {
    for (let start = text.indexOf(spelling); start >= 0; start = text.indexOf(spelling, start + 1)) {
      ranges.push({ start, end: start + spelling.length });
    }
  }
  return ranges;
}

/** The link at the mention of its anchor that keeps clearly the most of its context. */
export function reanchorLink(record: LinkRecord, text: string): LinkRecord | undefined {
  const mentions = findAll(record.anchor, text);
  const range = record.context === undefined ? only(mentions) : bestByContext(mentions, splitContext(record), text);
  if (!range) return undefined;
  const context = record.context && sliceWhole(text, range.start - CONTEXT_LENGTH, range.end + CONTEXT_LENGTH);
  return { ...record, anchor_range: { ...record.anchor_range, ...range }, context };
}

function bestByContext(
  mentions: readonly Range[],
  sides: { before: string; after: string },
  text: string,
): Range | undefined {
  const [before, after] = [withoutReturns(sides.before), withoutReturns(sides.after)];
  const scored = mentions.map((range) => {
    const left = withoutReturns(text.slice(Math.max(0, range.start - 2 * CONTEXT_LENGTH), range.start));
    const right = withoutReturns(text.slice(range.end, range.end + 2 * CONTEXT_LENGTH));
    let [keptBefore, keptAfter] = [0, 0];
    while (keptBefore < before.length && before.at(-1 - keptBefore) === left.at(-1 - keptBefore)) keptBefore++;
    while (keptAfter < after.length && after[keptAfter] === right[keptAfter]) keptAfter++;
    return { range, kept: keptBefore + keptAfter };
  });
  const [best, second] = scored.sort((a, b) => b.kept - a.kept);
  const whole = before.length + after.length;
  if (!best || best.kept < Math.min(whole, MIN_CONTEXT)) return undefined;
  const lead = best.kept - (second?.kept ?? -Infinity);
  return lead >= (best.kept === whole ? 1 : MIN_CONTEXT) ? best.range : undefined;
}

function withoutReturns(text: string): string {
  return text.replaceAll("\r", "");
}
