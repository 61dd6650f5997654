import { addTo, memoize } from "../io/collections.ts";
import { FNV_SEED, fnv, fnvStep } from "../io/hash.ts";
import { fold } from "./fold.ts";
import { ENGLISH, type Locale, type Locales } from "./locales.ts";
import { Script, scriptAt, scriptOfUnit, unpack } from "./scripts.ts";

/** Common words are counted over this many words, which is plenty to tell languages apart. */
const WORDS_TO_READ = 40;
/** A foreign name or two ("de la") doesn't make a language, and nor does one word that is repeated. */
const MIN_COMMON_WORDS = 2;
const MIN_COMMON_SHARE = 0.1;
/** Before Greek, and among the punctuation and emoji, there is no letter of another script. */
const MAYBE_NOT_LATIN = /[\u0370-\u1dff\u1f00-\u1fff\u2c00-\ud83b\ud840-\udbff\uf900-\ufdff\ufe70-\ufefc\uff66-\uffdc]/;

/** Hardly a Chinese sentence lacks all of these, and few Japanese notes without kana have one. */
const SIGN_OF_CHINESE = /[，是们們这這个么麼吗嗎说为对从还时]|(?<!目)的|(?<![完終修])了/;

type LocaleScript = NonNullable<Locale["script"]>;

/** The locale for a language tag such as `pt-BR`, if there is one. */
export function localeForTag(tag: string | undefined, locales: Locales): Locale | undefined {
  if (tag === undefined) return undefined;
  const code = tag.toLowerCase().replace("_", "-");
  return locales.get(code) ?? locales.get(code.split("-")[0] as string);
}

export function isAllLatin(text: string): boolean {
  return !MAYBE_NOT_LATIN.test(text);
}

/** Whether a text could be in the language of another. Latin letters turn up in any language, so those may be missing. */
export function sharesScript(text: string, other: string): boolean {
  const hasMainScriptOf = (holder: string, sample: string): boolean => {
    const script = writingOf({ script: dominantScript(sample) });
    return (
      script === "latin" ||
      weighScripts(holder).some(([own, weight]) => weight > 0 && writingOf({ script: own }) === script)
    );
  };
  return hasMainScriptOf(text, other) && hasMainScriptOf(other, text);
}

export interface Detection {
  locale: Locale;
  /** Only the script speaks for the locale, and other languages are written in it too. */
  isGuess: boolean;
}

/** Picks by the dominant script, then by common words, and else English. */
export function detectLocale(sample: string, locales: Locales): Detection {
  const { byScript, byCommonWord } = indexLocales(locales);
  const script = dominantScript(sample);
  const candidates = byScript.get(script) ?? [];
  const fallback = candidates[0] ?? (locales.get(ENGLISH) as Locale);
  if (candidates.length < 2) return { locale: fallback, isGuess: script === "han" && !SIGN_OF_CHINESE.test(sample) };

  const hits = new Int32Array(locales.size);
  const words = hashFirstWords(sample);
  for (const word of words) {
    const holders = byCommonWord.get(word);
    if (holders) for (const index of holders) (hits[index] as number)++;
  }
  const isEnough = (place: number): boolean =>
    (hits[place] as number) >= words.length * MIN_COMMON_SHARE &&
    new Set(words.filter((word) => byCommonWord.get(word)?.includes(place))).size >= MIN_COMMON_WORDS;
  let best = { locale: fallback, hits: 0 };
  let hitsOfOthers = 0;
  let place = -1;
  for (const locale of locales.values()) {
    const count = hits[++place] as number;
    if (count > best.hits && candidates.includes(locale) && (locale === fallback || isEnough(place)))
      best = { locale, hits: count };
    if (locale !== fallback) hitsOfOthers = Math.max(hitsOfOthers, count);
  }
  // A long text that fits no locale is in some other language.
  const isGuess = best.locale === fallback && best.hits <= hitsOfOthers && words.length < WORDS_TO_READ;
  return { locale: best.locale, isGuess };
}

/** The same for locales that a short text can't tell apart. Japanese may be written without kana. */
export function writingOf({ script = "latin" }: Pick<Locale, "script">): LocaleScript {
  return script === "kana" ? "han" : script;
}

/** Locales by script, English first; and the places of the locales that have a common word, by the word's hash. */
const indexLocales = memoize((locales: Locales) => {
  const byScript = new Map<LocaleScript, Locale[]>();
  const byCommonWord = new Map<number, number[]>();
  for (const [index, locale] of [...locales.values()].entries()) {
    addTo(byScript, locale.script ?? "latin", locale);
    for (const word of locale.commonWords) addTo(byCommonWord, fnv(word), index);
  }
  return { byScript, byCommonWord };
});

/** Hashes of the folded words. An ASCII word is hashed in place, as this runs for every note. */
function hashFirstWords(text: string): number[] {
  const hashes: number[] = [];
  for (let position = 0; position < text.length && hashes.length < WORDS_TO_READ; position++) {
    const start = position;
    let hash = FNV_SEED;
    let allUnits = 0;
    for (; position < text.length; position++) {
      const script = scriptAt(text, position);
      if (script < Script.Latin && script !== Script.Mark) break;
      allUnits |= text.charCodeAt(position);
      hash = fnvStep(hash, text.charCodeAt(position) | 0x20);
    }
    // A single letter is as often a key or a variable as a word.
    if (position - start > 1) hashes.push(allUnits < 0x80 ? hash : fnv(fold(text.slice(start, position))));
  }
  return hashes;
}

function dominantScript(text: string): LocaleScript {
  if (isAllLatin(text)) return "latin";
  return weighScripts(text).reduce((best, contender) => (contender[1] > best[1] ? contender : best))[0];
}

/** A Han, kana or Hangul character weighs as much as a word of another script. Han counts as kana in Japanese. */
function weighScripts(text: string): [LocaleScript, number][] {
  const weights = new Int32Array(Script.OtherUnspaced + 1);
  const units = unpack(text);
  let previous: number = Script.None;
  for (let position = 0, { length } = text; position < length; position++) {
    const script = scriptOfUnit(units[position] as number, text, position);
    if (script === Script.Mark) continue;
    if (script !== previous || script >= Script.Han) (weights[script] as number)++;
    previous = script;
  }
  const weight = (script: Script): number => weights[script] as number;
  const kana = weight(Script.Hiragana) + weight(Script.Katakana);
  const hanAndKana = weight(Script.Han) + kana;
  return [
    ["latin", weight(Script.Latin)],
    ["hangul", weight(Script.Hangul)],
    [kana * 10 > hanAndKana ? "kana" : "han", hanAndKana],
    ["cyrillic", weight(Script.Cyrillic)],
    ["other", weight(Script.OtherSpaced) + weight(Script.OtherUnspaced)],
  ];
}
