import type { RunOptions } from "../../io/options.ts";
import { readVault, type VaultFacts } from "../../notes/read-vault.ts";
import type { Vault } from "../../notes/vault.ts";
import type { LinkType } from "./options.ts";

/** On a site, double brackets turn up in a few pages by chance. Where more notes have them, they are the way to link. */
const MAX_SHARE_WITH_WIKILINKS = 0.1;

/** Reads the links of the chosen types. Without a choice, those are the types that the vault's authors link with. */
export async function readLinks(
  vault: Vault,
  chosen: readonly LinkType[] | undefined,
  options: RunOptions,
): Promise<VaultFacts & { linkTypes: readonly LinkType[] }> {
  const linkTypes = chosen ?? (vault.dialect.hasMarkdownLinks ? ["wiki", "markdown"] : ["wiki"]);
  const facts = await readVault(vault, { wikilinks: true, links: linkTypes.includes("markdown") }, options);
  // Only a site without markers is read twice, and the first time parses next to nothing of it.
  return !chosen && isUnmarkedSite(facts) ? readLinks(vault, ["wiki", "markdown"], options) : { ...facts, linkTypes };
}

function isUnmarkedSite({ isHeaded, notes }: VaultFacts): boolean {
  if (!isHeaded) return false;
  const withWikilinks = notes.filter(({ links }) => [...links].some(({ syntax }) => syntax === "wiki"));
  return withWikilinks.length < notes.length * MAX_SHARE_WITH_WIKILINKS;
}
