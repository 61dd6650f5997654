// A query's text is looked for in source code by its letters alone, so that it is found however it is wrapped, marked
// up or capitalized there.

import { fold } from "./fold.ts";

const NO_TEXT = new RegExp(
  [
    // The target of a link that has a label, in Javadoc and in Markdown.
    /\{@link\w{0,5}\s+[^\s(|{}]{1,200}(?:\([^(){}]{0,200}\))?[\s|]+(?=[^\s{}])|\]\([^()\s]{0,300}\)/,
    // An inline tag's name, an HTML tag or entity, a reStructuredText role, and an escaped line break.
    /\{@\w+|<\/?[a-z]{1,10}>|<a\s[^<>]{0,400}>|&#?\w{1,10};|:[a-z]{1,10}:(?=`)|\\[nrt]/,
    // All else but letters and digits. A run stops before a mark that may open one of the above.
    /[^\p{L}\p{M}\p{N}{\]<&:\\]+|[{\]<&:\\]/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

/** A text's letters and digits, in lower case, without those of a doc comment's markup. */
export function lettersOf(text: string): string {
  // Which of the two small sigmas a capital becomes depends on what follows it.
  return fold(text).replace(NO_TEXT, "").replaceAll("ς", "σ");
}

const RUN_LENGTH = 6;
const SLOTS_PER_LETTER = 4;

/**
 * Gives a test of whether `letters` hold a phrase. A large file is asked thousands of times, and hardly ever holds it.
 * So a table marks each short run of its letters, and the file is only searched for a phrase whose runs are all marked.
 */
export function createPhraseTest(letters: string): (phrase: string) => boolean {
  const isMarked = new Uint8Array(letters.length * SLOTS_PER_LETTER + 1);
  const slotOf = (text: string, start: number): number => {
    let hash = 0;
    for (let at = start; at < start + RUN_LENGTH; at++) hash = (Math.imul(hash, 131) + text.charCodeAt(at)) | 0;
    return (hash >>> 1) % isMarked.length;
  };
  for (let at = 0; at + RUN_LENGTH <= letters.length; at++) isMarked[slotOf(letters, at)] = 1;
  return (phrase) => {
    for (let at = 0; at + RUN_LENGTH <= phrase.length; at++) if (!isMarked[slotOf(phrase, at)]) return false;
    return phrase !== "" && letters.includes(phrase);
  };
}
