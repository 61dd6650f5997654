import type { CorpusOptions, CorpusType } from "../corpus/corpus.ts";
import { GigamindError } from "../io/errors.ts";
import type { Finding } from "../io/findings.ts";
import type { Publication, RunOptions, WriteOptions } from "../io/options.ts";
import type { Warning } from "../io/warnings.ts";
import { TASKS, type TaskName } from "../tasks/registry.ts";
import { recoverDataset } from "./journal.ts";
import {
  type CorpusPlace,
  checkEach,
  corpusTypesOf,
  findCorpusPlace,
  generatorOf,
  labelsOf,
  openCorpus,
  ownFolderOf,
  refuseUnmasked,
} from "./labels.ts";
import { type Dataset, listDatasetFiles, readDataset } from "./read-dataset.ts";
import { repairDataset } from "./repair/repair.ts";
import { findUnaskedNotes } from "./unasked-notes.ts";

export interface ValidateOptions extends CorpusOptions, RunOptions, WriteOptions {
  /** A dataset file, or a folder of ground truth fixtures. */
  dataset: string;
  /** Follows moved notes and shifted text, and rewrites the dataset. */
  fix?: boolean;
  /** Fixes, then removes the records that could not be repaired. */
  dropStale?: boolean;
  /** Repairs or drops even if most records don't fit, which is otherwise taken for a sign of the wrong folder. */
  force?: boolean;
}

export interface Validation extends Publication {
  task: TaskName;
  records: number;
  /** Whether no fault is left. */
  valid: boolean;
  faults: Finding[];
  /** Worth knowing, but no fault. */
  notices: Finding[];
  repaired: number;
  dropped: Finding[];
  /** Whether the dataset was rewritten. */
  written: boolean;
  warnings: Warning[];
}

type Checked = Partial<Omit<Validation, "task" | "records" | "valid">>;

/** Checks a dataset of any task against its schema and its files, and repairs it if asked. */
export async function validateDataset(options: ValidateOptions): Promise<Validation> {
  const parts: Validation[] = [];
  for (const { file, task } of listDatasetFiles(options.dataset, TASKS)) {
    if ((options.fix || options.dropStale) && !options.dryRun) await recoverDataset(file);
    parts.push(await validateFile(readDataset(file, task), options));
  }
  return {
    task: (parts[0] as Validation).task,
    records: parts.reduce((sum, { records }) => sum + records, 0),
    valid: parts.every(({ valid }) => valid),
    faults: parts.flatMap(({ faults }) => faults),
    notices: parts.flatMap(({ notices }) => notices),
    repaired: parts.reduce((sum, { repaired }) => sum + repaired, 0),
    dropped: parts.flatMap(({ dropped }) => dropped),
    written: parts.some(({ written }) => written),
    saved: parts.flatMap(({ saved }) => saved),
    warnings: parts.flatMap(({ warnings }) => warnings),
  };
}

async function validateFile(dataset: Dataset, options: ValidateOptions): Promise<Validation> {
  const checked = options.fix || options.dropStale ? await fixLabels(dataset, options) : checkLabels(dataset, options);
  const faults = dataset.faults.concat(checked.faults ?? []).sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return {
    task: dataset.task.name,
    records: dataset.sources.length,
    valid: faults.length === 0,
    faults,
    notices: checked.notices ?? [],
    repaired: checked.repaired ?? 0,
    dropped: checked.dropped ?? [],
    written: checked.written ?? false,
    saved: checked.saved ?? [],
    warnings: dataset.warnings.concat(checked.warnings ?? []),
  };
}

function checkLabels(dataset: Dataset, options: ValidateOptions): Checked {
  const { task, file, entries } = dataset;
  const ownNotices = task.records.findNotices?.(file, entries) ?? [];
  // A single document is a fixture, which lies beside its source. A dataset of many lines could be anywhere.
  const isFixture = task.fixtureName !== undefined && file.endsWith(".json");
  const place = findCorpusPlace(dataset, options) ?? (isFixture ? ownFolderOf(dataset) : undefined);
  if (!place) {
    const message = `only the schema and ids were checked; ${flagFor(dataset)} checks the files too`;
    return { notices: [{ code: "files-unchecked", file, message }, ...ownNotices] };
  }
  const labels = labelsOf(dataset, openCorpus(dataset, place, options));
  const faults = checkEach(labels, task.records.findLabelFault).map(({ staleIn: _, ...finding }) => finding);
  const isUnmasked = faults.length > 0 && task.records.findUnmasked?.(labels) !== undefined;
  const hint = isUnmasked ? [unmaskedNotice(dataset, place)] : [];
  const ofFiles = [...findUnaskedNotes(dataset, labels.corpus), ...task.records.findChangedFiles(labels, faults)];
  return { faults, notices: [...hint, ...ownNotices, ...ofFiles] };
}

async function fixLabels(dataset: Dataset, options: ValidateOptions): Promise<Checked> {
  const { task, file, entries } = dataset;
  if (!task.records.repair) {
    const repairable = TASKS.filter(({ records }) => records.repair).map(({ name }) => name);
    throw new GigamindError(
      `--fix repairs datasets for ${repairable.join(" and ")}. To bring ${file} up to date, run ${task.generator} again.`,
    );
  }
  const place = findCorpusPlace(dataset, options);
  if (!place) throw new GigamindError(`--fix needs ${flagFor(dataset)}, to see where the labels belong now.`);
  const corpus = openCorpus(dataset, place, options);
  refuseUnmasked(dataset, labelsOf(dataset, corpus), place);
  const { stale, notices, ...repair } = await repairDataset(dataset, task.records.repair, corpus, options);
  return {
    ...repair,
    notices: (task.records.findNotices?.(file, entries) ?? []).concat(notices),
    ...(options.dropStale ? { dropped: stale } : { faults: stale }),
  };
}

function flagFor(dataset: Dataset): string {
  return `--${(corpusTypesOf(dataset)[0] as CorpusType).option}`;
}

function unmaskedNotice({ file, task }: Dataset, { type, folder }: CorpusPlace): Finding {
  const message = `${folder} is the unmasked ${type.noun}; pass the copy that ${generatorOf(task, type)} wrote`;
  return { code: "unmasked-vault", file, message };
}
