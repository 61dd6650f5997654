// A query's text is looked for in source code by its letters alone, so that it is found however it is wrapped, marked
// up or capitalized there.

import { toCommonMarkup } from "./doc-dialects.ts";
import { fold } from "./fold.ts";
import { replaceMatches } from "./replace-matches.ts";

/** Markup with letters of its own, which would stand between the words of a sentence. */
const MARKUP = new RegExp(
  [
    // The target of a link that has a label, in Javadoc and in Markdown.
    /\{@link\w{0,5}\s+[^\s(|{}]{1,200}(?:\([^(){}]{0,200}\))?[\s|]+(?=[^\s{}])|\]\([^()\s]{0,300}\)/,
    // An inline tag's name, an HTML tag or entity, a reStructuredText role, and an escaped line break.
    /\{@\w+|<\/?[a-z]{1,10}>|<a\s[^<>]{0,400}>|&#?\w{1,10};|:[a-z]{1,10}:(?=`)|\\[nrt]/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);

/** The end of ``:class:`label <a.B>` ``, also as a page of HTML has it. */
const ROLE_TARGET = /(?: <|&lt;)[^`\n]{1,200}(?:>|&gt;)(?=`)/g;

export function withoutDocMarkup(text: string): string {
  return replaceMatches(text, MARKUP, () => "");
}

/** What a stored label is checked by. The search for new queries also takes `ı` for `i`, which would make released ones stale. */
export function lettersOf(text: string): string {
  const letters = withoutDocMarkup(fold(text)).replace(/[^\p{L}\p{M}\p{N}]+/gu, "");
  // Which of the two small sigmas a capital becomes depends on what follows it.
  return letters.replaceAll("ς", "σ");
}

/** The texts to look for a query in. What may be either markup or code is read both ways. */
export function readingsOfSource(source: string): string[] {
  const rewritten = toCommonMarkup(source).replace(ROLE_TARGET, "");
  return rewritten === source ? [source] : [source, rewritten];
}

const RUN_LENGTH = 6;

/**
 * Gives a test of whether `letters` hold a phrase. A large file is asked thousands of times, so it isn't searched each
 * time. Its short runs of letters are indexed by their hash, and only the places of a phrase's rarest run are tried.
 */
export function createPhraseTest(letters: string): (phrase: string) => boolean {
  const slots = letters.length + 1;
  const slotOf = (text: string, start: number): number => {
    let hash = 0;
    for (let at = start; at < start + RUN_LENGTH; at++) hash = (Math.imul(hash, 131) + text.charCodeAt(at)) | 0;
    return (hash >>> 1) % slots;
  };
  const [counts, lastPlaces] = [new Int32Array(slots), new Int32Array(slots).fill(-1)];
  /** By place, the one before it that has the same slot. */
  const earlierPlaces = new Int32Array(slots);
  for (let place = 0; place + RUN_LENGTH <= letters.length; place++) {
    const slot = slotOf(letters, place);
    (counts[slot] as number)++;
    earlierPlaces[place] = lastPlaces[slot] as number;
    lastPlaces[slot] = place;
  }

  return (phrase) => {
    if (phrase.length < RUN_LENGTH) return phrase !== "" && letters.includes(phrase);
    const countAt = (start: number): number => counts[slotOf(phrase, start)] as number;
    let rarest = 0;
    for (let start = 1; start + RUN_LENGTH <= phrase.length && countAt(rarest) > 0; start++) {
      if (countAt(start) < countAt(rarest)) rarest = start;
    }
    for (
      let place = lastPlaces[slotOf(phrase, rarest)] as number;
      place >= rarest;
      place = earlierPlaces[place] as number
    ) {
      if (letters.startsWith(phrase, place - rarest)) return true;
    }
    return false;
  };
}
