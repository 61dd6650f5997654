import { fileNameOf, folderOf } from "../io/paths.ts";
import { findWikilinkEnd } from "../notes/markdown/wikilink.ts";
import { readMetadata } from "../notes/metadata/read-metadata.ts";
import { decodePercent, INDEX_NAMES, stripNoteExtension } from "../notes/names.ts";
import { PathIndex } from "../notes/path-index.ts";
import { joinPaths } from "../notes/project/layout.ts";
import { type PublishedNote, SiteIndex } from "../notes/site-index.ts";
import type { Vault } from "../notes/vault.ts";
import { fold } from "../text/fold.ts";
import type { Address } from "./address-index.ts";
import { type Corpus, textOf } from "./corpus.ts";
import type { Naming } from "./find-name.ts";

const FOLDED_INDEX_NAMES = INDEX_NAMES.map(fold);

/** A note answers to its wikilink, its page's address, its title and its aliases. */
export function namingOfVault(corpus: Corpus, vault: Vault): Naming {
  return {
    stripExtension: stripNoteExtension,
    readLink(name): string | undefined {
      const link = name.replace(/^[!#]/, "");
      const isWikilink = link.startsWith("[[") && findWikilinkEnd(link, 0) === link.length;
      return isWikilink ? vault.dialect.splitWikilink(link.slice(2, -2)).target : undefined;
    },
    listPages: () => [...vault.notes.flatMap(listPlainAddresses), ...listSiteAddresses(corpus, vault)],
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

/** Any web server shows a folder's index for the folder. */
function listPlainAddresses(document: string): Address[] {
  const stem = stripNoteExtension(document);
  const folder = folderOf(stem);
  const addresses = FOLDED_INDEX_NAMES.includes(fold(fileNameOf(stem))) ? [folder, joinPaths(folder, "index")] : [];
  return addresses.map((address) => ({ address, document }));
}

/** Where the site's generator puts each page, which its settings and the page's front matter may change. */
function listSiteAddresses(corpus: Corpus, { notes, dialect, layout }: Vault): Address[] {
  if (!dialect.isSite) return [];
  const published = notes.map((path): PublishedNote => {
    const fields = dialect.fields && readMetadata(textOf(corpus, path) ?? "", dialect).fields;
    return { path, aliases: [], fields };
  });
  const site = new SiteIndex(published, new PathIndex(notes, fold), dialect, layout);
  return notes.flatMap((document) =>
    site
      .addressesOf(document)
      .flatMap((address) => [address, `${layout.base_path ?? ""}/${address}`])
      .map((address) => ({
        address: address
          .replace(/\.html?$/i, "")
          .split("/")
          .filter(Boolean)
          .join("/"),
        document,
      })),
  );
}
