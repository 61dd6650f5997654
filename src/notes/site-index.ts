import { posix } from "node:path";
import { addTo, lazy, memoize } from "../io/collections.ts";
import { fileNameOf, folderOf } from "../io/paths.ts";
import { fold } from "../text/fold.ts";
import type { Dialect } from "./dialects/dialect.ts";
import { hasNoteExtension, INDEX_NAMES, stripNoteExtension } from "./names.ts";
import type { PathIndex } from "./path-index.ts";
import { type Content, joinPaths, type Layout, pathBelow } from "./project/layout.ts";

const HTML_EXTENSION = /\.html?$/i;
const FOLDER_ADDRESS = /(?:^|\/)(?:\.{0,2}|index(?:\.html?)?)$/i;

/** What tells where a note is published. */
export interface PublishedNote {
  path: string;
  aliases: readonly string[];
  fields?: Record<string, string | undefined>;
}

/** A note as its site's generator sees it. */
export interface Page {
  /** From the top of the project. */
  path: string;
  /** From its content folder, without the extension. That of an index is its folder's, with the closing `/`. */
  route: string;
  isIndex: boolean;
  aliases: readonly string[];
  /** The dialect's `fields`. */
  fields: Record<string, string | undefined>;
}

/** Follows a Markdown link as a site does: to a file, to a folder's index, or to the address of a published page. */
export class SiteIndex {
  private readonly notes: ReadonlyMap<string, PublishedNote>;
  private readonly paths: PathIndex;
  private readonly dialect: Dialect;
  private readonly layout: Layout;
  private readonly byAddress = lazy(() => this.indexAddresses());

  constructor(notes: readonly PublishedNote[], paths: PathIndex, dialect: Dialect, layout: Layout) {
    this.notes = new Map(notes.map((note) => [note.path, note]));
    this.paths = paths;
    this.dialect = dialect;
    this.layout = layout;
  }

  find(written: string, source: string): string | undefined {
    const target = written.replace(/\?.*/s, "");
    // A generator rewrites a link to a source file, and leaves any other to the browser.
    if (hasNoteExtension(written)) return this.findFile(written, source);
    return target === "" ? source : (this.findAddress(target, source) ?? this.findFile(target, source));
  }

  /** The note at a path from the source's folder, or else from the root of its content or of the project. */
  findFile(target: string, source: string): string | undefined {
    const nearby = target.startsWith("/") ? [] : [folderOf(joinPaths(this.layout.notes, source))];
    const roots = target.startsWith(".") ? [] : [this.contentOf(source)?.folder ?? this.layout.notes, ""];
    for (const folder of [...nearby, ...roots]) {
      const note = this.pageAt(`${folder}/${target}`);
      if (note !== undefined) return note;
    }
    return undefined;
  }

  /** Whether a relative path leads out of the folder of notes, where it may well find a file. */
  leadsOutside(target: string, source: string): boolean {
    return posix.join(folderOf(source), target).startsWith("../");
  }

  /** The note at a path from the top of the project, with or without its extension. */
  readonly fileAt = (path: string): string | undefined => {
    const inNotes = pathBelow(this.layout.notes, posix.normalize(`./${path}`));
    return inNotes === undefined ? undefined : this.paths.at(inNotes);
  };

  readonly contentOf = memoize((note: string): Content | undefined => {
    const fromTop = joinPaths(this.layout.notes, note);
    return this.layout.contents.find(({ folder }) => pathBelow(folder, fromTop) !== undefined);
  });

  private pageAt(path: string): string | undefined {
    const bare = path.replace(/(?:\/|\/index\.html?)$/i, "");
    const file = (): string | undefined => this.fileAt(bare) ?? this.fileAt(bare.replace(HTML_EXTENSION, ""));
    const index = (): string | undefined =>
      INDEX_NAMES.map((name) => this.fileAt(`${bare}/${name}`)).find((note) => note !== undefined);
    return bare === path ? (file() ?? index()) : (index() ?? file());
  }

  /** The page that a browser would get for an address. */
  findAddress(target: string, source: string): string | undefined {
    if (!this.dialect.isSite) return undefined;
    const own = this.addressesOf(source)[0];
    if (!target.startsWith("/") && own === undefined) return undefined;
    const key = toKey(target.startsWith("/") ? target : `${folderOf(own as string)}/${target}`);
    const withoutBase = pathBelow(fold(this.layout.base_path ?? ""), key);
    const pages = this.byAddress().get(withoutBase ?? key) ?? this.byAddress().get(key) ?? [];
    if (pages.length < 2) return pages[0];
    // Translations may share an address, and a link then stays among its own.
    const page = pages.find((other) => this.contentOf(other) === this.contentOf(source)) ?? (pages[0] as string);
    // `guide/` and `guide` lead to one page, unless there are both a `guide/index.md` and a `guide.md`.
    const [address = ""] = this.addressesOf(page);
    const wanted = FOLDER_ADDRESS.test(target) ? address.replace(/\/?$/, "/") : address.replace(/\/$/, "");
    return [page, ...pages].find((other) => this.addressesOf(other)[0] === wanted) ?? page;
  }

  /** Its own address first. A folder may be published in several places. */
  readonly addressesOf = memoize((note: string): string[] => {
    const folder = this.contentOf(note)?.folder;
    const { aliases = [], fields = {} } = this.notes.get(note) ?? {};
    if (folder === undefined) return [];
    const path = joinPaths(this.layout.notes, note);
    const stem = stripNoteExtension(pathBelow(folder, path) as string);
    const isIndex =
      this.pageAt(`${folderOf(path)}/index.html`) === note &&
      INDEX_NAMES.some((name) => fold(name) === fold(fileNameOf(stem)));
    const route = isIndex ? stem.slice(0, -fileNameOf(stem).length) : stem;
    const addresses = this.dialect.addressesOf?.({ path, route, isIndex, aliases, fields }, this.layout) ?? [route];
    const places = this.layout.contents.filter((content) => content.folder === folder);
    return addresses.flatMap((address) =>
      address.startsWith("/") ? address : places.map((place) => `/${place.address}/${address}`),
    );
  });

  /** In the order of the content folders. A page's own address wins over one that only redirects to another. */
  private indexAddresses(): Map<string, string[]> {
    const rank = (note: string): number => this.layout.contents.indexOf(this.contentOf(note) as Content);
    const notes = [...this.notes.keys()].sort((a, b) => rank(a) - rank(b));
    const byAddress = new Map<string, string[]>();
    for (const note of notes) for (const own of this.addressesOf(note).slice(0, 1)) addTo(byAddress, toKey(own), note);
    for (const note of notes) for (const other of this.addressesOf(note).slice(1)) addTo(byAddress, toKey(other), note);
    return byAddress;
  }
}

/** One spelling for all the addresses that a web server takes for the same page. One above the root keeps its `..`. */
function toKey(address: string): string {
  const path = fold(posix.normalize(`./${address}`)).replace(HTML_EXTENSION, "");
  return path.replace(/(?:^|\/)index$|^\.\/?$|\/$/, "");
}
