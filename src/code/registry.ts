// Which handler reads which files: those of the built-in languages, and any that a user's program registers.

import { posix } from "node:path";
import { lazy } from "../io/collections.ts";
import { GigamindError } from "../io/errors.ts";
import { withContainers } from "./containers/unpack.ts";
import type { LanguageHandler } from "./entity.ts";
import { go } from "./go/index.ts";
import { java } from "./java/index.ts";
import { javascript } from "./javascript/index.ts";
import type { Language, LanguageWithHandler } from "./language.ts";
import { python } from "./python/index.ts";
import { typescript } from "./typescript/index.ts";

/** The built-in languages, by the names that users give. If two claim an extension, the first has it. */
const LANGUAGES = { python, java, go, typescript, javascript } satisfies Record<string, Language>;

type Languages = typeof LANGUAGES;

/** The names of the built-in languages that have a handler. */
export type BuiltInLanguage = {
  [Name in keyof Languages]: Languages[Name] extends LanguageWithHandler ? Name : never;
}[keyof Languages];

/** The names of the built-in languages whose doc comments can become queries. */
export const DOCUMENTED_LANGUAGES = Object.keys(LANGUAGES).filter((name) => builtInLanguage(name)?.loadDocStyle);

export interface RegisteredLanguage {
  /** With their dots: `.py`. */
  readonly extensions: readonly string[];
  load(): Promise<LanguageHandler>;
}

const registered: Record<string, RegisteredLanguage> = {};
for (const [name, { extensions, loadHandler }] of Object.entries<Language>(LANGUAGES)) {
  if (loadHandler) registered[name] = { extensions, load: lazy(async () => withContainers(await loadHandler())) };
}
/** Latest first, so that the latest claim to an extension wins. */
let usersLanguages: string[] = [];

/** Every language that has a handler. `registerHandler` adds to it. */
export const LANGUAGE_HANDLERS = registered as Readonly<
  Record<BuiltInLanguage, RegisteredLanguage> & Record<string, RegisteredLanguage | undefined>
>;

/** The handler of a language, whose parser loads on first use. */
export function getHandler(language: BuiltInLanguage): Promise<LanguageHandler>;
export function getHandler(language: string): Promise<LanguageHandler | undefined>;
export async function getHandler(language: string): Promise<LanguageHandler | undefined> {
  return entryOf(language)?.load();
}

/** Adds a language, or replaces its handler. If it names no `extensions`, the language keeps those that it has. */
export function registerHandler(language: string, handler: LanguageHandler & { extensions?: readonly string[] }): void {
  // `LANGUAGE_HANDLERS` is a plain object, in which a name such as `__proto__` is no ordinary key.
  if (typeof language !== "string" || language === "" || language in Object.prototype) {
    throw new GigamindError(`${JSON.stringify(language)} can't name a language. Use a name such as "ruby".`);
  }
  if (typeof handler?.parse !== "function") {
    throw new GigamindError(`The handler for ${language} needs a parse(source, options) method.`);
  }
  const extensions = handler.extensions?.map((extension) => (extension.startsWith(".") ? extension : `.${extension}`));
  const known = entryOf(language) ?? builtInLanguage(language);
  registered[language] = { extensions: extensions ?? known?.extensions ?? [], load: async () => handler };
  usersLanguages = [language, ...usersLanguages.filter((name) => name !== language)];
}

/** Whether the language's handler is the one that ships with the package. */
export function isBuiltIn(language: string): boolean {
  return builtInLanguage(language)?.loadHandler !== undefined && !usersLanguages.includes(language);
}

/** A built-in language's decoding, module paths and compiler, which outlast a change of its handler. */
export function builtInLanguage(language: string): Language | undefined {
  return Object.hasOwn(LANGUAGES, language) ? LANGUAGES[language as keyof Languages] : undefined;
}

/** The language whose handler reads a file, by the file's extension. */
export function languageOfFile(path: string): string | undefined {
  const claimsFile = (language: string): boolean =>
    entryOf(language)?.extensions.some((extension) => path.endsWith(extension)) ?? false;
  return usersLanguages.find(claimsFile) ?? Object.keys(LANGUAGES).find(claimsFile);
}

/** The language of the scripts that a program such as `python3` runs. */
export function languageRunBy(program: string): string | undefined {
  return Object.keys(LANGUAGES).find((language) => builtInLanguage(language)?.interpreters?.test(program));
}

/** The module path of a file in a source folder: `pkg/util.py` is `pkg.util`. */
export function modulePathOf(language: string, relativePosixPath: string): string {
  const { dir, name: stem } = posix.parse(relativePosixPath);
  const folders = dir.split("/").filter((folder) => folder !== "" && folder !== ".");
  return (builtInLanguage(language)?.moduleParts?.(folders, stem) ?? [...folders, stem]).join(".");
}

function entryOf(language: string): RegisteredLanguage | undefined {
  return Object.hasOwn(registered, language) ? registered[language] : undefined;
}
