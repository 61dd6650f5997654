import { posix } from "node:path";
import { fileNameOf } from "../../io/paths.ts";
import { type Destination, splitAddress } from "../markdown/link.ts";
import { matchGlobs } from "../project/file-patterns.ts";
import { type Content, type Layout, pathBelow } from "../project/layout.ts";
import { basePathOf, type NoteSample, type Project, type ProjectFolder } from "../project/project.ts";
import type { Settings } from "../project/settings.ts";
import type { Page } from "../site-index.ts";
import { type Dialect, type LinkTarget, SITE, type TargetSearch } from "./dialect.ts";
import { attributeList } from "./markup/attributes.ts";
import { abbreviation, definitionOfTerm, emojiCode } from "./markup/common.ts";
import { pairOfTemplateTags, templateTag, templateValue } from "./markup/templates.ts";

const OWN_KEY =
  /^(?:title|theme|remote_theme|baseurl|url|permalink|plugins|gems|markdown|kramdown|collections|defaults|source)\s*:/m;
const OWN_FOLDERS = ["_posts", "_layouts", "_includes"];
const NOT_CONTENT = /(?:^|\/)(?:_drafts|_includes|_layouts|_data|_sass|_plugins|vendor\/bundle)\//;
/** Jekyll passes over these, but a common plug-in publishes `_i18n`. */
const PRIVATE_NAME = /^_(?!posts$|i18n$)/;

const POST_NAME = /^(\d{4})-(\d\d?)-(\d\d?)-(.+)/;
const POST_ADDRESSES: Record<string, string> = {
  date: "/:categories/:year/:month/:day/:title.html",
  pretty: "/:categories/:year/:month/:day/:title/",
  none: "/:categories/:title.html",
};

/** What authors put before an address so that it works wherever the site is hosted. */
const SITE_PREFIX = /^(?:\{\{-?\s*site\.(?:baseurl|url|github\.url)\s*-?\}\})+\/?/;
const LINK_TAG = /^\/?\{%-?\s*(link|post_url)\s+["']?([^"'%{}]+?)["']?\s*-?%\}(.*)/;
/** `{{ "/kiln/" | relative_url }}` */
const FILTERED_ADDRESS = /^\{\{-?\s*["']\/?([^"']*)["']\s*\|[^{}]*\}\}(.*)/;

/** Also GitHub Pages. */
export const jekyll: Dialect<"jekyll"> = {
  ...SITE,
  name: "jekyll",
  markers: ["_config.yml", "_config.yaml"],
  readProject,
  titleFromName: (name) => POST_NAME.exec(name)?.[4] ?? name,
  fields: ["permalink", "slug", "redirect_from", "categories", "category"],

  markup: [pairOfTemplateTags("highlight|comment"), templateTag, templateValue, attributeList, emojiCode],
  blockRules: [abbreviation, definitionOfTerm],
  hasTemplates: true,
  hasLooseDefinitions: true,

  readDestination,
  addressesOf,
  findTarget,
};

function readDestination(written: string): Destination {
  const address = written.replace(SITE_PREFIX, "/").replace(FILTERED_ADDRESS, "/$1$2");
  const [, lookup, path, rest] = LINK_TAG.exec(address) ?? [];
  return lookup === undefined ? splitAddress(address) : { ...splitAddress(`${path}${rest}`), lookup };
}

