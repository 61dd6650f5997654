import { addTo, memoize } from "../io/collections.ts";
import { fold } from "./fold.ts";
import { ENGLISH, type Locale, type Locales } from "./locales.ts";
import { Script, scriptAt } from "./scripts.ts";

/** Common words are counted over this many words, which is plenty to tell languages apart. */
const WORDS_TO_READ = 80;
/** A foreign name or two ("de la") doesn't make a language. */
const MIN_COMMON_WORDS = 2;
const MIN_COMMON_SHARE = 0.1;

type LocaleScript = NonNullable<Locale["script"]>;

/** The locale for a language tag such as `pt-BR`, if there is one. */
export function localeForTag(tag: string | undefined, locales: Locales): Locale | undefined {
  if (tag === undefined) return undefined;
  const code = tag.toLowerCase().replace("_", "-");
  return locales.get(code) ?? locales.get(code.split("-")[0] as string);
}

/** Picks by the dominant script, then by common words, and else English. */
export function detectLocale(sample: string, locales: Locales): Locale {
  const { weights, words } = weighScripts(sample);
  const { byScript, byCommonWord } = indexLocales(locales);
  const script = dominantScript(weights);
  const candidates = byScript.get(script) ?? [];
  const english = locales.get(ENGLISH) as Locale;
  const fallback = script === "latin" ? english : (candidates[0] ?? english);
  if (candidates.length < 2) return fallback;

  const hits = new Map<Locale, number>();
  for (const word of words) {
    for (const locale of byCommonWord.get(fold(word)) ?? []) hits.set(locale, (hits.get(locale) ?? 0) + 1);
  }
  const enough = Math.max(MIN_COMMON_WORDS, words.length * MIN_COMMON_SHARE);
  let best = fallback;
  for (const locale of candidates) {
    const count = hits.get(locale) ?? 0;
    if (count >= enough && count > (hits.get(best) ?? 0)) best = locale;
  }
  return best;
}

const indexLocales = memoize((locales: Locales) => {
  const byScript = new Map<LocaleScript, Locale[]>();
  const byCommonWord = new Map<string, Locale[]>();
  for (const locale of locales.values()) {
    addTo(byScript, locale.script ?? "latin", locale);
    for (const word of locale.commonWords) addTo(byCommonWord, word, locale);
  }
  return { byScript, byCommonWord };
});

/** A Han, kana or Hangul character weighs as much as a word of another script. */
function weighScripts(text: string): { weights: number[]; words: string[] } {
  const weights = new Array<number>(Script.OtherUnspaced + 1).fill(0);
  const words: string[] = [];
  const { length } = text;
  for (let position = 0; position < length; ) {
    const script = scriptAt(text, position);
    const start = position++;
    if (script < Script.Latin) continue;
    weights[script] = (weights[script] as number) + 1;
    if (script >= Script.Han) continue;
    for (; position < length; position++) {
      const next = scriptAt(text, position);
      if (next !== script && next !== Script.Mark) break;
    }
    // A single letter is as often a key or a variable as a word.
    if (words.length < WORDS_TO_READ && position - start > 1) words.push(text.slice(start, position));
  }
  return { weights, words };
}

function dominantScript(weights: readonly number[]): LocaleScript {
  const weight = (script: Script): number => weights[script] as number;
  const kana = weight(Script.Hiragana) + weight(Script.Katakana);
  const hanAndKana = weight(Script.Han) + kana;
  const contenders: [LocaleScript, number][] = [
    ["hangul", weight(Script.Hangul)],
    [kana * 10 > hanAndKana ? "kana" : "han", hanAndKana],
    ["cyrillic", weight(Script.Cyrillic)],
    ["other", weight(Script.OtherSpaced) + weight(Script.OtherUnspaced)],
  ];
  let best: [LocaleScript, number] = ["latin", weight(Script.Latin)];
  for (const contender of contenders) if (contender[1] > best[1]) best = contender;
  return best[0];
}
