// With the plug-in mkdocs-static-i18n, the German `kiln.md` is `kiln.de.md`, or `de/kiln.md` if each language has a folder.
import { posix } from "node:path";
import { folderOf } from "../../io/paths.ts";
import { hasNoteExtension, stripNoteExtension } from "../names.ts";
import { joinPaths, type Layout, languagesOf, pathBelow } from "../project/layout.ts";
import type { Settings } from "../project/settings.ts";
import type { LinkTarget, TargetSearch } from "./dialect.ts";

const INDEX_NAME = /(?<=^|\/)(?:index|README)$/;

interface Translation {
  language: string;
  /** Its path without the language. */
  page: string;
}

/** For a layout's settings. The default language comes first. */
export function readLanguages(plugins: Settings): Layout["settings"] {
  const plugin = [plugins, ...plugins.items()].map((entry) => entry.at("i18n")).find((own) => own.entries().length > 0);
  const languages = plugin?.at("languages").items() ?? [];
  const isDefault = (language: Settings): number => Number(/^(?:true|yes)$/i.test(language.text("default") ?? ""));
  const codes = languages.toSorted((a, b) => isDefault(b) - isDefault(a)).flatMap((one) => one.text("locale") ?? []);
  return { languages: codes.join(" ") || undefined, docs_structure: plugin?.text("docs_structure") };
}

/** Where a page is published: at the root in the default language, and else under the language's code. */
export function translateRoute(route: string, layout: Layout): string {
  const translation = readTranslation(route, layout);
  if (!translation) return route;
  const page = translation.page.replace(INDEX_NAME, "");
  return translation.language === languagesOf(layout)[0] ? page : `${translation.language}/${page}`;
}

/** A link to a file leads to its translation into the linking page's language, or else to that into the default one. */
export function findTranslation({ target }: LinkTarget, { source, site, layout }: TargetSearch): string | undefined {
  const [defaultLanguage] = languagesOf(layout);
  if (defaultLanguage === undefined || !hasNoteExtension(target)) return undefined;
  const docs = layout.contents[0]?.folder ?? "";
  const from = pathBelow(docs, joinPaths(layout.notes, source)) ?? "";
  const language = readTranslation(stripNoteExtension(from), layout)?.language ?? defaultLanguage;
  const stem = stripNoteExtension(posix.join(target.startsWith("/") ? "." : folderOf(from), target));
  const named = readTranslation(stem, layout);
  if (named && named.language !== language) return undefined;
  const page = named?.page ?? stem;
  return [language, defaultLanguage]
    .map((code) => site.fileAt(joinPaths(docs, hasFolders(layout) ? `${code}/${page}` : `${page}.${code}`)))
    .find(Boolean);
}

function readTranslation(stem: string, layout: Layout): Translation | undefined {
  for (const language of languagesOf(layout)) {
    const beforeCode = stem.endsWith(`.${language}`) ? stem.slice(0, -language.length - 1) : undefined;
    const page = hasFolders(layout) ? pathBelow(language, stem) : beforeCode;
    if (page !== undefined) return { language, page };
  }
  return undefined;
}

function hasFolders({ settings }: Layout): boolean {
  return settings?.docs_structure === "folder";
}
