import { identifySource } from "../code/identify.ts";
import { GigamindError } from "../io/errors.ts";
import { pathInside, resolveRealPath } from "../io/paths.ts";
import type { Listing } from "../io/walk.ts";

export function refuseDatasetOverSource(
  dataset: string,
  { root, linkTargets }: Pick<Listing, "root" | "linkTargets">,
): void {
  const real = resolveRealPath(dataset);
  const isAmongSources = [root, ...linkTargets].some((input) => pathInside(input, real) !== undefined);
  if (linkTargets.includes(real) || (isAmongSources && identifySource(real)?.language !== undefined)) {
    throw new GigamindError(
      `--out ${dataset} would overwrite or add a source file, and sources are only read. Name a .json or .jsonl file.`,
    );
  }
}
