import { manifestPathOf } from "../datasets/manifest.ts";
import { GigamindError } from "../io/errors.ts";
import { pathInside, resolveRealPath } from "../io/paths.ts";
import { isInListing } from "../io/walk.ts";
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

export function refuseOverlappingCopy(outNotes: string, dataset: string, vault: Vault): void {
  const copy = resolveRealPath(outNotes);
  const holdsInput = [vault.root, ...vault.linkTargets].some((input) => pathInside(copy, input) !== undefined);
  if (holdsInput || isInListing(vault, copy, true)) {
    const overlap = copy === vault.root ? "is the same folder as" : holdsInput ? "holds" : "lies inside";
    throw new GigamindError(
      `--out-notes ${outNotes} ${overlap} --notes, which is only read.\nName a folder outside it, or under an excluded path such as eval/.`,
    );
  }
  for (const file of [resolveRealPath(dataset), manifestPathOf(dataset)]) {
    if (pathInside(copy, file) !== undefined || pathInside(file, copy) !== undefined) {
      throw new GigamindError(
        `--dataset ${dataset} and --out-notes ${outNotes} overlap, so a system could read the answers.\nPut them side by side.`,
      );
    }
  }
}
