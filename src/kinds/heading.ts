import { findHeading, type Range } from "../corpus/spans.ts";
import { pickById } from "../io/random.ts";
import type { HeadingFacts, NoteFacts } from "../notes/facts.ts";
import { matchAt } from "../notes/markdown/markup.ts";
import { isFilledIn } from "../notes/markdown/plain-text.ts";
import { isPlaceholder } from "../notes/names.ts";
import { MAX_TOPIC_LEVEL } from "../notes/sections.ts";
import { countCodePoints, excerpt, toNfc } from "../text/fold.ts";
import { isEmptyWord, isListed } from "../text/locales.ts";
import { DOT_LEADER } from "../text/sentences.ts";
import { topicKey } from "../text/templates.ts";
import { fitTemplate, headingInWords, qualifyTopic } from "../text/wording.ts";
import { splitRuns } from "../text/words.ts";
import type { Candidate, QueryKind, VaultContext } from "./kind.ts";
import { wordQuery } from "./wording.ts";

/** A heading in more notes than this comes from a template. */
const MAX_NOTES_PER_HEADING = 10;
/** A longer one is a paragraph that happens to have a rule below it. */
const MAX_HEADING_LENGTH = 300;
/** One ordinary word or number, or a numbered one such as `Step 2`. `HTTP` and `RawVec` are names, and stand alone. */
const ONE_WORD = /^(?:\p{Lu}?\p{Ll}+|\p{Cased}+ \d\d?|\d+)$/u;
/** The same in Chinese, Japanese and Korean, which have no capitals to show a name. */
const ONE_EAST_ASIAN_WORD = /^(?:[\p{sc=Han}\p{sc=Hiragana}]{1,4}|\p{scx=Katakana}+|\p{sc=Hangul}+)$/u;
/** Fields that don't open their note, as a slide's don't. Markdown takes the `---` below them for an underline. */
const STRAY_FRONT_MATTER = /^[a-z][\w-]*:(?: \S+|.*\r?\n *[a-z][\w-]*:[\s\S]*)\r?\n---[ \t]*$/;
const HEADING_LINE = /(?<=^|\ufeff)(?:[ \t]*(?:- )?#{1,6}(?!\S).*|.+(?=\r?\n {0,3}[=-]+[ \t]*$))/m;

/** A question about a heading, whose line or section is the expected span. */
export const heading: QueryKind<"heading"> = {
  name: "heading",
  purpose: "lookup",
  catches: ["titles-only", "cut-bodies"],
  addedBy: "includeHeaders",
  needs: { headings: true },
  prepare: (context) => (note) => {
    const candidates: Candidate[] = [];
    const headings = [...note.headings];
    if (headings.length === 0) return candidates;
    const ownKeys = new Set(headings.map(({ key }) => key));
    const seen = new Set([topicKey(note.title), context.topics().titleOf(note).key]);
    for (const found of headings) {
      if (found.level > MAX_TOPIC_LEVEL) continue;
      const { key } = found;
      const reason = seen.has(key) ? "duplicate" : reasonToSkip(found, note, context);
      seen.add(key);
      if (reason) context.report.skipped.add(reason);
      else candidates.push(ask(found, ownKeys, note, context));
    }
    return candidates;
  },
  reportDropped({ reason }, { skipped }): void {
    skipped.add(reason);
  },

  // A span with text covers the heading's line, and one without covers its whole section.
  findSpanFault(span, { topic }, { text, outline }): string | undefined {
    if (topic === undefined) return undefined;
    if (span.text !== undefined) return isWholeLine(span, text) ? undefined : "is no longer a whole line";
    const section = outline.findSection(topic);
    const isThatSection = section?.start === span.start && section.sectionEnd === span.end;
    return isThatSection || liesBetweenHeadings(span, topic, text)
      ? undefined
      : `is not the section "${excerpt(topic, 40)}"`;
  },
  findSpanAgain(span, { topic }, document): Range | undefined {
    const section = topic === undefined ? undefined : document.outline.findSection(topic);
    if (span.text !== undefined) return findHeading(span.text, document) ?? section;
    return section && { start: section.start, end: section.sectionEnd };
  },
};

function isWholeLine({ start, end }: Range, text: string): boolean {
  return /^[\r\n\ufeff]?$/.test(text.charAt(start - 1)) && /^[\r\n]?$/.test(text.charAt(end));
}

/**
 * An earlier release, or another dialect, may have read a heading's text or a section's end in another way. Its label
 * holds while the range still runs from a heading line with the topic's words to another, or to the note's end.
 */
function liesBetweenHeadings({ start, end }: Range, topic: string, text: string): boolean {
  const headingAt = (offset: number): string | undefined => matchAt(HEADING_LINE, text, offset);
  const words = new Set(splitRuns(headingAt(start) ?? ""));
  const hasTopic = words.size > 0 && splitRuns(topic).every((word) => words.has(word));
  return hasTopic && (end === text.length || (end > start && headingAt(end) !== undefined));
}

function reasonToSkip({ text, key, source }: HeadingFacts, note: NoteFacts, context: VaultContext): string | undefined {
  const { minHeadingLength, sharedTopics } = context.settings;
  const length = countCodePoints(toNfc(text));
  if (isListed(key, context.localeOf(note), "stoplist")) return "stoplist";
  if (length < Math.max(1, minHeadingLength)) return "too-short";
  if (length > MAX_HEADING_LENGTH) return "too-long";
  if (isPlaceholder(text) || isFilledIn({ text, source }, context.vault.dialect)) return "placeholder";
  // A converter takes such lines for headings, and their topics are on other pages.
  if (DOT_LEADER.test(text)) return "contents";
  if (STRAY_FRONT_MATTER.test(source)) return "metadata";
  const isBoilerplate = sharedTopics !== "keep" && context.topics().countNotesWithHeading(key) > MAX_NOTES_PER_HEADING;
  return isBoilerplate ? "boilerplate" : undefined;
}

/** On a site, a heading such as "Other" or "Length" is read below its page's title, and says little without it. */
function isVague({ text, key }: HeadingFacts, note: NoteFacts, { vault, localeOf }: VaultContext): boolean {
  const isPage = vault.dialect.isSite || note.titleSource === "heading";
  const isOneWord = (): boolean => [ONE_WORD, ONE_EAST_ASIAN_WORD].some((pattern) => pattern.test(toNfc(text)));
  return isPage && (isOneWord() || splitRuns(key).every((word) => isEmptyWord(word, localeOf(note))));
}

/** "Planter" and "Planters" are one topic to whoever asks, and to an engine that stems. */
function hasTwin(key: string, ownKeys: ReadonlySet<string>, note: NoteFacts, { topics }: VaultContext): boolean {
  const twin = key.endsWith("s") ? key.slice(0, -1) : `${key}s`;
  if (topics().isTitle(twin) && topics().titleOf(note).key !== twin) return true;
  return topics().countNotesWithHeading(twin) > Number(ownKeys.has(twin));
}

function ask(found: HeadingFacts, ownKeys: ReadonlySet<string>, note: NoteFacts, context: VaultContext): Candidate {
  const { topics, settings } = context;
  const { text: topic, key, start } = found;
  const locale = context.localeOf(note);
  const id = context.idOf(note, topic);
  const isShared =
    topics().isTitle(key) || topics().countNotesWithHeading(key) > 1 || hasTwin(key, ownKeys, note, context);
  const isQualified = settings.sharedTopics !== "keep" && (isShared || isVague(found, note, context));
  const words = headingInWords(topic, found.source);
  const title = topics().titleOf(note);
  const subject = isQualified ? qualifyTopic(words, title.distinct, locale) : words;
  const template = isQualified
    ? fitTemplate(locale.templates.explain, [words, title.words], subject, locale)
    : fitTemplate(pickById(id, locale.templates.heading), [words], subject, locale);
  const span =
    settings.span === "section"
      ? { note_path: note.path, start, end: found.sectionEnd }
      : { note_path: note.path, start, end: found.end, text: found.source };
  const { query, wordingTag } = wordQuery({ id, subject }, template, settings);
  return {
    kind: heading,
    id,
    topic,
    key,
    subject,
    isQualified,
    query,
    wordingTag,
    span,
  };
}
