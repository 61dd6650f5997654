import { addTo, lazy, memoize, only } from "../io/collections.ts";
import { fold } from "../text/fold.ts";
import type { Dialect } from "./dialects/dialect.ts";
import type { Link } from "./markdown/inline-scanner.ts";
import { decodePercent, hasNoteExtension } from "./names.ts";
import { PathIndex } from "./path-index.ts";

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

export function isWebLink({ syntax, target }: LinkTarget): boolean {
  return syntax === "markdown" && EXTERNAL.test(target);
}

/** Finds the note that a link's author meant. */
export class LinkResolver {
  private readonly dialect: Dialect;
  private readonly notes: PathIndex;
  private readonly otherFiles: PathIndex;
  private readonly byName: (target: string) => string | undefined;

  constructor(notes: readonly NamedNote[], allFiles: readonly string[], dialect: Dialect) {
    this.dialect = dialect;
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
    if (isWebLink(link)) return { kind: "external" };
    const target = isWiki ? link.target : decodePercent(link.target.replace(/\\([^\w\s])/g, "$1"));
    const path =
      this.dialect.findTarget?.({ target, vault: link.vault }, this.notes) ??
      this.notes.find(target, source, isWiki) ??
      (isWiki ? this.byName(target) : undefined);
    if (path !== undefined) {
      return { kind: "note", path, isAmbiguous: this.notes.endingWith(target).some((other) => other !== path) };
    }
    if (ATTACHMENT_EXTENSION.test(target) || this.otherFiles.find(target, source, isWiki))
      return { kind: "attachment" };
    return { kind: isWiki || hasNoteExtension(target) ? "dangling" : "external" };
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
