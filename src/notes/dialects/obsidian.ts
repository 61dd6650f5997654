import { enclosed, type Markup } from "../markdown/markup.ts";
import { splitWikilink } from "../markdown/wikilink.ts";
import type { Project, ProjectFolder } from "../project/project.ts";
import type { Dialect } from "./dialect.ts";
import { checkbox } from "./markup/outliner.ts";

/** The Templater plug-in runs `<%* … %>` as a script, and puts the value of `<% … %>` in its place. */
const templaterScript: Markup = { ...enclosed(/<%[-_]?\*/, /%>/), spansBlocks: true };
const templaterValue: Markup = { ...enclosed(/<%/, /%>/), isValue: true };
const DRAWING_DATA = /^#{1,2} (?:Excalidraw Data|Text Elements)\s*$/m;

/** Foam, Quartz and Zettlr write their notes this way too. */
export const obsidian: Dialect<"obsidian"> = {
  name: "obsidian",
  markers: [".obsidian"],
  readProject,
  titles: "name",
  findDataStart,
  markup: [templaterScript, templaterValue, checkbox],
  splitWikilink,
};

function findDataStart(text: string, bodyStart: number): number | undefined {
  return text.slice(0, bodyStart).includes("\nexcalidraw-plugin:") ? DRAWING_DATA.exec(text)?.index : undefined;
}

function readProject({ readSettings }: ProjectFolder): Project {
  const filters = readSettings(".obsidian/app.json").at("userIgnoreFilters").texts().flatMap(toTest);
  return { isIgnored: (path) => filters.some((matches) => matches(path)) };
}

/** An entry of "Excluded files" is the start of a path, or a regular expression between slashes. Case doesn't count. */
function toTest(filter: string): ((path: string) => boolean)[] {
  const source = /^\/(.+)\/$/.exec(filter)?.[1];
  if (source === undefined) return [(path) => path.toLowerCase().startsWith(filter.toLowerCase())];
  try {
    const pattern = new RegExp(source, "i");
    // What matches a folder's path need not match the paths below it.
    return [(path) => !path.endsWith("/") && pattern.test(path)];
  } catch {
    // Obsidian passes over a broken one too.
    return [];
  }
}
