import path from "node:path";
import { groupBy, lazy } from "../io/collections.ts";
import { normalizeWrittenPath, pathInside, resolveRealPath } from "../io/paths.ts";
import { fold, toNfc } from "../text/fold.ts";
import type { Corpus } from "./corpus.ts";

export type PathFinder = (written: string) => string | undefined;

/** Finds a dataset's paths among those listed, so that no path can lead out of the folder. */
export function createPathFinder(paths: readonly string[]): PathFinder {
  const exact = new Set(paths);
  const byNfc = lazy(() => groupBy(paths, toNfc));
  return (written) => {
    if (exact.has(written)) return written;
    const normal = normalizeWrittenPath(written);
    return exact.has(normal) ? normal : byNfc().get(toNfc(normal))?.[0];
  };
}

/** Finds the document that a system's result names: by its path, which may be absolute, lack its extension or differ in case. */
export function createNameFinder(corpus: Corpus, stripExtension: (path: string) => string): PathFinder {
  const byStem = lazy(() => groupBy(corpus.paths(), stripExtension));
  // A whole path comes second, so that it wins over another's stem.
  const byFoldedName = lazy(
    () => new Map([...groupBy(corpus.paths(), (file) => fold(stripExtension(file))), ...groupBy(corpus.paths(), fold)]),
  );

  function findFromRoot(name: string): string | undefined {
    const exact = corpus.find(name);
    if (exact !== undefined) return exact;
    const relative = normalizeWrittenPath(name);
    return (byStem().get(relative) ?? byFoldedName().get(fold(relative)))?.[0];
  }

  /** An absolute path, or one from the working directory. */
  function findFromAnywhere(name: string): string | undefined {
    if (name.includes("\0")) return undefined;
    const inside = pathInside(corpus.root, path.resolve(name)) ?? pathInside(corpus.root, resolveRealPath(name));
    return inside ? findFromRoot(inside) : undefined;
  }

  return (name) => findFromRoot(name) ?? findFromAnywhere(name);
}
