import { posix } from "node:path";
import type { BlockRule } from "../markdown/markup.ts";
import type { Content } from "../project/layout.ts";
import type { Project, ProjectFolder } from "../project/project.ts";
import { anchorGlob, matcherBelow, stringInScript, stringsInScript } from "../project/settings.ts";
import { type Dialect, SITE } from "./dialect.ts";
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
  markers: [".vitepress"],
  readProject,
  markup: [templateValue, attributeList, componentTag, emojiCode],
  blockRules: [containerFence, codeImport, tableOfContents],
};

function readProject({ readText }: ProjectFolder): Project {
  const config = CONFIG_FILES.map(readText).join("\n");
  const folder = stringInScript(config, "srcDir") ?? "";
  const moved = [...config.matchAll(FOLDER_REWRITE)].map(
    ([, from, to]): Content => ({ folder: posix.join(folder, from as string), address: to as string }),
  );
  const isExcluded = matcherBelow(folder, stringsInScript(config, "srcExclude").map(anchorGlob));
  return {
    contents: [...moved, { folder, address: "" }],
    name: stringInScript(config, "title"),
    output: [stringInScript(config, "outDir") ?? ".vitepress/dist", ".vitepress/cache"],
    isUnpublished: (path) => ROUTE_TEMPLATE.test(path) || isExcluded(path),
  };
}
