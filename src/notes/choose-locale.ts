import { groupBy, Tally } from "../io/collections.ts";
import { type Detection, detectLocale, isAllLatin, localeForTag, writingOf } from "../text/detect-language.ts";
import { ENGLISH, type Locale, type Locales } from "../text/locales.ts";
import { stripMarkup } from "./markdown/strip-markup.ts";
import type { Metadata } from "./metadata/read-metadata.ts";

const SAMPLE_LENGTH = 2000;
const LATIN_SAMPLE_LENGTH = 600;
/** A note may open with badges or code. If less than this share of its sample is prose, prose is sought so far in. */
const MIN_PROSE_SHARE = 0.25;
const SEARCH_LENGTH = 100_000;
const BADGES = /\[!\[.*/g;
/** Badges, link definitions and rows of links, whose words are names. */
const LINE_OF_LINKS = /^[ \t]*!?\[(?!\[).*/gm;

/** `language` is `auto`, or that of every note. */
export function chooseLocale(
  { text, title, metadata }: { text: string; title: string; metadata: Metadata },
  language = ENGLISH,
  locales: Locales,
): Detection {
  const named = language === "auto" ? localeForTag(metadata.language, locales) : locales.get(language);
  if (named) return { locale: named, isGuess: false };
  return detectLocale(`${title}\n${sampleProse(text.slice(metadata.bodyStart), title)}`, locales);
}

export interface NoteLanguage {
  language: string;
  /** The note has too few words to tell, as a shopping list has. */
  isLanguageGuessed: boolean;
}

/** A note that doesn't show its language takes the one that over half of the notes in its script do show. */
export function settleLanguages(notes: readonly NoteLanguage[], locales: Locales): void {
  const byScript = groupBy(notes, ({ language }) => writingOf(locales.get(language) as Locale));
  for (const alike of byScript.values()) {
    const shown = new Tally();
    for (const { language, isLanguageGuessed } of alike) if (!isLanguageGuessed) shown.add(language);
    const main = shown.names().find((language) => shown.count(language) * 2 > alike.length);
    for (const note of alike) if (main && note.isLanguageGuessed) note.language = main;
  }
}

function sampleProse(body: string, title: string): string {
  const opening = body.slice(0, SAMPLE_LENGTH);
  // Text in Latin letters alone has no scripts to weigh, and its first words settle the language.
  const sample = isAllLatin(title) && isAllLatin(opening) ? opening.slice(0, LATIN_SAMPLE_LENGTH) : opening;
  const prose = stripMarkup(sample);
  if (sample.length === body.length || prose.replace(BADGES, "").length >= sample.length * MIN_PROSE_SHARE)
    return prose;
  const further = stripMarkup(body.slice(0, SEARCH_LENGTH)).replace(LINE_OF_LINKS, "");
  return further.replace(/\s+/g, " ").trim().slice(0, SAMPLE_LENGTH) || prose;
}
