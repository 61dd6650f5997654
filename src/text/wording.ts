// Chooses the wording that fits a topic. A template such as "What is …?" was written for the name of one thing, and
// titles are as often plurals, activities, questions or whole sentences.
import { memoize } from "../io/collections.ts";
import { englishLocale, type Locale } from "./locales.ts";
import { trimColons } from "./templates.ts";

/** The template that asks a topic as it stands. */
const AS_IT_STANDS = "{topic}";

const PUNCTUATION = /(?![-_'’])\p{P}/u;
/** A full stop or `!` after one word is more often part of a name, as in `Yahoo!` or `etc.` */
const CLOSED_SENTENCE = /[?？。！؟]$| \S+!$| \S+ (?!(?:etc|inc|ltd|co)\.)[^.\s]{2,}\.$/i;
const VERSION = /^(?:v\d+\.\d+|v?\d+\.\d+\.\d+(?:-[a-z][\w.]*)?)$/i;
/** A version with the date of its release: `1.2.0 (2031-04-09)`, `[1.2.0] - April 9, 2031`. */
const DATED_VERSION =
  /^\[?(v?\d+\.\d+[\w.-]*)\]?[\s–—:(/-]+(?:\d{4}-\d\d-\d\d|(?:\d\d? \p{L}+|\p{L}+\.? \d\d?\w{0,2},) \d{4})\)?$/iu;
/** What is left at the start of a heading when an icon before it is gone. */
const LEADING_DASH = /^[-–—·•|] +(?=\S)/;
const SMALL_PRINT = /<small>([^<>]+)<\/small>/;
const QUESTION_MARK = /[?？؟]/;
/** No pattern needs more of a topic than this to judge it. */
const JUDGED_LENGTH = 300;

/** A heading as someone would ask for it. `source` is its line, where small print at the end shows as a side remark. */
export function headingInWords(heading: string, source: string): string {
  const remark = SMALL_PRINT.exec(source)?.[1]?.trim();
  const words = (remark && heading.endsWith(remark) && heading.slice(0, -remark.length).trim()) || heading;
  return DATED_VERSION.exec(words)?.[1] ?? words.replace(LEADING_DASH, "");
}

/** Whether the text is a question or a sentence by itself, so that any template around it would be one too many. */
function isSentence(text: string, locale: Locale): boolean {
  if (text.length > JUDGED_LENGTH) return false;
  if (CLOSED_SENTENCE.test(text) || locale.sentence.test(text)) return true;
  // Notes in other scripts often have English titles, and there no word can be mistaken for an English one.
  return (locale.script ?? "latin") !== "latin" && englishLocale().sentence.test(text);
}

/**
 * The wanted template if it fits, and else one that does. `subject` is made of the `parts`: the topic, and a title if that qualifies it.
 * The locale's `explain` is the way out, since an instruction takes any noun, whatever its number.
 */
export function fitTemplate(wanted: string, parts: readonly string[], subject: string, locale: Locale): string {
  if (parts.some((part) => isSentence(part, locale))) return AS_IT_STANDS;
  const topic = parts[0] as string;
  if (VERSION.test(topic)) return locale.templates.release ?? locale.templates.explain;
  const isOneThing = topic.length <= JUDGED_LENGTH && !locale.notOneThing.test(topic);
  const fits = !PUNCTUATION.test(subject) && (isOneThing || !QUESTION_MARK.test(wanted));
  return fits ? wanted : locale.templates.explain;
}

/** Says where a topic is. A sentence is never put inside another: then the place just comes first. */
export function qualifyTopic(topic: string, context: string, locale: Locale): string {
  const place = trimColons(context);
  if (isSentence(topic, locale) || isSentence(context, locale)) {
    return /[.?!。？！]$/.test(place) ? `${place} ${topic}` : `${place}: ${topic}`;
  }
  const bare = trimColons(topic, ".。");
  let qualified = "";
  for (const part of splitAtSlots(locale.templates.qualified))
    qualified += part === "{topic}" ? bare : part === "{context}" ? place : part;
  return qualified;
}

const splitAtSlots = memoize((template: string) => template.split(/(\{topic\}|\{context\})/));
