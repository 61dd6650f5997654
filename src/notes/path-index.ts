import { posix } from "node:path";
import { groupBy, lazy, memoize } from "../io/collections.ts";
import { fileNameOf, folderOf } from "../io/paths.ts";
import { stripNoteExtension } from "./names.ts";

interface IndexedPath {
  path: string;
  /** Of the path without a note's extension. */
  key: string;
}

/** Looks up paths by their whole or their end, with or without a note's extension. */
export class PathIndex {
  private readonly toKey: (text: string) => string;
  private readonly byKey: () => Map<string, IndexedPath[]>;
  private readonly byName: () => Map<string, IndexedPath[]>;

  /** Best first: an exact match, then the shortest path, then path order. */
  readonly endingWith = memoize((target: string): string[] => {
    const matches = this.lookUp(target, (key) => this.entriesEndingWith(key));
    const inexact = (path: string): number => (endsWithExactly(path, target) ? 0 : 1);
    return matches.sort((a, b) => inexact(a) - inexact(b) || a.length - b.length);
  });

  /** The entries of one file name, by their last so many segments. */
  private readonly byEnd = memoize((namesakes: IndexedPath[]) =>
    memoize((count: number) => groupBy(namesakes, ({ key }) => key.split("/").slice(-count).join("/"))),
  );

  /** For each folder, the best of a target's matches that lies somewhere below it. */
  private readonly bestBelow = memoize((target: string) => {
    const best = new Map<string, string>();
    for (const path of this.endingWith(target)) {
      for (let folder = folderOf(path); folder !== "" && !best.has(folder); folder = folderOf(folder))
        best.set(folder, path);
    }
    return best;
  });

  constructor(paths: readonly string[], toKey: (text: string) => string) {
    const entries = lazy(() => paths.map((path) => ({ path, key: toKey(stripNoteExtension(path)) })));
    this.toKey = toKey;
    this.byKey = lazy(() => groupBy(entries(), ({ key }) => key));
    this.byName = lazy(() => groupBy(entries(), ({ key }) => fileNameOf(key)));
  }

  /** A wikilink is tried from the root first, as Obsidian does; a Markdown link from its own folder, as a browser does. */
  find(target: string, source: string, isRootFirst: boolean): string | undefined {
    if (target.startsWith("/")) return this.at(target.slice(1));
    const folder = folderOf(source);
    if (/(?:^|\/)\.\.?\//.test(target)) return this.at(posix.join(folder, target));
    const candidates = this.endingWith(target);
    // A path from the root or the folder ends with the target too.
    if (candidates.length < 2) return candidates[0];
    const nearby = (): string | undefined => (folder === "" ? undefined : this.at(`${folder}/${target}`));
    const exact = isRootFirst ? (this.at(target) ?? nearby()) : (nearby() ?? this.at(target));
    return exact ?? this.bestBelow(target).get(folder) ?? candidates[0];
  }

  /** The path that is the whole target. */
  readonly at = memoize((target: string): string | undefined => {
    const matches = this.lookUp(target, (key) => this.byKey().get(key));
    return matches.length < 2 ? matches[0] : (matches.find((path) => endsWithExactly(path, target)) ?? matches[0]);
  });

  private entriesEndingWith(key: string): IndexedPath[] | undefined {
    const namesakes = this.byName().get(fileNameOf(key));
    return namesakes && key.includes("/") ? this.byEnd(namesakes)(key.split("/").length).get(key) : namesakes;
  }

  private lookUp(target: string, entriesOf: (key: string) => IndexedPath[] | undefined): string[] {
    const pathsOf = (name: string): string[] => entriesOf(this.toKey(name))?.map(({ path }) => path) ?? [];
    const stem = stripNoteExtension(target);
    const extension = target.slice(stem.length).toLowerCase();
    const withExtension = extension ? pathsOf(stem).filter((path) => path.toLowerCase().endsWith(extension)) : [];
    return withExtension.length > 0 ? withExtension : pathsOf(target);
  }
}

function endsWithExactly(path: string, target: string): boolean {
  return path.endsWith(target) || stripNoteExtension(path).endsWith(target);
}
