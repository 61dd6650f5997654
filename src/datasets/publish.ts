import { existsSync, statSync } from "node:fs";
import { GigamindError } from "../io/errors.ts";
import { allowRewriting, refuseInputAsOutput } from "../io/inputs.ts";
import { failsStrict, type Publication, type WriteOptions } from "../io/options.ts";
import { resolveRealPath } from "../io/paths.ts";
import { changedDuringRun, hashFile } from "../io/read.ts";
import { type Move, Stage, writing } from "../io/staging.ts";
import type { Warning } from "../io/warnings.ts";
import { type Content, writeContent } from "../io/write.ts";
import { warnOfDependents } from "./dependents.ts";
import { type Backup, findHandWork, listDatasetBackups, stageBackups } from "./hand-work.ts";
import { claimDataset, swapIn } from "./journal.ts";
import { formatManifest, type Manifest, type ManifestDraft, manifestPathOf } from "./manifest.ts";
import { CopyWriter, refuseForeignFolder } from "./masked-copy.ts";
import type { Dataset } from "./read-dataset.ts";

export interface Destination extends WriteOptions {
  dataset: string;
  /** The folder for a masked copy of the corpus. */
  copy?: string;
  /** The flag that named it, if not `--out-notes`. */
  copyFlag?: string;
  /** The dataset in its place, if the new one was made from that and keeps all of a person's work. */
  basedOn?: Pick<Dataset, "sha256" | "manifest">;
  /** Saves that dataset all the same, since the new one lacks some of its labels. */
  savesOld?: boolean;
  /** Whether the command has `--update`, which a refusal then names. */
  isUpdatable?: boolean;
}

export interface Draft {
  content: Content;
  /** Called once the content is written. */
  manifest?: () => ManifestDraft & Partial<Pick<Manifest, "dataset_sha256" | "copy_sha256">>;
  /** May grow while the content is written, and as it is published. */
  warnings: Warning[];
  /** The last chance to find that the input has changed. */
  assertFresh?: () => void;
}

/** Writes a generator's output. A person's work in its place needs `force`, and is then saved beside the dataset. */
export function publishDataset(destination: Destination, draft: (copy: CopyWriter) => Draft): Promise<Publication> {
  const { dataset, copy, force, basedOn, savesOld, isUpdatable } = destination;
  if (basedOn) for (const own of [dataset, manifestPathOf(dataset)]) allowRewriting(own);
  return publish(destination, draft, (hash, hasManifest) => {
    if (basedOn && hashFile(dataset) !== basedOn.sha256) throw changedDuringRun(dataset);
    const work = findHandWork({ dataset, copy, hash, hasManifest, basedOn, isUpdatable });
    if (work[0] && !force) throw new GigamindError(work[0].refusal);
    const backups = [...work.flatMap(({ backups }) => backups), ...(savesOld ? listDatasetBackups(dataset) : [])];
    return [...new Map(backups.map((backup) => [backup.file, backup])).values()];
  });
}

/** Writes back a dataset that was read, and had this hash then. `saveOld` is for a change that loses something. */
export function rewriteDataset(
  { file, sha256 }: { file: string; sha256: string },
  draft: Draft,
  { dryRun, strict, saveOld }: WriteOptions & { saveOld: boolean },
): Promise<Publication> {
  for (const own of [file, manifestPathOf(file)]) allowRewriting(own);
  return publish(
    { dataset: file, dryRun, strict },
    () => draft,
    () => {
      if (hashFile(file) !== sha256) throw changedDuringRun(file);
      return saveOld ? listDatasetBackups(file) : [];
    },
  );
}

/** Builds the output beside its place, then renames it in. `checkOld` may refuse what is there, or have it saved. */
function publish(
  destination: Destination,
  draft: (copy: CopyWriter) => Draft,
  checkOld: (newHash: string, hasManifest: boolean) => Backup[],
): Promise<Publication> {
  const outputs = [destination.dataset, destination.copy].filter((name) => name !== undefined).join(" and ");
  return writing(outputs, async () => {
    const dataset = resolveRealPath(destination.dataset);
    const copy = destination.copy === undefined ? undefined : resolveRealPath(destination.copy);
    refuseWrongPlace(destination);
    let stage: Stage | undefined;
    let copyStage: Stage | undefined;
    try {
      if (!destination.dryRun) {
        stage = await claimDataset(dataset);
        if (copy) copyStage = await Stage.claim(copy);
      }
      const copyWriter = new CopyWriter(copyStage?.pathOf("new"), dataset);
      const { content, manifest, warnings, assertFresh } = draft(copyWriter);
      const hash = await writeContent(stage?.pathOf("new"), content);
      const described = manifest?.();
      // The copy vouches for a dataset that has lost its manifest, so it may not know one that holds a person's work.
      const vouchedHash = described?.edited || described?.imported ? "" : hash;
      const copyHash = copy && (await copyWriter.finish(vouchedHash, described?.options));
      if (described && stage) {
        const { dataset_sha256 = hash, copy_sha256 = copyHash, ...rest } = described;
        await writeContent(stage.pathOf("manifest"), formatManifest(rest, { dataset_sha256, copy_sha256 }));
      }
      // Once more, since the work took time.
      refuseWrongPlace(destination);
      assertFresh?.();
      const backups = checkOld(hash, manifest !== undefined);
      if (destination.copy && copyHash)
        warnings.push(...warnOfDependents(destination.copy, copyHash, destination.dataset));
      if (failsStrict(destination, warnings)) return { written: false, saved: [] };

      const { saved, moves } = stageBackups(destination.dataset, backups, stage);
      if (!stage) return { written: false, saved };
      if (copy && copyStage) moves.push(...replaceFolder(copy, copyStage));
      swapIn(dataset, { dataset: stage.pathOf("new"), manifest: manifest && stage.pathOf("manifest") }, moves);
      return { written: true, saved };
    } finally {
      copyStage?.discard();
      stage?.discard();
    }
  });
}

/** The old one moves into the stage first: a folder can't be renamed over, and a failed swap can be taken back. */
function replaceFolder(place: string, stage: Stage): Move[] {
  const install: Move = [stage.pathOf("new"), place];
  return existsSync(place) ? [[place, stage.pathOf("old")], install] : [install];
}

/** What not even `--force` replaces. */
export function refuseWrongPlace({ dataset, copy, copyFlag = "--out-notes" }: Destination): void {
  for (const file of [dataset, manifestPathOf(dataset)]) {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats ? !stats.isFile() : /[\\/]$/.test(file)) {
      throw new GigamindError(
        `Can't write ${file}: it is a folder or a device. Name a file, such as eval/dataset.jsonl.`,
      );
    }
    refuseInputAsOutput(file);
  }
  if (copy === undefined) return;
  refuseInputAsOutput(copy);
  refuseForeignFolder(resolveRealPath(copy), copy, copyFlag);
}
