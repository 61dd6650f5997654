import { findWikilinkEnd } from "../notes/markdown/wikilink.ts";
import { decodePercent, stripNoteExtension } from "../notes/names.ts";
import type { Vault } from "../notes/vault.ts";
import type { Address } from "./address-index.ts";
import type { Corpus } from "./corpus.ts";
import type { Naming } from "./find-name.ts";
import { listLikelyAddresses, listPageAddresses } from "./page-addresses.ts";

/** A note answers to its wikilink, its page's address, its title and its aliases. */
export function namingOfVault(corpus: Corpus, vault: Vault): Naming {
  return {
    stripExtension: stripNoteExtension,
    readLink(name): string | undefined {
      const link = name.replace(/^[!#]/, "");
      const isWikilink = link.startsWith("[[") && findWikilinkEnd(link, 0) === link.length;
      return isWikilink ? vault.dialect.splitWikilink(link.slice(2, -2)).target : undefined;
    },
    listPages: () => listPageAddresses(corpus, vault),
    listLikelyPages: () => listLikelyAddresses(corpus, vault),
    listTranslations: () => vault.dialect.listTranslations?.(vault.layout) ?? [],
    listTitles(): Address[][] {
      const [titles, aliases]: [Address[], Address[]] = [[], []];
      for (const { path: document, title, aliases: others } of corpus.searchDocuments([])) {
        titles.push({ address: title, document });
        // Some tools escape what a file's name can't hold.
        for (const address of [...others, decodePercent(corpus.nameOf(document))]) aliases.push({ address, document });
      }
      return [titles, aliases];
    },
  };
}
