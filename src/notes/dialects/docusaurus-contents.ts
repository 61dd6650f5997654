// Where a Docusaurus site keeps its pages, with their versions and translations, and where it publishes each.
import { posix } from "node:path";
import type { Content } from "../project/layout.ts";
import type { ProjectFolder } from "../project/project.ts";
import { listObjects, stringInScript, stringsInScript } from "../project/script.ts";

export const PAGES = "src/pages";

/** `excluded` are globs from its folder. */
export type SiteContent = Content & { excluded: string[] };

/** A set of docs or a blog, or one version of it. `translated` is its folder within that of a language. */
type Original = SiteContent & { translated: string };

/** What is known of the site's own folder. */
type Site = Pick<ProjectFolder, "has" | "list" | "readSettings">;

/** From the site's folder. Translations follow the originals, whose addresses they share, and the pages come last. */
export function listContents(config: string, site: Site): SiteContent[] {
  const objects = listObjects(config);
  const optionsOf = (name: string): string =>
    objects.flatMap(({ key, options }) => (key === name ? options : [])).join("\n");
  // Any further set of docs, or blog, states both its folder and its address.
  const further = objects.filter(
    ({ key, options }) =>
      key !== "docs" &&
      key !== "blog" &&
      ["path", "routeBasePath"].every((name) => stringInScript(options, name) !== undefined),
  );
  const originals = [
    ...listVersions(optionsOf("docs"), site, (version) => stringInScript(optionsOf(version), "path")),
    ...further.flatMap(({ options }) => listVersions(options, site)),
    { ...readPlace(optionsOf("blog"), "blog"), translated: "docusaurus-plugin-content-blog" },
  ];
  const translations = site
    .list("i18n")
    .flatMap((locale) =>
      originals.map((original) => ({ ...original, folder: `i18n/${locale}/${original.translated}` })),
    );
  return [
    ...originals,
    ...translations.filter(({ folder }) => site.has(folder)),
    { folder: PAGES, address: "", excluded: [] },
  ];
}

function readPlace(options: string, usual: string): SiteContent {
  return {
    folder: stringInScript(options, "path") ?? usual,
    address: stringInScript(options, "routeBasePath") ?? usual,
    excluded: stringsInScript(options, "exclude"),
  };
}

/** The last version has the plain address, the others their names, and the one in the making `next`. */
function listVersions(options: string, site: Site, pathOf?: (version: string) => string | undefined): Original[] {
  const current = readPlace(options, "docs");
  const id = stringInScript(options, "id") ?? "default";
  const [prefix, suffix] = id === "default" ? ["", ""] : [`${id}_`, `-${id}`];
  const versions = [...site.readSettings(`${prefix}versions.json`).texts(), "current"];
  const last = stringInScript(options, "lastVersion") ?? versions[0];
  return versions.map((version) => {
    const isCurrent = version === "current";
    const name = isCurrent ? version : `version-${version}`;
    const path = pathOf?.(version) ?? (version === last ? "" : isCurrent ? "next" : version);
    return {
      folder: isCurrent ? current.folder : `${prefix}versioned_docs/${name}`,
      address: posix.join(current.address, path),
      excluded: current.excluded,
      translated: `docusaurus-plugin-content-docs${suffix}/${name}`,
    };
  });
}
