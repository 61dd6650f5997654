import { fold } from "./fold.ts";
import { splitTerms } from "./words.ts";

/** Between the words of `parseHTTPHeader2`. The `s` of `URLs` stays with its capitals. */
const WORD_BOUNDARY =
  /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}(?!s(?!\p{Ll}))\p{Ll})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/u;
const ONE_PLAIN_WORD = /^[A-Z]?[a-z]*$/;

/**
 * The terms of source code, folded. A name such as `WebSocket` counts both whole and in its words, so that `websocket`
 * and `web socket` find it. An underscore ends a term anyway.
 */
export function splitCodeTerms(text: string): string[] {
  const terms: string[] = [];
  for (const term of splitTerms(text)) {
    terms.push(fold(term));
    const words = ONE_PLAIN_WORD.test(term) ? [] : term.split(WORD_BOUNDARY);
    if (words.length > 1) for (const word of words) terms.push(fold(word));
  }
  return terms;
}
