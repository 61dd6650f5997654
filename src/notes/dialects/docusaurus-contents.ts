// Where a Docusaurus site keeps its pages, with their versions and translations, and where it publishes each.
import { posix } from "node:path";
import type { Content } from "../project/layout.ts";
import type { ProjectFolder } from "../project/project.ts";
import { type ScriptObject, stringInScript, stringsInScript } from "../project/script.ts";

export const PAGES = "src/pages";
/** Settings under which only a build shows which version is the last. */
const CHOOSES_VERSIONS =
  /\b(?:disableVersioning\s*:\s*true|onlyIncludeVersions\s*:\s*\[|lastVersion\s*(?:,|:\s*[^\s"'`]))/;

/** `excluded` are globs from its folder. */
export type SiteContent = Content & { excluded: string[] };

/** A set of docs or a blog, or one version of it. `translated` is its folder within that of a language. */
type Original = SiteContent & { translated: string };

/** What is known of the site's own folder. */
type Site = Pick<ProjectFolder, "has" | "list" | "readSettings">;

/** From the site's folder. Translations follow the originals, whose addresses they share, and the pages come last. */
export function listContents(objects: readonly ScriptObject[], site: Site): SiteContent[] {
  const isFor = (name: string, { key, plugin }: ScriptObject): boolean =>
    key === name || !!plugin?.endsWith(`content-${name}`);
  // The preset, the theme and a plug-in may each have some of the options of the main docs, or of the main blog.
  const mainOf = (name: string): ScriptObject[] =>
    objects.filter((one) => isFor(name, one) && idOf(one.options) === undefined);
  const [docs, blog] = [mainOf("docs"), mainOf("blog")];
  // Any further set of docs, or blog, states both its folder and its address.
  const further = objects.filter(
    (one) =>
      ![...docs, ...blog].includes(one) &&
      ["path", "routeBasePath"].every((name) => stringInScript(one.options, name) !== undefined),
  );
  const originals = [
    ...listVersions(docs, site, ""),
    // One without an id must not take the versions and translations of the main docs.
    ...further.flatMap((one) => listVersions([one], site, idOf(one.options) ?? "unnamed")),
    { ...readPlace(optionsOf(blog), "blog"), translated: "docusaurus-plugin-content-blog" },
  ];
  const pages = { folder: PAGES, address: "", excluded: [], translated: "docusaurus-plugin-content-pages" };
  const translations = site
    .list("i18n")
    .flatMap((locale) =>
      [...originals, pages].map((original) => ({ ...original, folder: `i18n/${locale}/${original.translated}` })),
    );
  return [...originals, ...translations.filter(({ folder }) => site.has(folder)), pages];
}

function readPlace(options: string, usual: string): SiteContent {
  return {
    folder: stringInScript(options, "path") ?? usual,
    address: stringInScript(options, "routeBasePath") ?? usual,
    excluded: stringsInScript(options, "exclude"),
  };
}

/** The last version has the plain address, the others their names, and the one in the making `next`. */
function listVersions(objects: readonly ScriptObject[], site: Site, id: string): Original[] {
  const options = optionsOf(objects);
  const current = readPlace(options, "docs");
  const versions = [...site.readSettings(`${id && `${id}_`}versions.json`).texts(), "current"];
  const last = stringInScript(options, "lastVersion") ?? versions[0];
  const described = objects.flatMap(({ parts }) => parts).find(({ key }) => key === "versions")?.parts ?? [];
  function pathOf(version: string): string {
    // With one address for all versions, a link stays within its own.
    if (CHOOSES_VERSIONS.test(options)) return "";
    const stated = stringInScript(optionsOf(described.filter(({ key }) => key === version)), "path");
    return stated ?? (version === last ? "" : version === "current" ? "next" : version);
  }
  return versions.map((version) => {
    const name = version === "current" ? version : `version-${version}`;
    return {
      folder: version === "current" ? current.folder : `${id && `${id}_`}versioned_docs/${name}`,
      address: posix.join(current.address, pathOf(version)),
      excluded: current.excluded,
      translated: `docusaurus-plugin-content-docs${id && `-${id}`}/${name}`,
    };
  });
}

function optionsOf(objects: readonly ScriptObject[]): string {
  return objects.map(({ options }) => options).join("\n");
}

function idOf(options: string): string | undefined {
  const id = stringInScript(options, "id");
  return id === "default" ? undefined : id;
}
