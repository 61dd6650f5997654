import type { Corpus, CorpusOptions } from "../corpus/corpus.ts";
import { GigamindError } from "../io/errors.ts";
import { type Finding, refuseFaults } from "../io/findings.ts";
import { sha256 } from "../io/hash.ts";
import type { RunOptions } from "../io/options.ts";
import { isFolder } from "../io/paths.ts";
import type { Warning } from "../io/warnings.ts";
import type { TaskName } from "../tasks/registry.ts";
import type { Cases, Task } from "../tasks/task.ts";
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
import { type Dataset, listDatasetFiles, loadDataset } from "./read-dataset.ts";

export interface DatasetOptions extends CorpusOptions, RunOptions {
  dataset: string;
  /** Leaves out the records that no longer fit their files, instead of stopping. */
  skipStale?: boolean;
}

/** A dataset that is ready to be scored or exported. */
export interface LoadedCases<Case extends { id: string }> extends Cases<Case> {
  task: Task<TaskName, unknown, Corpus, Case>;
  corpus: Corpus;
  /** Of every record, the stale ones too. */
  ids: Set<string>;
  sha256: string;
  stale: number;
  warnings: Warning[];
}

/** Reads a dataset of one of `tasks` beside its files, and makes sure that the two still fit. */
export async function loadCases<Case extends { id: string }>(
  tasks: readonly Task<TaskName, unknown, Corpus, Case>[],
  options: DatasetOptions,
): Promise<LoadedCases<Case>> {
  const datasets = listDatasetFiles(options.dataset, tasks).map(({ file }) => loadDataset(file, tasks));
  const first = datasets[0] as Dataset;
  const task = first.task as (typeof tasks)[number];
  const named = findCorpusPlace(first, options);
  const place = named ?? placeOfFixtures(first, options.dataset);
  const corpus = openCorpus(first, place, options);

  const stale: Finding[] = [];
  const fresh = datasets.map((dataset) => {
    const labels = labelsOf(dataset, named ? corpus : openCorpus(dataset, ownFolderOf(dataset), options));
    const findings = checkEach(labels, task.records.findStaleness ?? task.records.findLabelFault);
    if (findings.length > 0) refuseUnmasked(dataset, labels, place);
    for (const finding of findings) stale.push(finding);
    const staleIds = new Set(findings.map(({ id }) => id));
    return { ...labels, entries: labels.entries.filter(({ id }) => !staleIds.has(id)) };
  });
  const isAllStale = fresh.every(({ entries }) => entries.length === 0);
  if (isAllStale || !options.skipStale) refuseFaults(stale, adviseOnStale(task, place, isAllStale));

  const { cases, dangling } = await task.scoring.toCases(fresh, corpus, options);
  const hashes = datasets.map((dataset) => dataset.sha256);
  return {
    task,
    corpus,
    cases,
    dangling,
    ids: new Set([...datasets.flatMap(({ entries }) => entries), ...cases].map(({ id }) => id)),
    sha256: datasets.length === 1 ? first.sha256 : sha256(hashes.join()),
    stale: stale.length,
    warnings: datasets.flatMap(({ warnings }) => warnings),
  };
}

/** Where no corpus is named, the files must lie beside the dataset, or below the folder that was given as one. */
function placeOfFixtures(dataset: Dataset, given: string): CorpusPlace {
  if (dataset.task.fixtureName === undefined) {
    throw new GigamindError(
      `${corpusTypesOf(dataset)
        .map(({ option }) => `--${option}`)
        .join(" or ")} needs a path.`,
    );
  }
  const own = ownFolderOf(dataset);
  return isFolder(given) ? { ...own, folder: given } : own;
}

function adviseOnStale({ records, generator }: Task, { type, folder }: CorpusPlace, isAllStale: boolean): string {
  if (!records.repair)
    return `Check --${type.option}, or run ${generator} again${isAllStale ? "" : ", or pass --skip-stale"}.`;
  return isAllStale
    ? `Every record is stale. Is ${folder} the right folder? If so, run \`gigamind eval validate --fix\`.`
    : "The dataset is stale. Repair it with `gigamind eval validate --fix`, or pass --skip-stale.";
}
