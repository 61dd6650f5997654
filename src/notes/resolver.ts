import { addTo, lazy, memoize, only } from "../io/collections.ts";
import { fileNameOf } from "../io/paths.ts";
import { fold } from "../text/fold.ts";
import type { Dialect, LinkTarget } from "./dialects/dialect.ts";
import { findLinkRoot } from "./link-root.ts";
import { decodePercent, hasNoteExtension, INDEX_NAMES, idsIn, nameOfIndexedFolder, nameOfNote } from "./names.ts";
import { PathIndex } from "./path-index.ts";
import { type Layout, PLAIN_LAYOUT, pathBelow } from "./project/layout.ts";
import { type PublishedNote, SiteIndex } from "./site-index.ts";

const ATTACHMENT_EXTENSION =
  /\.(?:avif|bmp|gif|heic|ico|jpe?g|png|svg|tiff?|webp|3gp|aac|flac|m4a|mp3|ogg|opus|wav|avi|m4v|mkv|mov|mp4|ogv|webm|pdf|canvas|base)$/i;
const EXTERNAL = /^(?:[a-z][a-z0-9+.-]*:|\/\/)/i;
const GAP = /[ _-]+/g;
const WEB_ADDRESS = /^https?:\/\//i;

export interface NamedNote extends PublishedNote {
  title: string;
}

/** `external` is also whatever a Markdown link names that can't be told to be a note. */
export type Resolution =
  { kind: "note"; path: string; isAmbiguous: boolean } | { kind: "dangling" | "attachment" | "external" };

/** Whether a link surely leads to no note. `ownUrl` is the web address of the notes themselves, if they have one. */
export function isWebLink({ syntax, target, lookup }: LinkTarget, ownUrl: string | undefined): boolean {
  if (lookup !== undefined || (ownUrl !== undefined && pathBelow(ownUrl, target) !== undefined)) return false;
  return (syntax === "markdown" ? EXTERNAL : WEB_ADDRESS).test(target);
}

function isFromRoot({ syntax, target, lookup }: LinkTarget): boolean {
  return syntax === "markdown" && !lookup && /^\/[^/]/.test(target);
}

/** Finds the note that a link's author meant. */
export class LinkResolver<Note extends NamedNote = NamedNote> {
  private readonly dialect: Dialect;
  private readonly layout: Layout;
  private readonly notes: PathIndex;
  private readonly otherFiles: PathIndex;
  private readonly site: SiteIndex;
  private readonly withId: (id: string) => string | undefined;
  private readonly findByName: (target: string, source: string) => string | undefined;
  /** What links from the root have before the notes' paths, where only those links tell. */
  private readonly linkRoot: () => string | undefined;

  constructor(
    notes: readonly Note[],
    allFiles: readonly string[],
    dialect: Dialect,
    layout = PLAIN_LAYOUT,
    linksOf: (note: Note) => Iterable<LinkTarget> = () => [],
  ) {
    const notePaths = new Set(notes.map(({ path }) => path));
    this.dialect = dialect;
    this.layout = layout;
    this.notes = new PathIndex([...notePaths], fold);
    this.otherFiles = new PathIndex(
      allFiles.filter((file) => !notePaths.has(file)),
      fold,
    );
    this.site = new SiteIndex(notes, this.notes, dialect, layout);
    this.withId = indexNames(notes, ({ path }) => idsIn(nameOfIndexedFolder(path) || fileNameOf(path)));
    this.findByName = this.createNameFinder(notes);
    this.linkRoot = lazy(() => {
      const targets = notes
        .flatMap((note) => [...linksOf(note)].filter(isFromRoot))
        .map(({ target }) => this.readAddress(target))
        .filter((target) => !ATTACHMENT_EXTENSION.test(target));
      return findLinkRoot(new Set(targets), (target) => this.site.find(target, notes[0]?.path ?? "") !== undefined);
    });
  }

  resolve(link: LinkTarget, source: string): Resolution {
    const { dialect, layout, notes, site, withId } = this;
    if (link.target === "") return { kind: "note", path: source, isAmbiguous: false };
    if (isWebLink(link, layout.url)) return { kind: "external" };
    const isWiki = link.syntax === "wiki";
    const target = isWiki ? link.target : this.readAddress(link.target);
    const withName = (name: string): string | undefined => this.findByName(name, source);
    const path =
      dialect.findTarget?.({ ...link, target }, { source, notes, site, layout, withName, withId }) ??
      (link.lookup === undefined ? this.findShared(target, source, isWiki) : undefined);
    if (path === undefined) return { kind: this.explainMissing(target, source, isWiki) };
    const isExact = !isWiki && !!dialect.isSite;
    return { kind: "note", path, isAmbiguous: !isExact && notes.endingWith(target).some((other) => other !== path) };
  }

