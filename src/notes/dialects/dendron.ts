import type { WikilinkParts } from "../markdown/wikilink.ts";
import { splitLabelFirst, splitSection } from "../markdown/wikilink.ts";
import type { Project, ProjectFolder } from "../project/project.ts";
import type { Dialect } from "./dialect.ts";

/** A workspace may hold several vaults, and a link into another one names it. */
const VAULT_PREFIX = /^dendron:\/\/([^/]*)\//;

export const dendron: Dialect<"dendron"> = {
  name: "dendron",
  markers: ["dendron.yml", "root.schema.yml"],
  readProject,
  titles: "name",
  splitWikilink(inside): WikilinkParts {
    const { destination, label } = splitLabelFirst(inside);
    const prefix = VAULT_PREFIX.exec(destination);
    const { target, section } = splitSection(destination.slice(prefix?.[0].length));
    return { target, section, label, vault: prefix?.[1] };
  },
  findTarget({ vault, target }, { notes, site, layout }): string | undefined {
    if (vault === undefined) return undefined;
    // A self-contained vault keeps its notes in a folder of that name.
    const inVault = (folder: string): string[] => [`${folder}/${target}`, `${folder}/notes/${target}`];
    const named = layout.contents.find(({ address }) => address === vault);
    const found = named
      ? inVault(named.folder).map(site.fileAt)
      : inVault(vault).map((end) => notes.endingWith(end)[0]);
    return found.find((path) => path !== undefined);
  },
};

/** A vault goes by its name, or else by its folder's. */
function readProject({ readSettings }: ProjectFolder): Project {
  const settings = readSettings("dendron.yml");
  const vaults = [...settings.at("workspace", "vaults").items(), ...settings.at("vaults").items()];
  const contents = vaults.flatMap((vault) => {
    const folder = vault.text("fsPath");
    return folder === undefined ? [] : { folder, address: vault.text("name") ?? folder.replace(/^.*\/(?=.)/, "") };
  });
  return contents.length > 0 ? { contents } : {};
}