/** `link` names a file from the site's root, and `post_url` one in a `_posts` folder. */
function findTarget({ target, lookup }: LinkTarget, { site, notes, layout }: TargetSearch): string | undefined {
  if (lookup === "link") return site.fileAt(`${layout.contents.at(-1)?.folder}/${target}`);
  if (lookup !== "post_url") return undefined;
  const name = target.replace(/^\//, "");
  const posts = [...notes.endingWith(name), ...notes.endingWith(fileNameOf(name))];
  return posts.find((path) => `/${layout.notes}/${path}`.includes("/_posts/"));
}

function addressesOf({ path, route, isIndex, fields }: Page, { settings }: Layout): string[] {
  const style = settings?.permalink ?? "date";
  const pattern = POST_ADDRESSES[style] ?? style;
  const post = path.includes("_posts/") ? POST_NAME.exec(fileNameOf(route)) : null;
  const parts: Record<string, string | undefined> = {
    year: post?.[1],
    month: post?.[2]?.padStart(2, "0"),
    day: post?.[3]?.padStart(2, "0"),
    title: fields.slug ?? post?.[4] ?? fileNameOf(route),
    slug: fields.slug ?? post?.[4] ?? fileNameOf(route),
    categories: (fields.categories ?? fields.category)?.replace(/\s+/g, "/"),
  };
  // The style of posts' addresses also decides whether those of pages end in a slash.
  const usual = post ? pattern : !isIndex && pattern.endsWith("/") ? `${route}/` : route;
  const own = (fields.permalink === undefined ? usual : `/${fields.permalink}`).replace(
    /:(\w+)/g,
    (_, key) => parts[key] ?? "",
  );
  return [own, ...(fields.redirect_from?.split("\n") ?? [])];
}

function readProject({ marker, has, readText, readSettings, notes }: ProjectFolder): Project | undefined {
  // Other programs have a `_config.yml` too, and a vault may have one only to put a README on the web.
  const isOwn = OWN_FOLDERS.some(has) || OWN_KEY.test(readText(marker));
  if (!isOwn || prefersWikilinks(notes)) return undefined;
  const settings = readSettings(marker);
  const source = settings.folder("source") ?? "";
  const collections = listCollections(settings, source);
  const isExcluded = matcherOf(settings.at("exclude").texts(), source);
  const included = settings.at("include").texts();
  // An entry of `include` names a path, or a file or folder at any depth.
  const [hasIncludedPath, isIncludedName] = [matcherOf(included, source), matchGlobs("", included)];
  const isPrivate = (path: string): boolean =>
    !!pathBelow(source, path)
      ?.split("/")
      .some((name) => PRIVATE_NAME.test(name) && !isIncludedName(name)) &&
    collections.every(({ folder }) => pathBelow(folder, path) === undefined);
  return {
    contents: [...collections, { folder: source, address: "" }],
    basePath: basePathOf(settings.text("baseurl")),
    name: settings.text("title"),
    output: [settings.folder("destination") ?? "_site"],
    isUnpublished: (path) => NOT_CONTENT.test(path) || (isExcluded(path) && !isIncludedName(fileNameOf(path))),
    isIgnored: (path) => !path.endsWith("/") && isPrivate(path) && !hasIncludedPath(path),
    settings: { permalink: settings.text("permalink") },
  };
}

/** An entry is a glob, or the start of a path: `LICENSE` stands for `LICENSE.md` too. */
function matcherOf(entries: readonly string[], source: string): (path: string) => boolean {
  const matchesGlob = matchGlobs(source, entries, { starCrossesFolders: true });
  const starts = entries.map((entry) => posix.join(source, `./${entry}`));
  return (path) => matchesGlob(path) || starts.some((start) => path.startsWith(start));
}

/** The collection `docs` lies in `_docs`, and is published under its name unless its `permalink` starts otherwise. */
function listCollections(settings: Settings, source: string): Content[] {
  const collections = settings.at("collections");
  return [...collections.texts(), ...collections.entries().map(([name]) => name)]
    .filter((name) => name !== "posts")
    .map((name) => ({
      folder: posix.join(source, settings.folder("collections_dir") ?? "", `_${name}`),
      address: (collections.text(name, "permalink") ?? "/:collection").replace(":collection", name).replace(/:.*/, ""),
    }));
}

function prefersWikilinks({ some }: NoteSample): boolean {
  const texts = [...some()];
  const count = (pattern: RegExp): number => texts.filter((text) => pattern.test(text)).length;
  return count(/\[\[[^\s[\]][^[\]\n]*\]\](?!\()/) > count(/\]\((?!\w+:|#)|\{%/);
}
