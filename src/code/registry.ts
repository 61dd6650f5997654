import { posix } from "node:path";
import { GigamindError } from "../io/errors.ts";
import type { LanguageHandler } from "./entity.ts";
import { go } from "./go/index.ts";
import { java } from "./java/index.ts";
import { javascript } from "./javascript/index.ts";
import type { Language } from "./language.ts";
import { python } from "./python/index.ts";
import { typescript } from "./typescript/index.ts";

const BUILT_IN = { python, java, go, typescript, javascript };

export type BuiltInLanguage = keyof typeof BUILT_IN;

export interface RegisteredLanguage {
  /** With their dots: `.py`. */
  readonly extensions: readonly string[];
  load(): Promise<LanguageHandler>;
}

const registered: Record<string, RegisteredLanguage> = Object.fromEntries(
  Object.entries(BUILT_IN).map(([name, { extensions, loadHandler }]) => [name, { extensions, load: loadHandler }]),
);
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

/** Adds a language, or replaces its handler. A replacement that names no `extensions` keeps the old ones. */
export function registerHandler(language: string, handler: LanguageHandler & { extensions?: readonly string[] }): void {
  if (typeof language !== "string" || language === "" || language in Object.prototype) {
    throw new GigamindError(`${JSON.stringify(language)} can't name a language. Use a name such as "ruby".`);
  }
  if (typeof handler?.parse !== "function") {
    throw new GigamindError(`The handler for ${language} needs a parse(source, options) method.`);
  }
  const extensions = handler.extensions?.map((extension) => (extension.startsWith(".") ? extension : `.${extension}`));
  registered[language] = { extensions: extensions ?? entryOf(language)?.extensions ?? [], load: async () => handler };
  usersLanguages = [language, ...usersLanguages.filter((name) => name !== language)];
}

/** Whether the language's handler is the one that ships with the package. */
export function isBuiltIn(language: string): boolean {
  return builtInLanguage(language) !== undefined && !usersLanguages.includes(language);
}

/** A built-in language's decoding, module paths and compiler, which outlast a change of its handler. */
export function builtInLanguage(language: string): Language | undefined {
  return Object.hasOwn(BUILT_IN, language) ? BUILT_IN[language as BuiltInLanguage] : undefined;
}

export function languageOfFile(path: string): string | undefined {
  const claimsFile = (language: string): boolean =>
    entryOf(language)?.extensions.some((extension) => path.endsWith(extension)) ?? false;
  return usersLanguages.find(claimsFile) ?? Object.keys(BUILT_IN).find(claimsFile);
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
