import { posix } from "node:path";
import { memoize, only } from "../../io/collections.ts";
import { folderOf } from "../../io/paths.ts";
import { type Destination, splitAddress } from "../markdown/link.ts";
import { enclosed } from "../markdown/markup.ts";
import { findOpeningHeading } from "../markdown/opening-heading.ts";
import { readMetadata } from "../metadata/read-metadata.ts";
import { hasNoteExtension, isIndexNote, stripNoteExtension } from "../names.ts";
import { type Content, type Layout, languagesOf } from "../project/layout.ts";
import { basePathOf, type Project, type ProjectFolder } from "../project/project.ts";
import type { Settings } from "../project/settings.ts";
import type { Page } from "../site-index.ts";
import { type Dialect, type LinkTarget, SITE, type TargetSearch } from "./dialect.ts";
import { fillPermalink, readPermalinks } from "./hugo-permalinks.ts";
import { attributeList } from "./markup/attributes.ts";
import { definitionOfTerm, emojiCode } from "./markup/common.ts";
import { pairOfTags } from "./markup/templates.ts";

const FORMATS = ["toml", "yaml", "yml", "json"];
const CONFIG_FILES = ["hugo", "config/_default/hugo", "config/_default/config", "config"].flatMap((name) =>
  FORMATS.map((format) => `${name}.${format}`),
);
/** Many programs have a file called `config`. Only Hugo's has one of these keys. */
const OWN_KEY = /^\s*"?(?:baseURL|languageCode|contentDir|defaultContentLanguage)"?\s*[:=]/im;
const NOT_CONTENT = /^(?:_vendor|archetypes|assets|data|layouts|resources|static|themes)\//;
/** `{{< ref "kiln.md" >}}`, with the path in the first group or the second, and what follows the tag in the third. */
const REF = /^\{\{[<%]\s*(?:rel)?ref\s+(?:path=)?(?:["`]([^"`]*)["`]|([^\s"`=>%]+))\s*\/?[>%]\}\}(.*)/;
const BUNDLE_PAGE = /\/index(?:\.[\w-]+)?\.\w+$/;

const shortcode = enclosed(/\{\{[<%]/, /[>%]\}\}/);
/** Hugo's own `highlight`, and what themes call their shortcodes for code, diagrams, formulas and comments. */
const codeShortcode = pairOfTags(
  /\{\{[<%] {0,9}(?:highlight|code|code-?block|code-toggle|comment|katex|math|mermaid)(?![\w-])/,
  (name) => String.raw`\{\{[<%] */ *${name}(?![\w-])`,
);

export const hugo: Dialect<"hugo"> = {
  ...SITE,
  name: "hugo",
  markers: CONFIG_FILES,
  readProject,
  fields: ["slug", "url", "title", "date"],
  hasLooseFrontMatter: true,
  redirectsAliases: true,

  markup: [codeShortcode, shortcode, attributeList, emojiCode],
  blockRules: [definitionOfTerm],
  hasTemplates: true,

  readDestination,
  addressesOf,
  listTranslations: (layout) => languagesOf(layout).filter((code) => code !== layout.settings?.language),
  findTarget,
};

function readDestination(address: string): Destination | undefined {
  const [, quoted, bare, rest] = REF.exec(address) ?? [];
  const path = quoted ?? bare;
  return path === undefined ? undefined : { ...splitAddress(path + rest), lookup: "ref" };
}

/** A translation leads to the pages in its own language. */
function findTarget({ target, lookup }: LinkTarget, search: TargetSearch): string | undefined {
  const { source, site, notes, layout } = search;
  const language = languageOf(stripNoteExtension(source), layout) ?? layout.settings?.language;
  if (lookup === "ref") return findRef(target, language, search);
  const page = hasNoteExtension(target) ? site.findFile(target, source) : undefined;
  return page && notes.at(`${stripNoteExtension(page)}.${language}`);
}

/** A `ref` is tried from the page's folder, then from the content's root, and last as the name of one page anywhere. */
function findRef(
  target: string,
  language: string | undefined,
  { source, site, notes }: TargetSearch,
): string | undefined {
  const stem = stripNoteExtension(target).replace(/(?<=.)\/$/, "");
  const names = [stem, `${stem}/index`, `${stem}/_index`];
  const translations = names.map((name) => `${name}.${language}`);
  // A bundle is a page in the folder that holds it, but for a path that climbs out of it to a file.
  const isFromBundle = BUNDLE_PAGE.test(source) && !(target.startsWith("../") && hasNoteExtension(target));
  for (const start of isFromBundle ? [folderOf(source), source] : [source]) {
    for (const name of [...translations, ...names]) {
      const page = site.findFile(name, start);
      if (page !== undefined) return page;
    }
  }
  const isInContent = (path: string): boolean => site.contentOf(path) === site.contentOf(source);
  const named = (some: string[]): string | undefined => only(some.flatMap(notes.endingWith).filter(isInContent));
  return named(translations) ?? named(names);
}

/** The language of a translation that lies beside its original, as `kiln.de.md` does. */
function languageOf(route: string, layout: Layout): string | undefined {
  return languagesOf(layout).find((language) => route.toLowerCase().endsWith(`.${language}`));
}

function addressesOf({ path: file, route, aliases, fields }: Page, layout: Layout): string[] {
  const { slug, url } = fields;
  const language = languageOf(route, layout);
  const isSection = /(?:^|\/)_index\.[^/]*$/.test(file);
  const page = (language ? route.slice(0, -language.length - 1) : route).replace(/(?:^|\/)(?:_?index)?$/, "");
  const usual = slug === undefined ? page : posix.join(folderOf(page), slug);
  const path = isSection ? page : (fillPermalink(page, fields, layout) ?? usual);
  const prefix = language && language !== layout.settings?.language ? `${language}/` : "";
  const own = url === undefined ? `${prefix}${path && `${path}/`}`.replaceAll(" ", "-") : posix.join("/", url);
  // An alias redirects from an old address.
  return [own, ...aliases.map((alias) => (alias.startsWith("/") ? alias : posix.join(folderOf(page), alias)))];
}

function readProject({ marker, has, readText, readSettings }: ProjectFolder): Project | undefined {
  const isOwn = marker.includes("hugo") || marker.includes("/") || (has("content") && OWN_KEY.test(readText(marker)));
  if (!isOwn) return undefined;
  const settings = readSettings(marker);
  const section = (key: string): Settings => {
    const ownFile = FORMATS.map((format) => `config/_default/${key}.${format}`).find(has);
    return ownFile ? readSettings(ownFile) : settings.at(key);
  };
  const languages = section("languages").entries();
  const language = settings.text("defaultContentLanguage")?.toLowerCase() ?? "en";
  const contents = listContents(settings, languages, language);
  // The Markdown files beside a page's `index.md` are parts of that page. One with a title was still meant to be read.
  const isBundle = memoize(
    (folder: string) => has(`${folder}/index.md`) && contents.every((content) => content.folder !== folder),
  );
  const isHeadless: (folder: string) => boolean = memoize(
    (folder: string) =>
      folder !== "" &&
      ((isBundle(folder) && saysHeadless(readText(`${folder}/index.md`))) || isHeadless(folderOf(folder))),
  );
  const isPart = (path: string): boolean =>
    /[^/]$/.test(path) && !isIndexNote(path) && isBundle(folderOf(path)) && !hasTitle(readText(path));
  return {
    contents,
    basePath: basePathOf(settings.text("baseURL")),
    name: settings.text("title"),
    output: [settings.folder("publishDir") ?? "public"],
    isUnpublished: (path) => NOT_CONTENT.test(path) || isHeadless(folderOf(path)) || isPart(path),
    settings: {
      language,
      languages: languages.map(([code]) => code.toLowerCase()).join(" ") || undefined,
      ...readPermalinks(section("permalinks")),
    },
  };
}

/** Such a bundle holds parts for other pages, and none of its own. */
function saysHeadless(text: string): boolean {
  return /^\s*"?headless"?\s*[:=]\s*true\b/im.test(text.slice(0, readMetadata(text, hugo).bodyStart));
}

function hasTitle(text: string): boolean {
  const { title, bodyStart } = readMetadata(text, hugo);
  return (title ?? findOpeningHeading(text, bodyStart, hugo)) !== undefined;
}

/** A language may have a folder of its own. The default one is published at the root, or under its code like the others. */
function listContents(settings: Settings, languages: [string, Settings][], defaultLanguage: string): Content[] {
  const mounts = settings.at("module", "mounts").items();
  const mounted = mounts.flatMap((mount) => {
    const [folder, target] = [mount.folder("source"), /^content(?:\/(.*))?$/.exec(mount.text("target") ?? "")];
    return folder === undefined || !target ? [] : { folder, code: mount.text("lang"), path: target[1] ?? "" };
  });
  const translated = languages.flatMap(([code, own]) => {
    const folder = own.folder("contentDir");
    return folder === undefined ? [] : { folder, code, path: "" };
  });
  const main = { folder: settings.folder("contentDir") ?? "content", code: undefined, path: "" };
  return [...translated, ...mounted, main].flatMap(({ folder, code = defaultLanguage, path }) =>
    (code.toLowerCase() === defaultLanguage ? ["", code] : [code]).map((prefix) => ({
      folder,
      address: posix.join(prefix, path),
    })),
  );
}
