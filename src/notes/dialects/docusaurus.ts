import { posix } from "node:path";
import { fileNameOf, folderOf } from "../../io/paths.ts";
import { matchGlobs } from "../project/file-patterns.ts";
import type { Content } from "../project/layout.ts";
import { basePathOf, type Project, type ProjectFolder } from "../project/project.ts";
import { listObjects, siteSetting, stringInScript, stringsInScript } from "../project/script.ts";
import type { Page } from "../site-index.ts";
import { type Dialect, type LinkTarget, SITE, type TargetSearch } from "./dialect.ts";
import { containerFence, emojiCode } from "./markup/common.ts";
import { componentTag, expression, moduleCode } from "./markup/jsx.ts";

const CONFIG_FILES = ["js", "ts", "mjs", "mts", "cjs"].map((extension) => `docusaurus.config.${extension}`);
const PAGES = "src/pages";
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
  findTarget,
};

/** `@site/` is the site's own folder, which is two above that of its pages. */
function findTarget({ target }: LinkTarget, { site, layout }: TargetSearch): string | undefined {
  const pages = layout.contents.at(-1)?.folder || PAGES;
  return target.startsWith("@site/") ? site.fileAt(target.replace("@site", () => `${pages}/../..`)) : undefined;
}

function addressOf({ route, isIndex, fields: { slug, id } }: Page): string {
  // Even a slug that starts with `/` is from the docs' own root.
  if (slug?.startsWith("/")) return slug.slice(1);
  const path = route.replace(POST_DATE, "$1/$2/$3/").replace(ORDER_PREFIX, "");
  const folder = folderOf(path);
  if (slug === undefined && (isIndex || fileNameOf(route) === fileNameOf(folderOf(route))))
    return folder && `${folder}/`;
  return posix.join(folder, slug ?? id ?? fileNameOf(path));
}

function readProject({ marker, readText, readSettings, list }: ProjectFolder): Project {
  const config = readText(marker);
  const inSite = (path: string): string => posix.join(folderOf(marker), path);
  const blocks = listObjects(config);
  const docsOptions = blocks.find(({ key }) => key === "docs")?.options ?? "";
  const address = stringInScript(docsOptions, "routeBasePath") ?? "docs";

  // Once there are versions, the latest has the plain address. A link stays within its own version, if it can.
  const versions = readSettings(inSite("versions.json")).texts();
  const docs = [
    ...versions.slice(0, 1).map((version) => `versioned_docs/version-${version}`),
    stringInScript(docsOptions, "path") ?? "docs",
    ...versions.slice(1).map((version) => `versioned_docs/version-${version}`),
    ...list(inSite("i18n")).map((locale) => `i18n/${locale}/docusaurus-plugin-content-docs/current`),
  ];
  const contents = [
    ...docs.map((folder) => ({ folder, address })),
    ...blocks.flatMap(({ options }) => contentOf(options)),
    { folder: "blog", address: "blog" },
    { folder: PAGES, address: "" },
  ].map((content) => ({ ...content, folder: inSite(content.folder) }));
  const excluded = stringsInScript(docsOptions, "exclude");
  const exclusions = docs.map((folder) => matchGlobs(inSite(folder), excluded));

  return {
    contents,
    basePath: basePathOf(stringInScript(config, "baseUrl")),
    name: siteSetting(config, "title"),
    output: ["build", ".docusaurus"].map(inSite),
    isUnpublished: (path) =>
      exclusions.some((isExcluded) => isExcluded(path)) ||
      contents.some(({ folder }) => path.startsWith(`${folder}/`) && PARTIAL.test(path.slice(folder.length))),
  };
}

/** Any further set of docs, or blog, states both its folder and its address. */
function contentOf(options: string): Content[] {
  const [folder, address] = [stringInScript(options, "path"), stringInScript(options, "routeBasePath")];
  return folder === undefined || address === undefined ? [] : [{ folder, address }];
}
