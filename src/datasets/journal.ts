// A dataset, its manifest and its copy can't be renamed in one step. So the new dataset first waits beside its place,
// under a name that readers look for, and moves in last. While it waits the set counts as not replaced: the old dataset
// is untouched, and its manifest is either in place or set aside.
import { existsSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { GigamindError } from "../io/errors.ts";
import { sha1 } from "../io/hash.ts";
import { resolveRealPath } from "../io/paths.ts";
import { type Move, moveAll, Stage, writing } from "../io/staging.ts";
import { manifestPathOf } from "./manifest.ts";

function hiddenPathsOf(dataset: string): { waiting: string; oldManifest: string } {
  const real = resolveRealPath(dataset);
  const stem = path.join(path.dirname(real), `.gigamind-${sha1(path.basename(real)).slice(0, 8)}`);
  return { waiting: `${stem}-journal.tmp`, oldManifest: `${stem}-manifest.tmp` };
}

export function refuseHalfReplaced(dataset: string): void {
  if (!existsSync(hiddenPathsOf(dataset).waiting)) return;
  throw new GigamindError(
    `${dataset} is half replaced: the run that was writing it was interrupted, or is still going.\nRun that command again.`,
  );
}

/** Where the manifest of the dataset that is in place now is, even if a run was killed while it replaced the two. */
export function findOwnManifest(dataset: string): string {
  const { waiting, oldManifest } = hiddenPathsOf(dataset);
  return existsSync(waiting) && existsSync(oldManifest) ? oldManifest : manifestPathOf(dataset);
}

/** Renames a set in. `before` are the moves that go with it, such as those of its copy. */
export function swapIn(dataset: string, staged: { dataset: string; manifest?: string }, before: readonly Move[]): void {
  const { waiting, oldManifest } = hiddenPathsOf(dataset);
  const manifest = manifestPathOf(dataset);
  const moves = [...before];
  if (staged.manifest !== undefined) {
    if (existsSync(manifest)) moves.push([manifest, oldManifest]);
    moves.push([staged.manifest, manifest]);
  }
  if (moves.length === 0) moveAll([[staged.dataset, dataset]]);
  else moveAll([[staged.dataset, waiting], ...moves, [waiting, dataset]], () => rmSync(oldManifest, { force: true }));
}

/**
 * Locks a dataset for writing, and takes back what a killed run had done to it. A copy that was swapped already stays:
 * readers tell by its hash that it is not the old dataset's.
 */
export async function claimDataset(dataset: string): Promise<Stage> {
  const stage = await Stage.claim(resolveRealPath(dataset));
  const { waiting, oldManifest } = hiddenPathsOf(dataset);
  try {
    if (findOwnManifest(dataset) === oldManifest) renameSync(oldManifest, manifestPathOf(dataset));
    for (const file of [oldManifest, waiting]) rmSync(file, { force: true });
    return stage;
  } catch (error) {
    stage.discard();
    throw error;
  }
}

/** For a command that must read a dataset before it can write it, and so would refuse what its own killed run left. */
export async function recoverDataset(dataset: string): Promise<void> {
  if (!Object.values(hiddenPathsOf(dataset)).some(existsSync)) return;
  await writing(dataset, async () => (await claimDataset(dataset)).discard());
}
