import { posix } from "node:path";
import { fileNameOf, folderOf } from "../../io/paths.ts";
import { hasNoteExtension } from "../names.ts";
import { matchGlobs } from "../project/file-patterns.ts";
import { joinPaths, pathBelow } from "../project/layout.ts";
import { basePathOf, type Project, type ProjectFolder } from "../project/project.ts";
import { listObjects, siteSetting, stringInScript } from "../project/script.ts";
import type { Page } from "../site-index.ts";
import { type Dialect, type LinkTarget, SITE, type TargetSearch } from "./dialect.ts";
import { listContents, PAGES } from "./docusaurus-contents.ts";
import { containerFence, emojiCode } from "./markup/common.ts";
import { componentTag, expression, moduleCode } from "./markup/jsx.ts";

const CONFIG_FILES = ["js", "ts", "mjs", "mts", "cjs"].map((extension) => `docusaurus.config.${extension}`);
const LANGUAGE_FOLDER = /(?:^|\/)i18n\/([^/]+)\//;
/** `02-kilns` only orders the sidebar, but `2031-04-09` and `1.2-notes` are names. */
const ORDER_PREFIX = /(?<=^|\/)(?!\d+[-_.]\d)\d+\s*[-_.]+\s*(?=[^-_.\s/])/g;
const POST_DATE = /(?<=^|\/)(\d{4})[-/](\d\d?)[-/](\d\d?)[-/]/;
/** A file or folder that starts with `_` is only ever included in pages. */
const PARTIAL = /(?:^|\/)_/;

/** It reads `.md` files as MDX too. */
export const docusaurus: Dialect<"docusaurus"> = {
  ...SITE,
  name: "docusaurus",
  // Many projects keep the site in `website/`, beside the `docs/` that it publishes.
  markers: [...CONFIG_FILES, ...CONFIG_FILES.map((file) => `website/${file}`)],
  readProject,
  titleFromName: (name) => name.replace(ORDER_PREFIX, ""),
  fields: ["slug", "id"],

  indentsProse: true,
  markup: [componentTag, expression, emojiCode],
  blockRules: [moduleCode, containerFence],

  addressesOf: (page) => [addressOf(page)],
  listTranslations: ({ contents, settings }) =>
    contents
      .flatMap(({ folder }) => translationOf(folder) ?? [])
      .filter((code) => code !== (settings?.language ?? "en")),
  translationOf,
  findTarget,
};

function translationOf(path: string): string | undefined {
  return LANGUAGE_FOLDER.exec(path)?.[1];
}

/** `@site/` is the site's own folder, which is two above that of its pages. */
function findTarget({ target, syntax }: LinkTarget, search: TargetSearch): string | undefined {
  const pages = search.layout.contents.at(-1)?.folder || PAGES;
  if (target.startsWith("@site/")) return search.site.fileAt(target.replace("@site", () => `${pages}/../..`));
  return syntax === "markdown" ? findFromTranslation(target, search) : undefined;
}

/** A language's site has the translated pages, and the originals of the others. */
function findFromTranslation(target: string, { source, site, layout }: TargetSearch): string | undefined {
  const language = LANGUAGE_FOLDER.exec(site.contentOf(source)?.folder ?? "")?.[0];
  if (language === undefined) return undefined;
  const page = site.find(target, source) ?? posix.join(folderOf(source), target);
  const own = site.contentOf(page);
  const path = own && pathBelow(own.folder, joinPaths(layout.notes, page));
  if (!path || !hasNoteExtension(path)) return undefined;
  const twins = layout.contents.filter(({ address }) => address === own.address).map(({ folder }) => folder);
  const folders = [
    ...twins.filter((folder) => folder.includes(language)),
    ...twins.filter((folder) => !LANGUAGE_FOLDER.test(folder)),
  ];
  return folders.map((folder) => site.fileAt(`${folder}/${path}`)).find(Boolean);
}

function addressOf({ route, isIndex, fields: { slug, id } }: Page): string {
  // A slug that starts with `/` is from the docs' own root, and a post's is always from the blog's.
  if (slug?.startsWith("/") || (slug !== undefined && POST_DATE.test(route))) return slug.replace(/^\//, "");
  const path = route.replace(POST_DATE, "$1/$2/$3/").replace(ORDER_PREFIX, "");
  const folder = folderOf(path);
  if (slug === undefined && (isIndex || fileNameOf(route) === fileNameOf(folderOf(route))))
    return folder && `${folder}/`;
  return posix.join(folder, slug ?? id ?? fileNameOf(path));
}

function readProject({ marker, has, list, readText, readSettings }: ProjectFolder): Project {
  const config = readText(marker);
  const objects = listObjects(config);
  const inSite = (path: string): string => posix.join(folderOf(marker), path);
  const contents = listContents(objects, {
    has: (path) => has(inSite(path)),
    list: (path) => list(inSite(path)),
    readSettings: (path) => readSettings(inSite(path)),
  }).map(({ folder, address, excluded }) => ({
    folder: inSite(folder),
    address,
    isExcluded: matchGlobs(inSite(folder), excluded),
  }));
  return {
    contents,
    basePath: basePathOf(stringInScript(config, "baseUrl")),
    name: siteSetting(objects, "title"),
    settings: { language: stringInScript(config, "defaultLocale") },
    output: ["build", ".docusaurus"].map(inSite),
    // One set of docs may exclude a folder that another publishes.
    isUnpublished(path): boolean {
      const holders = contents.filter(({ folder }) => pathBelow(folder, path));
      return (
        holders.length > 0 &&
        holders.every(({ folder, isExcluded }) => isExcluded(path) || PARTIAL.test(path.slice(folder.length)))
      );
    },
  };
}
