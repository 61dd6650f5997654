import { readdirSync, readFileSync } from "node:fs";
import { lazy, memoize } from "../io/collections.ts";
import { packagePath } from "../io/package.ts";
import { fold } from "./fold.ts";
import type { LocaleFile } from "./locale-file.ts";
import { topicKey } from "./templates.ts";

export const ENGLISH = "en";

/** The wording and word lists of one language. Words are folded. */
export interface Locale {
  language: string;
  script: LocaleFile["script"];
  templates: LocaleFile["templates"];
  stoplist: ReadonlySet<string>;
  commonWords: ReadonlySet<string>;
  vagueWords: ReadonlySet<string>;
  suffixes: readonly string[];
  sentence: RegExp;
  notOneThing: RegExp;
}

/** By language, English first. */
export type Locales = ReadonlyMap<string, Locale>;

/** A user's locale, in the form that can be sent to a worker. */
export interface AddedLocale {
  language: string;
  file: LocaleFile;
}

export const builtInLocales: () => Locales = lazy(() => {
  const languages = readdirSync(packagePath("locales")).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []);
  const read = (language: string): LocaleFile =>
    JSON.parse(readFileSync(packagePath(`locales/${language}.json`), "utf8"));
  const ordered = new Set([ENGLISH, ...languages.sort()]);
  return new Map([...ordered].map((language) => [language, toLocale({ language, file: read(language) })]));
});

export function localesWith(added: AddedLocale | undefined): Locales {
  return added ? localesWithJson(JSON.stringify(added)) : builtInLocales();
}

/** By content: a worker gets a new copy with every batch, and indexes are kept for each set of locales. */
const localesWithJson = memoize((json: string): Locales => {
  const added: AddedLocale = JSON.parse(json);
  return new Map([...builtInLocales(), [added.language, toLocale(added)]]);
});

/** Whether a folded word is on a list of this locale or of English, which notes in any language borrow from. */
export function isListed(word: string, locale: Locale, list: "stoplist" | "commonWords"): boolean {
  return locale[list].has(word) || englishLocale()[list].has(word);
}

/** Whether a folded word says nothing about a subject. */
export function isEmptyWord(word: string, locale: Locale): boolean {
  return emptyWordsOf(locale).has(word);
}

const emptyWordsOf = memoize((locale: Locale) => {
  const lists = [locale, englishLocale()].flatMap(({ commonWords, vagueWords }) => [...commonWords, ...vagueWords]);
  return new Set([...lists, ...locale.stoplist]);
});

export function englishLocale(): Locale {
  return builtInLocales().get(ENGLISH) as Locale;
}

function toLocale({ language, file }: AddedLocale): Locale {
  const words = (list: string[] = []): Set<string> => new Set(list.map(fold));
  return {
    language,
    script: file.script,
    templates: file.templates,
    stoplist: new Set(file.stoplist?.map(topicKey)),
    commonWords: words(file.common_words),
    vagueWords: words(file.vague_words),
    suffixes: [...words(file.suffixes)].sort((a, b) => b.length - a.length),
    sentence: matchingAny(file.sentence),
    notOneThing: matchingAny(file.not_one_thing),
  };
}

function matchingAny(patterns: readonly string[] = []): RegExp {
  return new RegExp(patterns.length > 0 ? patterns.join("|") : "(?!)", "iu");
}
