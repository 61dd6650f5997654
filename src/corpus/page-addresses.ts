// Where a vault's notes may be published. An engine that searches the published pages names them by these addresses.
import { fileNameOf, folderOf } from "../io/paths.ts";
import { readMetadata } from "../notes/metadata/read-metadata.ts";
import { INDEX_NAMES, stripNoteExtension } from "../notes/names.ts";
import { PathIndex } from "../notes/path-index.ts";
import { joinPaths } from "../notes/project/layout.ts";
import { type PublishedNote, SiteIndex } from "../notes/site-index.ts";
import type { Vault } from "../notes/vault.ts";
import { fold } from "../text/fold.ts";
import type { Address } from "./address-index.ts";
import { type Corpus, textOf } from "./corpus.ts";

const FOLDED_INDEX_NAMES = INDEX_NAMES.map(fold);
/** What web frameworks leave out of an address: a `(group)/`, the `2.` that orders a menu, and a route's `page.mdx`. */
const UNPUBLISHED_PARTS = /(?<=^|\/)(?:\([^/]+\)\/|\d+\.(?=\p{L}))|(?:^|\/)(?:page(?=\.mdx$)|\+page(?=\.\w+$))/gu;

export function listPageAddresses(corpus: Corpus, vault: Vault): Address[] {
  const ofFolders = vault.notes.flatMap((document) =>
    listFolderAddresses(stripNoteExtension(document)).map((address) => ({ address, document })),
  );
  return vault.dialect.isSite ? [...ofFolders, ...listSiteAddresses(corpus, vault)] : ofFolders;
}

/** For the generators and plug-ins that have no dialect. Most read a `permalink` or a `slug` from the front matter. */
export function listLikelyAddresses(corpus: Corpus, { notes, dialect }: Vault): Address[] {
  const withFields = { ...dialect, fields: ["permalink", "slug"] };
  return notes.flatMap((document) => {
    const { permalink, slug } = readMetadata(textOf(corpus, document) ?? "", withFields).fields ?? {};
    const route = stripNoteExtension(document.replace(UNPUBLISHED_PARTS, ""));
    const routes = route === stripNoteExtension(document) ? [] : [route, ...listFolderAddresses(route)];
    return [...routes, permalink, slug && joinPaths(folderOf(document), slug)].flatMap((address) =>
      address === undefined ? [] : { address: normalize(address), document },
    );
  });
}

/** Any web server shows a folder's index for the folder. */
function listFolderAddresses(stem: string): string[] {
  const folder = folderOf(stem);
  return FOLDED_INDEX_NAMES.includes(fold(fileNameOf(stem))) ? [folder, joinPaths(folder, "index")] : [];
}

/** Where the site's generator puts each page, which its settings and the page's front matter may change. */
function listSiteAddresses(corpus: Corpus, { notes, dialect, layout }: Vault): Address[] {
  const published = notes.map((path): PublishedNote => {
    const fields = dialect.fields && readMetadata(textOf(corpus, path) ?? "", dialect).fields;
    return { path, aliases: [], fields };
  });
  const site = new SiteIndex(published, new PathIndex(notes, fold), dialect, layout);
  return notes.flatMap((document) => {
    const language = dialect.translationOf?.(joinPaths(layout.notes, document)) ?? "";
    return site
      .addressesOf(document)
      .flatMap((address) => ["", layout.base_path ?? ""].map((base) => normalize(`${base}/${language}/${address}`)))
      .map((address) => ({ address, document }));
  });
}

function normalize(address: string): string {
  return address
    .replace(/\.html?$/i, "")
    .split("/")
    .filter(Boolean)
    .join("/");
}
