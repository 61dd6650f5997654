import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { decodeSource } from "../code/decode-source.ts";
import { GigamindError } from "../io/errors.ts";
import { sha256 } from "../io/hash.ts";
import { MAX_SOURCE_BYTES } from "../io/limits.ts";
import { checkPath } from "../io/options.ts";
import { fileNameOf, pathInside, resolveRealPath } from "../io/paths.ts";
import { readInputFile } from "../io/read.ts";
import { requireFolder, walkFolder } from "../io/walk.ts";
import type { Problem } from "../io/warnings.ts";
import type { GroundTruth } from "./ground-truth-schema.ts";
import { type DatasetOf, type Entry, loadDataset } from "./read-dataset.ts";

export const GROUND_TRUTH_FILE = "expected_entities.json";

export type SourceRead = { text: string; path: string; isChanged: boolean } | { problem: Problem };

export function isFolder(target: string): boolean {
  return statSync(target, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** The dataset files that `--dataset` stands for: itself, or every ground truth document below a fixtures folder. */
export function listGroundTruthFiles(dataset: string): string[] {
  if (!isFolder(checkPath("--dataset", dataset))) return [dataset];
  const { files } = walkFolder(requireFolder("--dataset", dataset), (file) =>
    /(?:^|\/)(?:\.git|node_modules)$/.test(file),
  );
  const documents = files.filter((file) => fileNameOf(file) === GROUND_TRUTH_FILE);
  if (documents.length === 0)
    throw new GigamindError(`--dataset ${dataset} is a folder, and holds no ${GROUND_TRUTH_FILE}.`);
  return documents.map((file) => path.join(dataset, file));
}

/** The folder that a dataset's paths start from: `--source`, or else the dataset's own. */
export function sourceRootOf(datasetFile: string, source: string | undefined): string {
  if (source === undefined) return resolveRealPath(path.dirname(datasetFile));
  const isFile = existsSync(checkPath("--source", source)) && !isFolder(source);
  return requireFolder("--source", isFile ? path.dirname(source) : source);
}

export function readSource(
  dataset: DatasetOf<"entities">,
  { id, record }: Entry<GroundTruth>,
  root: string,
): SourceRead {
  const spellings = [record.file, id, id.normalize("NFC"), id.normalize("NFD")].map((file) => path.resolve(root, file));
  const file = spellings.find((spelling) => existsSync(spelling));
  if (pathInside(root, resolveRealPath(file ?? path.resolve(root, id))) === undefined) {
    return { problem: { code: "missing-file", message: `${record.file} lies outside ${root}` } };
  }
  if (file === undefined || !statSync(file).isFile()) {
    return {
      problem: { code: "missing-file", message: `${record.file} is not in ${root} (--source names the folder)` },
    };
  }
  const read = readInputFile(file, MAX_SOURCE_BYTES);
  const decoded = "problem" in read ? read : decodeSource(read.bytes, record.language);
  if ("problem" in decoded)
    return { problem: { code: "unreadable", message: `${record.file}: ${decoded.problem.message}` } };
  const labelled = dataset.manifest?.files[id]?.sha256;
  // Line ends don't change an entity, and git converts them.
  const unix = (): string => decoded.text.replaceAll("\r\n", "\n");
  const isSame = (): boolean =>
    ("stamp" in read && read.stamp.sha256 === labelled) ||
    [unix(), unix().replaceAll("\n", "\r\n")].some((text) => sha256(text) === labelled);
  return { text: decoded.text, path: file, isChanged: labelled !== undefined && !isSame() };
}

export interface LoadedGroundTruth {
  /** The decoded text of the source file. */
  source: string;
  expected: GroundTruth & { module_path: string };
}

/** Reads a fixture: a folder with `expected_entities.json` and the source that it names, or that file itself. */
export async function loadGroundTruth(fixture: string): Promise<LoadedGroundTruth> {
  const file = isFolder(checkPath("loadGroundTruth", fixture)) ? path.join(fixture, GROUND_TRUTH_FILE) : fixture;
  const dataset = loadDataset(file, ["entities"]);
  const [entry, ...others] = dataset.entries as [Entry<GroundTruth>, ...Entry<GroundTruth>[]];
  if (others.length > 0)
    throw new GigamindError(`${file} holds ${dataset.entries.length} documents. Score it with scoreEntities.`);
  const read = readSource(dataset, entry, sourceRootOf(file, undefined));
  if ("problem" in read) throw new GigamindError(`${file}: ${read.problem.message}.`);
  return { source: read.text, expected: { ...entry.record, module_path: entry.record.module_path ?? "" } };
}
