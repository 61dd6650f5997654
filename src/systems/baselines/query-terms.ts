import { lazy } from "../../io/collections.ts";
import { detectLocale } from "../../text/detect-language.ts";
import { builtInLocales, isListed, type Locale } from "../../text/locales.ts";
import { templateFrames } from "../../text/templates.ts";

/** Longest first, so that the frame that explains most of a query wins. */
const frames = lazy(() =>
  [...builtInLocales().values()]
    .flatMap((locale) => templateFrames(locale).map((frame) => ({ ...frame, locale })))
    .sort((a, b) => b.before.length + b.after.length - a.before.length - a.after.length),
);

/** The terms worth searching for: without the question around the topic, and without common words if others remain. */
export function queryTerms(query: string, tokenize: (text: string) => string[]): string[] {
  const { topic, locale } = stripTemplate(query);
  const terms = [...new Set(tokenize(topic))];
  return keepUnlessNone(terms, (term) => !isListed(term.toLowerCase(), locale, "commonWords"));
}

export function keepUnlessNone<T>(terms: T[], isWanted: (term: T) => boolean): T[] {
  const kept = terms.filter(isWanted);
  return kept.length > 0 ? kept : terms;
}

function stripTemplate(query: string): { topic: string; locale: Locale } {
  for (const { before, after, locale } of frames()) {
    // A topic's own closing mark takes the place of the template's.
    const ending = query.endsWith(after) ? after : after.trim().length === 1 && before !== "" ? "" : undefined;
    if (ending !== undefined && query.startsWith(before) && query.length > before.length + ending.length) {
      return { topic: query.slice(before.length, query.length - ending.length), locale };
    }
  }
  return { topic: query, locale: detectLocale(query, builtInLocales()).locale };
}
