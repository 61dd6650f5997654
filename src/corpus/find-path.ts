import { groupBy, lazy } from "../io/collections.ts";
import { normalizeWrittenPath } from "../io/paths.ts";
import { toNfc } from "../text/fold.ts";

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
