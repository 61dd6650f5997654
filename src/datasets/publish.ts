import { existsSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { GigamindError } from "../io/errors.ts";
import { sha1 } from "../io/hash.ts";
import { isObject } from "../io/json-values.ts";
import { mayWrite, type WriteOptions } from "../io/options.ts";
import { resolveRealPath } from "../io/paths.ts";
import { hashFile, readJsonIfAny } from "../io/read.ts";
import { type Move, moveAll, Stage, writing } from "../io/staging.ts";
import type { Warning } from "../io/warnings.ts";
import { type Content, jsonLine, writeContent } from "../io/write.ts";
import { formatManifest, type Manifest, type ManifestDraft, manifestPathOf } from "./manifest.ts";
import { CopyWriter, readMarker, refuseEditedCopy, refuseForeignFolder } from "./masked-copy.ts";

export interface Destination extends WriteOptions {
  dataset: string;
  /** The folder for a masked copy of the vault. */
  copy?: string;
}

export interface Draft {
  content: Content;
  /** Called once the content is written. */
  manifest?: () => ManifestDraft & Partial<Pick<Manifest, "dataset_sha256" | "copy_sha256">>;
  /** May grow while the content is written. */
  warnings: readonly Warning[];
  /** The last chance to find that the input has changed. */
  assertFresh?: () => void;
}

/**
 * Exists only while a dataset, its manifest and its copy are being renamed in. Readers refuse a dataset that has one.
 * It lists the hashes of the old and new dataset, so that the next run knows both for its own.
 */
export function journalPathOf(dataset: string): string {
  const real = resolveRealPath(dataset);
  return path.join(path.dirname(real), `.gigamind-${sha1(path.basename(real)).slice(0, 8)}-journal.tmp`);
}

/** Builds the output beside its place, then renames it in. Returns whether it was written. */
export async function publishDataset(destination: Destination, draft: (copy: CopyWriter) => Draft): Promise<boolean> {
  const outputs = [destination.dataset, destination.copy].filter((name) => name !== undefined).join(" and ");
  return writing(outputs, async () => {
    const dataset = resolveRealPath(destination.dataset);
    const copy = destination.copy === undefined ? undefined : resolveRealPath(destination.copy);
    for (const file of [destination.dataset, manifestPathOf(dataset)]) refuseNonFile(file);
    if (copy) refuseForeignFolder(copy, destination.copy as string);
    let stage: Stage | undefined;
    let copyStage: Stage | undefined;
    try {
      if (!destination.dryRun) {
        stage = await Stage.claim(dataset);
        if (copy) copyStage = await Stage.claim(copy);
      }
      const copyWriter = new CopyWriter(copyStage?.pathOf("new"));
      const { content, manifest, warnings, assertFresh } = draft(copyWriter);
      const hash = await writeContent(stage?.pathOf("new"), content);
      const copyHash = copy && (await copyWriter.finish(hash));
      if (manifest && stage) {
        const { dataset_sha256 = hash, copy_sha256 = copyHash, ...rest } = manifest();
        await writeContent(stage.pathOf("manifest"), formatManifest(rest, { dataset_sha256, copy_sha256 }));
      }
      const oldHash = refuseEditedOutput(destination, { dataset, copy, hash, hasManifest: manifest !== undefined });
      assertFresh?.();
      if (!stage || !mayWrite(destination, warnings)) return false;

      // Lets in a Ctrl-C that came during the work, while the old output is still whole.
      await nextTurn();
      const moves: Move[] = copy && copyStage ? replacing(copy, copyStage, "new") : [];
      if (manifest) moves.push(...replacing(manifestPathOf(dataset), stage, "manifest"));
      if (moves.length === 0) moveAll([[stage.pathOf("new"), dataset]]);
      else await moveTogether([...moves, [stage.pathOf("new"), dataset]], stage, dataset, [hash, oldHash]);
      return true;
    } finally {
      copyStage?.discard();
      stage?.discard();
    }
  });
}

/** The old one moves into the stage first: a folder can't be renamed over, and a failed swap can be taken back. */
function replacing(place: string, stage: Stage, name: string): Move[] {
  const install: Move = [stage.pathOf(name), place];
  return existsSync(place) ? [[place, stage.pathOf(`old-${name}`)], install] : [install];
}

async function moveTogether(moves: Move[], stage: Stage, dataset: string, hashes: unknown[]): Promise<void> {
  const journal = journalPathOf(dataset);
  const wasInterrupted = existsSync(journal);
  await writeContent(stage.pathOf("journal"), jsonLine(hashes));
  moveAll([[stage.pathOf("journal"), journal]]);
  try {
    moveAll(moves);
  } catch (error) {
    if (!wasInterrupted) rmSync(journal);
    throw error;
  }
  rmSync(journal);
}

function refuseNonFile(file: string): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats ? !stats.isFile() : /[\\/]$/.test(file)) {
    throw new GigamindError(
      `Can't write ${file}: it is a folder or a device. Name a file, such as eval/dataset.jsonl.`,
    );
  }
}

/** Returns the hash of the dataset that is there now, if any. */
function refuseEditedOutput(
  destination: Destination,
  next: { dataset: string; copy: string | undefined; hash: string; hasManifest: boolean },
): string | undefined {
  const { dataset, copy } = next;
  const oldHash = hasContent(dataset) ? hashFile(dataset) : undefined;
  if (copy) refuseForeignFolder(copy, destination.copy as string);
  if (destination.force) return oldHash;
  if (copy) refuseEditedCopy(copy, destination.copy as string);

  const manifestFile = manifestPathOf(dataset);
  const manifest = readJsonIfAny(manifestFile);
  const recordedHash = isObject(manifest) ? manifest.dataset_sha256 : undefined;
  const ownHashes = [next.hash, recordedHash, readJsonIfAny(journalPathOf(dataset))].flat();
  if (oldHash && !ownHashes.includes(oldHash) && !(copy && readMarker(copy)?.dataset_sha256 === oldHash)) {
    const cause = recordedHash
      ? "was edited since it was generated"
      : "has other content, and no manifest shows it to be generated";
    throw new GigamindError(`${destination.dataset} ${cause}. Pass --force to replace it, or name another file.`);
  }
  if (next.hasManifest && recordedHash === undefined && hasContent(manifestFile)) {
    throw new GigamindError(`${manifestFile} is in the way, and is no manifest. Pass --force to replace it.`);
  }
  return oldHash;
}

function hasContent(file: string): boolean {
  return (statSync(file, { throwIfNoEntry: false })?.size ?? 0) > 0;
}
