// Where `init` puts things, and what it does about those that are there already.
import { lstatSync } from "node:fs";
import path from "node:path";
import { loadConfig } from "../config/config.ts";
import { readManifest } from "../datasets/read-manifest.ts";
import { GigamindError } from "../io/errors.ts";
import type { Finding } from "../io/findings.ts";
import { fileNameOf, resolveRealPath } from "../io/paths.ts";
import { search } from "../tasks/search/index.ts";

/** A dataset that a project starts with. */
export interface PlannedDataset {
  name: "sentences" | "lookup";
  dataset: string;
  /** The folder that a system has to search for it. */
  notes: string;
  /** The folder for the baseline's reports. */
  report: string;
}

/** Sentences tell which engine is best, and need a copy. Lookup queries find faults, in the notes as they are. */
export function planDatasets(notes: string, out: string): [sentences: PlannedDataset, lookup: PlannedDataset] {
  const plan = (name: PlannedDataset["name"], searched: string): PlannedDataset => ({
    name,
    dataset: path.join(out, `${name}.jsonl`),
    notes: searched,
    report: path.join(out, "bm25", name),
  });
  return [plan("sentences", path.join(out, "notes")), plan("lookup", notes)];
}

/** A link that leads nowhere is somebody's too. */
export function isTaken(place: string): boolean {
  return lstatSync(place, { throwIfNoEntry: false }) !== undefined;
}

/** A generator would replace a copy of its own, though another dataset may need that copy. */
export function refuseCopyInTheWay({ dataset, notes: copy }: PlannedDataset): void {
  if (isTaken(dataset) || !isTaken(copy)) return;
  throw new GigamindError(`${copy} is in the way, and init overwrites nothing. Move it, or name another --out.`);
}

/** Keeping a dataset of other notes would let every later command judge by those. Notes keep their names when they move. */
export function refuseOtherNotes({ dataset }: PlannedDataset, notes: string, paths: readonly string[]): void {
  const known = new Set(Object.keys((isTaken(dataset) && readManifest(dataset, [])?.files) || {}).map(fileNameOf));
  const present = new Set(paths.map(fileNameOf));
  const shared = [...known].filter((name) => present.has(name)).length;
  // Any two folders may share a README.md.
  if (shared >= Math.min(known.size, Math.max(2, Math.min(known.size, present.size) / 2))) return;
  throw new GigamindError(
    `${dataset} seems to be made from other notes than those in ${notes}, and init overwrites nothing.\nName another --out and --config. If they are the same notes, use generate-queries --update.`,
  );
}

/** The copy is often left out of a repository, and so is missing in a clone. */
export function findMissingCopy({ dataset, notes: copy }: PlannedDataset): Finding[] {
  if (!isTaken(dataset) || isTaken(copy)) return [];
  return [
    { code: "missing-copy", file: copy, message: `is missing; generate-queries --update of ${dataset} makes it again` },
  ];
}

/** Once the dataset is updated for these notes, a config that searches others would find every record stale. */
export function findOtherNotesInConfig(config: string, { dataset, notes }: PlannedDataset): Finding[] {
  const named = isTaken(config) ? readSearchDefaults(config) : {};
  const isAt = (place: unknown, wanted: string): boolean =>
    typeof place === "string" && resolveRealPath(place) === resolveRealPath(wanted);
  if (!isAt(named.dataset, dataset) || named.notes === undefined || isAt(named.notes, notes)) return [];
  return [
    { code: "other-notes", file: config, message: `names other notes; to search ${notes}, change its "notes" too` },
  ];
}

function readSearchDefaults(config: string): { dataset?: unknown; notes?: unknown } {
  try {
    return loadConfig(config)?.withDefaults({}, search) ?? {};
  } catch (error) {
    // The commands that use the config report its mistakes.
    if (error instanceof GigamindError) return {};
    throw error;
  }
}
