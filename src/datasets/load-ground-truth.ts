import path from "node:path";
import { sourceTree } from "../corpus/source-tree.ts";
import { GigamindError } from "../io/errors.ts";
import { checkPath } from "../io/option-schemas.ts";
import { isFolder } from "../io/paths.ts";
import { GROUND_TRUTH_FILE, type GroundTruth } from "../tasks/entities/ground-truth.ts";
import { entities } from "../tasks/entities/index.ts";
import { readSource } from "../tasks/entities/records.ts";
import type { Entry } from "../tasks/task.ts";
import { labelsOf } from "./labels.ts";
import { loadDataset } from "./read-dataset.ts";

export interface LoadedGroundTruth {
  /** The decoded text of the source file. */
  source: string;
  expected: GroundTruth & { module_path: string };
}

/** Reads a fixture: a folder with `expected_entities.json` and the source that it names, or that file itself. */
export async function loadGroundTruth(fixture: string): Promise<LoadedGroundTruth> {
  const file = isFolder(checkPath("loadGroundTruth", fixture)) ? path.join(fixture, GROUND_TRUTH_FILE) : fixture;
  const dataset = loadDataset<GroundTruth>(file, [entities]);
  if (dataset.entries.length > 1) {
    throw new GigamindError(`${file} holds ${dataset.entries.length} documents. Score it with scoreEntities.`);
  }
  const { record } = dataset.entries[0] as Entry<GroundTruth>;
  const read = readSource(record, labelsOf(dataset, sourceTree.open(path.dirname(file), {})));
  if ("problem" in read) throw new GigamindError(`${file}: ${read.problem.message}.`);
  return { source: read.text, expected: { ...record, module_path: record.module_path ?? "" } };
}
