import { manifestPathOf } from "../datasets/manifest.ts";
import { GigamindError } from "../io/errors.ts";
import { pathInside, resolveRealPath } from "../io/paths.ts";
import { isInListing, type Listing } from "../io/walk.ts";
import { hasNoteExtension } from "../notes/names.ts";
import type { Vault } from "../notes/vault.ts";

export function refuseDatasetOverNote(flag: string, dataset: string, vault: Vault): void {
  const real = resolveRealPath(dataset);
  const isNoteName =
    hasNoteExtension(real) && (pathInside(vault.root, real) !== undefined || isInListing(vault, real, false));
  if (isNoteName || vault.linkTargets.includes(real)) {
    throw new GigamindError(
      `${flag} ${dataset} would overwrite or add a note, and notes are only read. Name a .jsonl file.`,
    );
  }
}

/** What a command calls its input, its masked copy and its dataset, and where inside the input the copy may lie. */
interface CopyFlags {
  input: string;
  copy: string;
  dataset: string;
  excludedPlace: string;
}

export const LINKS_COPY: CopyFlags = {
  input: "--notes",
  copy: "--out-notes",
  dataset: "--dataset",
  excludedPlace: "an excluded path such as eval/",
};

export const QUERIES_COPY: CopyFlags = { ...LINKS_COPY, dataset: "--out" };

export const SOURCE_COPY: CopyFlags = {
  input: "--source",
  copy: "--out-source",
  dataset: "--out",
  excludedPlace: "a path that .gitignore or --exclude names",
};

export function refuseOverlappingCopy(out: string, dataset: string, listing: Listing, flags: CopyFlags): void {
  const copy = resolveRealPath(out);
  const holdsInput = [listing.root, ...listing.linkTargets].some((input) => pathInside(copy, input) !== undefined);
  if (holdsInput || isInListing(listing, copy, true)) {
    const overlap = copy === listing.root ? "is the same folder as" : holdsInput ? "holds" : "lies inside";
    throw new GigamindError(
      `${flags.copy} ${out} ${overlap} ${flags.input}, which is only read.\nName a folder outside it, or under ${flags.excludedPlace}.`,
    );
  }
  for (const file of [resolveRealPath(dataset), manifestPathOf(dataset)]) {
    if (pathInside(copy, file) !== undefined || pathInside(file, copy) !== undefined) {
      throw new GigamindError(
        `${flags.dataset} ${dataset} and ${flags.copy} ${out} overlap, so a system could read the answers.\nPut them side by side.`,
      );
    }
  }
}
