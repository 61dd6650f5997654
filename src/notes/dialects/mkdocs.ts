import { fileNameOf } from "../../io/paths.ts";
import type { BlockRule } from "../markdown/markup.ts";
import { matchPatterns } from "../project/file-patterns.ts";
import { type Layout, languagesOf } from "../project/layout.ts";
import { basePathOf, type Project, type ProjectFolder } from "../project/project.ts";
import type { Settings } from "../project/settings.ts";
import type { Page } from "../site-index.ts";
import { type Dialect, SITE } from "./dialect.ts";
import { attributeList } from "./markup/attributes.ts";
import { abbreviation, containerFence, definitionOfTerm, emojiCode, tableOfContents } from "./markup/common.ts";
import { templateComment, templateTag, templateValue } from "./markup/templates.ts";
import { findTranslation, readLanguages, translateRoute } from "./mkdocs-languages.ts";

/** `!!! note`, `??? note` and `=== "Tab"`, with their indented bodies. */
const admonitionOrTab: BlockRule = { mark: /!!! ?\w|\?\?\?\+? ?[\w"]|===[+!]{0,2} +"/, prose: "below" };
/** The same in their newer form, `/// note`, whose body isn't indented. */
const slashFence: BlockRule = { mark: /\/{3,}(?!\S)/ };

/** A list of files to include, between two `--8<--` lines. */
const snippetList: BlockRule = {
  mark: /-+8<-+[ \t]*$/m,
  findEnd(source, at): number {
    const close = source.find(String.raw`\n[ \t]*-+8<-+[ \t]*(?:[\r\n]|$)`, at);
    return close === Infinity ? at : close + 1;
  },
};
/** A line that includes a file, or marks a section to be included. The latter may stand behind a comment's sign. */
const snippetMarker: BlockRule = { mark: /;?-+8<-+ +["']|(?:#+|\/\/) *-+8<-+ +\[/ };

/** Also Material for MkDocs, with the extensions that it recommends, and the macros plug-in's templates, and Zensical. */
export const mkdocs: Dialect<"mkdocs"> = {
  ...SITE,
  name: "mkdocs",
  markers: ["mkdocs.yml", "mkdocs.yaml", "zensical.toml", "zensical.yml"],
  readProject,
  titleFromName(name): string {
    const words = name.replace(/[-_]/g, " ");
    return words === words.toLowerCase() ? words.charAt(0).toUpperCase() + words.slice(1) : words;
  },

  markup: [attributeList, templateComment, templateTag, templateValue, emojiCode],
  blockRules: [
    admonitionOrTab,
    slashFence,
    snippetList,
    snippetMarker,
    containerFence,
    tableOfContents,
    abbreviation,
    definitionOfTerm,
  ],
  hasLooseDefinitions: true,

  addressesOf,
  listTranslations: (layout) => languagesOf(layout).slice(1),
  findTarget: findTranslation,
};

function addressesOf({ route }: Page, layout: Layout): string[] {
  const page = translateRoute(route, layout);
  const isFolder = page === "" || page.endsWith("/");
  return [isFolder || layout.settings?.use_directory_urls === "false" ? page : `${page}/`];
}

function readProject({ marker, has, readSettings }: ProjectFolder): Project {
  const settings = marker.endsWith(".toml") ? readSettings(marker).at("project") : readSettings(marker);
  const folder = settings.folder("docs_dir") ?? "docs";
  const inFolder = (path: string): string => (folder === "" ? path : `${folder}/${path}`);
  const patternsOf = (key: string): string[] => settings.text(key)?.split("\n") ?? [];
  const isExcluded = matchPatterns(folder, ["/templates/", ...patternsOf("exclude_docs")]);
  const isDraft = matchPatterns(folder, patternsOf("draft_docs"));
  // Both would be the folder's `index.html`, and the README gives way.
  const isSecondIndex = (path: string): boolean =>
    path.startsWith(inFolder("")) && fileNameOf(path) === "README.md" && has(path.replace(/README(?=\.md$)/, "index"));
  return {
    contents: [{ folder, address: "" }],
    basePath: basePathOf(settings.text("site_url")),
    name: settings.text("site_name"),
    titles: listTitles(settings.at("nav")).map(([page, title]) => [inFolder(page), title]),
    output: [settings.folder("site_dir") ?? "site"],
    isUnpublished: (path) => isExcluded(path) || isDraft(path) || isSecondIndex(path),
    settings: {
      use_directory_urls: settings.text("use_directory_urls")?.toLowerCase(),
      ...readLanguages(settings.at("plugins")),
    },
  };
}

/** The entries `Title: page.md`, at any depth. */
function listTitles(nav: Settings): [page: string, title: string][] {
  return nav.items().flatMap((item) =>
    item.entries().flatMap(([title, value]): [string, string][] => {
      const page = value.text();
      return page === undefined ? listTitles(value) : [[page, title]];
    }),
  );
}
