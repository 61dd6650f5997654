import path from "node:path";
import type { Corpus, CorpusOptions } from "../corpus/corpus.ts";
import { GigamindError } from "../io/errors.ts";
import { type Finding, refuseFaults } from "../io/findings.ts";
import { sha256 } from "../io/hash.ts";
import { checkPath } from "../io/option-schemas.ts";
import type { RunOptions } from "../io/options.ts";
import { isFolder, pathInside } from "../io/paths.ts";
import type { Warning } from "../io/warnings.ts";
import type { TaskName } from "../tasks/registry.ts";
import type { Cases, LabelFault, Labels, Task } from "../tasks/task.ts";
import {
  type CorpusPlace,
  checkEach,
  corpusTypesOf,
  findCorpusPlace,
  labelsOf,
  openCorpus,
  ownFolderOf,
  refuseUnmasked,
} from "./labels.ts";
import type { Manifest } from "./manifest.ts";
import { type Dataset, listDatasetFiles, loadDataset } from "./read-dataset.ts";
import { adviseOnStale } from "./stale-advice.ts";

export interface DatasetOptions extends CorpusOptions, RunOptions {
  dataset: string;
  /** Leaves out the records that no longer fit their files, instead of stopping. */
  skipStale?: boolean;
}

export interface DatasetsOptions extends Omit<DatasetOptions, "dataset"> {
  /** Several are scored together, with a slice for each. They must label the same folder, and share no id. */
  dataset: string | readonly string[];
}

/** A dataset that is ready to be scored or exported. */
export interface LoadedCases<Case extends { id: string }> extends Cases<Case> {
  task: Task<TaskName, unknown, Corpus, Case>;
  corpus: Corpus;
  /** Of every record, the stale ones too. */
  ids: Set<string>;
  /** The name of each case's dataset, by id. Empty unless several were given. */
  datasetOf: Map<string, string>;
  /** The options of each dataset that has a manifest. */
  madeWith: Manifest["options"][];
  sha256: string;
  stale: number;
  warnings: Warning[];
}

/** Reads datasets of one of `tasks` beside their files, and makes sure that the two still fit. */
export async function loadCases<Case extends { id: string }>(
  tasks: readonly Task<TaskName, unknown, Corpus, Case>[],
  options: DatasetsOptions,
): Promise<LoadedCases<Case>> {
  const given = [options.dataset].flat();
  if (given.length === 0) checkPath("--dataset", undefined);
  // A folder of fixtures is one dataset in many files.
  const filesOfEach = given.map((dataset) =>
    listDatasetFiles(dataset, tasks).map(({ file }) => loadDataset(file, tasks)),
  );
  const datasets = filesOfEach.flat();
  // A manifest tells how the corpus was read, and a hand-written dataset has none. That of a masked copy knows best.
  const lead =
    datasets.find(({ manifest }) => manifest?.copy_sha256) ??
    datasets.find(({ manifest }) => manifest) ??
    (datasets[0] as Dataset);
  const task = lead.task as (typeof tasks)[number];
  const named = findCorpusPlace(lead, options);
  const place = named ?? placeOfFixtures(lead, given);
  const corpus = openCorpus(lead, place, options);

  const stale: (Finding & LabelFault)[] = [];
  function freshLabelsOf(dataset: Dataset): Labels<unknown, Corpus> {
    const ownPlace = findCorpusPlace(dataset, options) ?? ownFolderOf(dataset);
    // Opening refuses a masked copy that isn't the dataset's own.
    if (named && dataset !== lead && dataset.manifest?.copy_sha256) openCorpus(dataset, ownPlace, options);
    const labels = labelsOf(dataset, named ? corpus : openCorpus(dataset, ownPlace, options));
    const findings = checkEach(labels, task.records.findStaleness ?? task.records.findLabelFault);
    if (findings.length > 0) refuseUnmasked(dataset, labels, place);
    for (const finding of findings) stale.push(finding);
    const staleIds = new Set(findings.map(({ id }) => id));
    return { ...labels, entries: labels.entries.filter(({ id }) => !staleIds.has(id)) };
  }
  const fresh = filesOfEach.map((files) => files.map(freshLabelsOf));
  const isAllStale = fresh.some((files) => files.every(({ entries }) => entries.length === 0));
  const [first] = stale;
  if (first && (isAllStale || !options.skipStale)) {
    const dataset = datasets.find(({ file }) => file === first.file) ?? lead;
    refuseFaults(stale, adviseOnStale({ dataset, place, corpus, fault: first, isAllStale }, options));
  }

  const parts: Cases<Case>[] = [];
  for (const labels of fresh) parts.push(await task.scoring.toCases(labels, corpus, options));
  const cases = parts.flatMap((part) => part.cases);
  const unlabelled = parts.reduce((sum, part) => sum + (part.unlabelled ?? 0), 0);
  if (cases.length === 0 && unlabelled > 0) {
    throw new GigamindError(
      `Every question in ${given.join(" and ")} is unlabelled.\nGive them their answers with \`gigamind eval review\`.`,
    );
  }
  return {
    task,
    corpus,
    cases,
    dangling: parts.reduce((sum, { dangling }) => sum + dangling, 0),
    unlabelled: unlabelled || undefined,
    ids: new Set([...datasets.flatMap(({ entries }) => entries), ...cases].map(({ id }) => id)),
    datasetOf: given.length > 1 ? assignDatasets(given, parts) : new Map(),
    madeWith: datasets.flatMap(({ manifest }) => (manifest ? [manifest.options] : [])),
    sha256: datasets.length === 1 ? lead.sha256 : sha256(datasets.map((dataset) => dataset.sha256).join()),
    stale: stale.length,
    warnings: datasets.flatMap(({ warnings }) => warnings),
  };
}

/** A dataset is called by its file's name, or by its path if another has that name too. */
function assignDatasets(given: readonly string[], parts: readonly Cases<{ id: string }>[]): Map<string, string> {
  const fileNames = given.map((dataset) => path.basename(dataset));
  const names = new Set(fileNames).size === given.length ? fileNames : given;
  const owners = new Map<string, string>();
  for (const [index, { cases }] of parts.entries()) {
    for (const { id } of cases) {
      if (owners.has(id)) {
        throw new GigamindError(
          `${owners.get(id)} and ${names[index]} both have "${id}", and systems and baselines go by the id.\nGive it another in one of them, or score them apart.`,
        );
      }
      owners.set(id, names[index] as string);
    }
  }
  return owners;
}

/** Where no corpus is named, the files must lie beside each dataset, or below the folder that was given as one. */
function placeOfFixtures(dataset: Dataset, given: readonly string[]): CorpusPlace {
  if (dataset.task.fixtureName === undefined) {
    throw new GigamindError(
      `${corpusTypesOf(dataset)
        .map(({ option }) => `--${option}`)
        .join(" or ")} needs a path.`,
    );
  }
  const folders = given.map((place) => (isFolder(place) ? place : path.dirname(place)));
  return { ...ownFolderOf(dataset), folder: folders.reduce(sharedFolderOf) };
}

function sharedFolderOf(folder: string, other: string): string {
  const parent = path.dirname(path.resolve(folder));
  return pathInside(folder, other) !== undefined || parent === folder ? folder : sharedFolderOf(parent, other);
}
