import { posix } from "node:path";
import { fileNameOf, folderOf } from "../../io/paths.ts";
import type { BlockRule } from "../markdown/markup.ts";
import { stripNoteExtension } from "../names.ts";
import { matchGlobs } from "../project/file-patterns.ts";
import type { Content } from "../project/layout.ts";
import type { Project, ProjectFolder } from "../project/project.ts";
import { listObjects, siteSetting, stringInScript, stringsInScript } from "../project/script.ts";
import { type Dialect, type LinkTarget, SITE, type TargetSearch } from "./dialect.ts";
import { attributeList } from "./markup/attributes.ts";
import { containerFence, emojiCode, tableOfContents } from "./markup/common.ts";
import { componentTag } from "./markup/jsx.ts";
import { templateValue } from "./markup/templates.ts";

const CONFIG_FILES = ["config", "config/index", "config/shared"].flatMap((name) =>
  ["js", "ts", "mjs", "mts"].map((extension) => `.vitepress/${name}.${extension}`),
);
/** A rewrite that moves a whole folder, such as `'en/:rest*': ':rest*'`. */
const FOLDER_REWRITE = /["']([\w./-]+)\/:\w+(?:\*|\(\.\*\))["']\s*:\s*["']([\w./-]*):\w+\*?["']/g;
/** `[name].md` is the template of pages that a script lists. */
const ROUTE_TEMPLATE = /\[\w+\][^/]*\.md$/;

/** `<<< @/snippets/kiln.js` */
const codeImport: BlockRule = { mark: /<<< *\S/ };

export const vitepress: Dialect<"vitepress"> = {
  ...SITE,
  name: "vitepress",
  // From `docs/`, a site may publish a folder beside that one.
  markers: [".vitepress", "docs/.vitepress"],
  readProject,
  markup: [templateValue, attributeList, componentTag, emojiCode],
  blockRules: [containerFence, codeImport, tableOfContents],
  findTarget,
};

/** A link to `kiln.md` is only given another ending, so it also finds a page that a rewrite has moved there. */
function findTarget({ syntax, target }: LinkTarget, { site, source }: TargetSearch): string | undefined {
  if (syntax !== "markdown" || !target.endsWith(".md")) return undefined;
  const page = site.findFile(target, source) ?? site.findAddress(stripNoteExtension(target), source);
  return page !== undefined && fileNameOf(page) === fileNameOf(target) ? page : undefined;
}

function readProject({ marker, readText }: ProjectFolder): Project {
  const inSite = (path: string): string => posix.join(folderOf(marker), path);
  const config = CONFIG_FILES.map((file) => readText(inSite(file))).join("\n");
  const folder = inSite(stringInScript(config, "srcDir") ?? "");
  const moved = [...config.matchAll(FOLDER_REWRITE)].map(
    ([, from, to]): Content => ({ folder: posix.join(folder, from as string), address: to as string }),
  );
  const isExcluded = matchGlobs(folder, stringsInScript(config, "srcExclude"));
  const objects = listObjects(config);
  const rootLocale = objects.find(({ key }) => key === "root");
  return {
    contents: [...moved, { folder, address: "" }],
    name: siteSetting(objects, "title") ?? stringInScript(rootLocale?.options ?? "", "title"),
    output: [stringInScript(config, "outDir") ?? ".vitepress/dist", ".vitepress/cache"].map(inSite),
    isUnpublished: (path) => ROUTE_TEMPLATE.test(path) || isExcluded(path),
  };
}