  /** A Markdown link's address as a path. */
  private readAddress(written: string): string {
    const fromRoot = this.layout.url === undefined ? undefined : pathBelow(this.layout.url, written);
    return decodePercent((fromRoot === undefined ? written : `/${fromRoot}`).replace(/\\([^\w\s])/g, "$1"));
  }

  /** The rules that all dialects have. */
  private findShared(target: string, source: string, isWiki: boolean): string | undefined {
    const { notes, site } = this;
    if (isWiki) return this.findByName(target, source) ?? this.withId(target) ?? this.findFolder(target, source);
    const exact = site.find(target, source) ?? this.findBelowLinkRoot(target, source);
    return exact ?? (this.dialect.isSite ? undefined : (notes.find(target, source, false) ?? this.withId(target)));
  }

  private findBelowLinkRoot(target: string, source: string): string | undefined {
    const root = target.startsWith("/") ? this.linkRoot() : undefined;
    const rest = root && pathBelow(root, target);
    return rest === undefined ? undefined : this.site.find(`/${rest}`, source);
  }

  private findFolder(target: string, source: string): string | undefined {
    const folder = target.replace(/\/$/, "");
    const index = INDEX_NAMES.map((name) => this.notes.find(`${folder}/${name}`, source, true)).find(Boolean);
    // A hand-written record of a site names its target by the page's address.
    return index ?? (this.dialect.isSite ? this.site.find(target, source) : undefined);
  }

  private explainMissing(target: string, source: string, isWiki: boolean): Exclude<Resolution["kind"], "note"> {
    if (ATTACHMENT_EXTENSION.test(target) || this.otherFiles.find(target, source, isWiki)) return "attachment";
    if (this.dialect.isSite && (isWiki || this.site.leadsOutside(target, source))) return "external";
    return isWiki || hasNoteExtension(target) ? "dangling" : "external";
  }

  /** Finds a wikilink's note by its path, title or alias, or by a name that differs only in its spaces. */
  private createNameFinder(notes: readonly NamedNote[]): (target: string, source: string) => string | undefined {
    const { linksByTitle } = this.dialect;
    const answersToPath = ({ path, title }: NamedNote): boolean =>
      toSlug(title) === toSlug(nameOfNote(path, this.dialect));
    const paths = (linksByTitle ? notes.filter(answersToPath) : notes).map(({ path }) => path);
    const byPath = linksByTitle ? new PathIndex(paths, fold) : this.notes;
    const bySlug = new PathIndex(paths, toSlug);
    const byTitle = indexNames(notes, ({ title }) => [title]);
    const byAlias = indexNames(notes, ({ aliases }) => aliases);
    const byOtherName = memoize((name: string) => byTitle(name) ?? byAlias(name) ?? only(bySlug.endingWith(name)));
    return (target, source) =>
      (linksByTitle ? byTitle(target) : undefined) ?? byPath.find(target, source, true) ?? byOtherName(target);
  }
}

/** Spaces, `-` and `_` don't count, except between digits: `2031-1-12` is not `2031-11-2`. */
export function toSlug(name: string): string {
  const folded = fold(name);
  if (!/\d[ _-]+\d/.test(folded)) return folded.replace(GAP, "");
  return folded.replace(GAP, (gap: string, at: number) =>
    /\d\d/.test(folded.charAt(at - 1) + folded.charAt(at + gap.length)) ? "-" : "",
  );
}

/** Finds the one note with a name, in its exact spelling if several have it. */
function indexNames(
  notes: readonly NamedNote[],
  namesOf: (note: NamedNote) => readonly string[],
): (name: string) => string | undefined {
  const index = lazy(() => {
    const byName = new Map<string, NamedNote[]>();
    for (const note of notes) for (const key of new Set(namesOf(note).map(fold))) addTo(byName, key, note);
    return byName;
  });
  return (name) => {
    const matches = index().get(fold(name));
    return (only(matches) ?? only(matches?.filter((note) => namesOf(note).includes(name))))?.path;
  };
}
