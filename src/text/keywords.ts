import { isEmptyWord, isListed, type Locale } from "./locales.ts";
import { Script, scriptAt } from "./scripts.ts";

const MIN_SPACED_LENGTH = 4;
const MAX_SPACED_LENGTH = 20;
const MAX_HAN_LENGTH = 4;
const MAX_KATAKANA_LENGTH = 10;
const MIN_STEM_LENGTH = 2;

/**
 * The words of folded text that someone might search for. Without a dictionary, a word in Chinese or Japanese is a short
 * run of Han or katakana between other characters or function words. A longer run is never cut, as that makes fragments.
 */
export function splitKeywords(text: string, locale: Locale): string[] {
  const words: string[] = [];
  for (let position = 0; position < text.length; ) {
    const script = scriptAt(text, position);
    const start = position++;
    if (script < Script.Digit) continue;
    while (scriptAt(text, position) === script || scriptAt(text, position) === Script.Mark) position++;
    // `utf8` or `3d` would fall apart.
    const touchesDigit = scriptAt(text, start - 1) === Script.Digit || scriptAt(text, position) === Script.Digit;
    if (script < Script.Han && touchesDigit) continue;
    for (const word of wordsOfRun(text.slice(start, position), script, locale)) {
      if (!isEmptyWord(word, locale)) words.push(word);
    }
  }
  return words;
}

function wordsOfRun(run: string, script: Script, locale: Locale): string[] {
  const within = (min: number, max: number) => (word: string) => word.length >= min && word.length <= max;
  switch (script) {
    case Script.Han:
      return splitAtFunctionWords(run, locale).filter(within(2, MAX_HAN_LENGTH));
    case Script.Katakana:
      return [run].filter(within(2, MAX_KATAKANA_LENGTH));
    case Script.Hangul:
      // A word that still ends as a sentence does is a verb, and names nothing.
      return [stripSuffix(run, locale)]
        .filter(within(MIN_STEM_LENGTH, MAX_HAN_LENGTH))
        .filter((stem) => !locale.sentence.test(stem));
    case Script.Digit:
    case Script.Hiragana:
    case Script.OtherUnspaced:
      return [];
    default:
      return [run].filter(within(MIN_SPACED_LENGTH, MAX_SPACED_LENGTH));
  }
}

function splitAtFunctionWords(run: string, locale: Locale): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (let position = 0; position < run.length; ) {
    const pair = run.slice(position, position + 2);
    const length = isEmptyWord(pair, locale)
      ? pair.length
      : isListed(run.charAt(position), locale, "commonWords")
        ? 1
        : 0;
    if (length > 0) {
      pieces.push(run.slice(start, position));
      start = position + length;
      // Marks belong to the character before them, and are no word by themselves.
      while (scriptAt(run, start) === Script.Mark) start++;
    }
    position += length || 1;
  }
  return [...pieces, run.slice(start)];
}

function stripSuffix(word: string, { suffixes }: Locale): string {
  const suffix = suffixes.find((ending) => word.endsWith(ending));
  return suffix === undefined ? word : word.slice(0, -suffix.length);
}
