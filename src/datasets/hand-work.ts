// Tells a person's work from a generator's untouched output, and saves that work before it is replaced.
import { statSync } from "node:fs";
import path from "node:path";
import { copyDurably, freeBackupEnding } from "../io/backups.ts";
import { isObject } from "../io/json-values.ts";
import { absolutePath, resolveRealPath } from "../io/paths.ts";
import { readJsonIfAny } from "../io/read.ts";
import type { Move, Stage } from "../io/staging.ts";
import { findOwnManifest } from "./journal.ts";
import { MANIFEST_ENDING, manifestPathOf, readManifestHead } from "./manifest.ts";
import { findEdits, readMarker } from "./masked-copy.ts";
import type { Dataset } from "./read-dataset.ts";
import { isUnchanged } from "./unchanged.ts";

/** Something in an output's place that no generator could make again. */
export interface HandWork {
  /** Why it is not replaced without `--force`. */
  refusal: string;
  backups: Backup[];
}

/** A file to save beside the dataset. */
export interface Backup {
  file: string;
  /** What follows `<dataset>.1.bak` in the name of the saved file, or of the folder that holds it. */
  ending: string;
  /** Its path in that folder. */
  inside?: string;
}

/** What a generator is about to write. The paths are as the user gave them. */
interface NewOutput {
  dataset: string;
  copy: string | undefined;
  hash: string;
  hasManifest: boolean;
  /** The dataset in its place, if it was made from that and keeps all of its hand work. */
  basedOn?: Pick<Dataset, "manifest">;
  isUpdatable?: boolean;
}

export function findHandWork(next: NewOutput): HandWork[] {
  return [next.copy === undefined ? undefined : findInCopy(next.copy), findInDataset(next)].flatMap(
    (work) => work ?? [],
  );
}

function findInCopy(copy: string): HandWork | undefined {
  const edits = findEdits(resolveRealPath(copy));
  if (!edits[0]) return undefined;
  return {
    refusal: `${path.join(copy, edits[0].file)} was ${edits[0].change} since the copy was made. Pass --force to replace the copy.`,
    // Under their own names they would become notes, wherever the dataset lies in a vault.
    backups: edits
      .filter(({ canBeSaved }) => canBeSaved)
      .map(({ file }) => ({ file: absolutePath(copy, file), ending: ".notes", inside: `${file}.bak` })),
  };
}

function findInDataset({ dataset, copy, hash, hasManifest, basedOn, isUpdatable }: NewOutput): HandWork | undefined {
  const manifestFile = findOwnManifest(dataset);
  // One that was ignored as damaged may still have a sound head, and holds what a person has deleted.
  const manifest = basedOn ? (basedOn.manifest ?? readJsonIfAny(manifestFile)) : readManifestHead(manifestFile);
  const recordedHash = isObject(manifest) ? manifest.dataset_sha256 : undefined;
  const isImported = isObject(manifest) && manifest.imported !== undefined;
  const isEdited = isObject(manifest) && manifest.edited === true;
  const generatedHashes = isImported || isEdited ? [] : [recordedHash, copy && readMarker(copy)?.dataset_sha256];
  if (hasContent(dataset) && !basedOn && !isUnchanged(dataset, [hash, ...generatedHashes])) {
    const cause = isImported
      ? "holds imported questions"
      : recordedHash
        ? "was edited since it was generated"
        : "has other content, and no manifest shows it to be generated";
    const refusal = `${dataset} ${cause}. ${isUpdatable ? "Pass --update to keep that work, --force to replace it," : "Pass --force to replace it,"} or name another file.`;
    return { refusal, backups: listDatasetBackups(dataset) };
  }
  if (hasManifest && recordedHash === undefined && hasContent(manifestFile)) {
    const refusal = `${manifestPathOf(dataset)} is in the way, and is no manifest. Pass --force to replace it.`;
    return { refusal, backups: listDatasetBackups(dataset) };
  }
  return undefined;
}

/** With its manifest, the saved file is a dataset like any other: it can be scored, repaired or renamed back. */
export function listDatasetBackups(dataset: string): Backup[] {
  return [
    { file: resolveRealPath(dataset), ending: "" },
    { file: findOwnManifest(dataset), ending: MANIFEST_ENDING },
  ].filter(({ file }) => hasContent(file));
}

/** Copies the files into the stage, if there is one. Returns where they will be, and the moves that put them there. */
export function stageBackups(
  dataset: string,
  backups: readonly Backup[],
  stage: Stage | undefined,
): { saved: string[]; moves: Move[] } {
  if (backups.length === 0) return { saved: [], moves: [] };
  const real = resolveRealPath(dataset);
  const backupEnding = freeBackupEnding(real);
  const endings = [...new Set(backups.map(({ ending }) => backupEnding + ending))];
  const isLinked = resolveRealPath(dataset + backupEnding) !== real + backupEnding;
  const saved = endings.map((ending) => (isLinked ? real : dataset) + ending);
  if (!stage) return { saved, moves: [] };
  for (const { file, ending, inside = "" } of backups)
    copyDurably(file, path.join(stage.pathOf(backupEnding + ending), inside));
  return { saved, moves: endings.map((ending) => [stage.pathOf(ending), real + ending]) };
}

function hasContent(file: string): boolean {
  return (statSync(file, { throwIfNoEntry: false })?.size ?? 0) > 0;
}
