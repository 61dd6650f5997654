import { posix } from "node:path";
import { addTo, groupBy, lazy, memoize, only } from "../io/collections.ts";
import { folderOf } from "../io/paths.ts";
import { fold } from "../text/fold.ts";
import type { Link } from "./markdown/inline-scanner.ts";
import { decodePercent, hasNoteExtension, stripNoteExtension } from "./names.ts";

const ATTACHMENT_EXTENSION =
  /\.(?:avif|bmp|gif|heic|ico|jpe?g|png|svg|tiff?|webp|3gp|aac|flac|m4a|mp3|ogg|opus|wav|avi|m4v|mkv|mov|mp4|ogv|webm|pdf|canvas|base)$/i;
const EXTERNAL = /^(?:[a-z][a-z0-9+.-]*:|\/\/)/i;

export interface NamedNote {
  path: string;
  title: string;
  aliases: readonly string[];
}

type LinkTarget = Pick<Link, "syntax" | "target" | "vault">;

/** `external` is also whatever a Markdown link names that can't be told to be a note. */
export type Resolution =
  { kind: "note"; path: string; isAmbiguous: boolean } | { kind: "dangling" | "attachment" | "external" };

/** Finds the note that a link's author meant. */
export class LinkResolver {
  private readonly notes: PathIndex;
  private readonly otherFiles: PathIndex;
  private readonly byName: (target: string) => string | undefined;

  constructor(notes: readonly NamedNote[], allFiles: readonly string[]) {
    const notePaths = new Set(notes.map(({ path }) => path));
    this.notes = new PathIndex([...notePaths], fold);
    this.otherFiles = new PathIndex(
      allFiles.filter((file) => !notePaths.has(file)),
      fold,
    );
    const byTitle = indexNames(notes, ({ title }) => [title]);
    const byAlias = indexNames(notes, ({ aliases }) => aliases);
    const bySlug = new PathIndex([...notePaths], toSlug);
    this.byName = memoize((target) => byTitle(target) ?? byAlias(target) ?? only(bySlug.endingWith(target)));
  }

  resolve(link: LinkTarget, source: string): Resolution {
    const isWiki = link.syntax === "wiki";
    if (link.target === "") return { kind: "note", path: source, isAmbiguous: false };
    if (!isWiki && EXTERNAL.test(link.target)) return { kind: "external" };
    const target = isWiki ? link.target : decodePercent(link.target.replace(/\\([^\w\s])/g, "$1"));
    const inVault = link.vault === undefined ? undefined : this.findInDendronVault(link.vault, target);
    const path = inVault ?? this.notes.find(target, source, isWiki) ?? (isWiki ? this.byName(target) : undefined);
    if (path !== undefined) {
      return { kind: "note", path, isAmbiguous: this.notes.endingWith(target).some((other) => other !== path) };
    }
    if (ATTACHMENT_EXTENSION.test(target) || this.otherFiles.find(target, source, isWiki))
      return { kind: "attachment" };
    return { kind: isWiki || hasNoteExtension(target) ? "dangling" : "external" };
  }

  private findInDendronVault(vault: string, target: string): string | undefined {
    return this.notes.endingWith(`${vault}/${target}`)[0] ?? this.notes.endingWith(`${vault}/notes/${target}`)[0];
  }
}

/** Spaces, `-` and `_` don't count, except between digits: `2031-1-12` is not `2031-11-2`. */
export function toSlug(name: string): string {
  return fold(name).replace(/[ _-]+/g, (gap: string, at: number, text: string) =>
    /\d\d/.test(text.charAt(at - 1) + text.charAt(at + gap.length)) ? "-" : "",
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

/** Looks up paths by their whole or their end, with or without a note's extension. */
class PathIndex {
  private readonly toKey: (text: string) => string;
  private readonly byStem: () => Map<string, string[]>;
  private readonly byEnd: (segmentCount: number) => Map<string, string[]>;

  /** Best first: an exact match, then the shortest path, then path order. */
  readonly endingWith = memoize((target: string): string[] => {
    const matches = this.lookUp(this.byEnd(target.split("/").length), target);
    const inexact = (path: string): number => (endsWithExactly(path, target) ? 0 : 1);
    return matches.length < 2 ? matches : matches.toSorted((a, b) => inexact(a) - inexact(b) || a.length - b.length);
  });

  constructor(paths: readonly string[], toKey: (text: string) => string) {
    const keyOf = (path: string): string => toKey(stripNoteExtension(path));
    const deepest = lazy(() => paths.reduce((most, path) => Math.max(most, path.split("/").length), 0));
    this.toKey = toKey;
    this.byStem = lazy(() => groupBy(paths, keyOf));
    this.byEnd = memoize((count) =>
      count > deepest() ? new Map() : groupBy(paths, (path) => keyOf(path.split("/").slice(-count).join("/"))),
    );
  }

  /** A wikilink is tried from the root first, as Obsidian does; a Markdown link from its own folder, as a browser does. */
  find(target: string, source: string, isRootFirst: boolean): string | undefined {
    if (target.startsWith("/")) return this.at(target.slice(1));
    const folder = folderOf(source);
    if (/(?:^|\/)\.\.?\//.test(target)) return this.at(posix.join(folder, target));
    const nearby = (): string | undefined => (folder === "" ? undefined : this.at(`${folder}/${target}`));
    return (isRootFirst ? (this.at(target) ?? nearby()) : (nearby() ?? this.at(target))) ?? this.endingWith(target)[0];
  }

  private at(target: string): string | undefined {
    const matches = this.lookUp(this.byStem(), target);
    return matches.length < 2 ? matches[0] : (matches.find((path) => endsWithExactly(path, target)) ?? matches[0]);
  }

  private lookUp(index: Map<string, string[]>, target: string): string[] {
    const withoutExtension = index.get(this.toKey(target)) ?? [];
    if (!hasNoteExtension(target)) return withoutExtension;
    const stem = stripNoteExtension(target);
    const extension = target.slice(stem.length).toLowerCase();
    const withExtension = index.get(this.toKey(stem))?.filter((path) => path.toLowerCase().endsWith(extension));
    return withExtension?.length ? withExtension : withoutExtension;
  }
}

function endsWithExactly(path: string, target: string): boolean {
  return path.endsWith(target) || stripNoteExtension(path).endsWith(target);
}
