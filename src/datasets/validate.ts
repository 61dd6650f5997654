import { GigamindError } from "../io/errors.ts";
import type { RunOptions, WriteOptions } from "../io/options.ts";
import type { Warning } from "../io/warnings.ts";
import type { VaultOptions } from "../notes/vault.ts";
import { checkEntityLabels } from "./check-entities.ts";
import type { Finding } from "./findings.ts";
import { isFolder, listGroundTruthFiles, sourceRootOf } from "./ground-truth.ts";
import { findStaleRecords, isUnmaskedVault, refuseUnmaskedVault } from "./labels.ts";
import type { Task } from "./manifest.ts";
import { NoteStore } from "./note-store.ts";
import { findChangedNotes, findSharedQueries } from "./notices.ts";
import { type DatasetOf, type NoteDataset, readDataset } from "./read-dataset.ts";
import { repairDataset } from "./repair/repair.ts";

export interface ValidateOptions extends Partial<VaultOptions>, RunOptions, Omit<WriteOptions, "force"> {
  /** A dataset file, or a folder of ground truth fixtures. */
  dataset: string;
  /** The folder that an entity dataset's paths start from. */
  source?: string;
  /** Follows moved notes and shifted text, and rewrites the dataset. */
  fix?: boolean;
  /** Fixes, then removes the records that could not be repaired. */
  dropStale?: boolean;
}

export interface Validation {
  task: Task;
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
  const total: Validation = {
    task: "entities",
    records: 0,
    valid: true,
    faults: [],
    notices: [],
    repaired: 0,
    dropped: [],
    written: false,
    warnings: [],
  };
  for (const file of listGroundTruthFiles(options.dataset)) {
    const dataset = readDataset(file, isFolder(options.dataset) ? "entities" : undefined);
    const checked = dataset.task === "entities" ? checkEntities(dataset, options) : await checkNotes(dataset, options);
    const faults = dataset.faults.concat(checked.faults ?? []).sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
    Object.assign(total, checked, {
      task: dataset.task,
      records: total.records + dataset.sources.length,
      valid: total.valid && faults.length === 0,
      faults: total.faults.concat(faults),
      notices: total.notices.concat(checked.notices ?? []),
      warnings: total.warnings.concat(dataset.warnings, checked.warnings ?? []),
    });
  }
  return total;
}

function checkEntities(dataset: DatasetOf<"entities">, options: ValidateOptions): Checked {
  if (options.fix || options.dropStale) {
    throw new GigamindError(
      `--fix repairs search and link datasets. To bring ${dataset.file} up to date, run generate-entities again.`,
    );
  }
  if (options.notes !== undefined)
    throw new GigamindError(`${dataset.file} labels source code. Pass --source, not --notes.`);
  const isOneDocument = dataset.file.endsWith(".json");
  if (options.source === undefined && !isOneDocument) return { notices: [uncheckedFiles(dataset.file, "--source")] };
  return checkEntityLabels(dataset, sourceRootOf(dataset.file, options.source));
}

async function checkNotes(dataset: NoteDataset, options: ValidateOptions): Promise<Checked> {
  const { notes, dropStale } = options;
  const fix = options.fix || dropStale;
  if (options.source !== undefined)
    throw new GigamindError(`${dataset.file} labels notes. Pass --notes, not --source.`);
  const shared = dataset.task === "search" ? findSharedQueries(dataset) : [];
  if (notes === undefined) {
    if (fix) throw new GigamindError("--fix needs --notes, to see where the labels belong now.");
    return { notices: [uncheckedFiles(dataset.file, "--notes"), ...shared] };
  }

  const store = NoteStore.open(dataset, { ...options, notes });
  if (!fix) {
    const faults = findStaleRecords(dataset, store);
    const hint = faults.length > 0 && isUnmaskedVault(dataset, store) ? [unmaskedVault(dataset.file, notes)] : [];
    return { faults, notices: [...hint, ...shared, ...findChangedNotes(dataset, store, faults)] };
  }
  refuseUnmaskedVault(dataset, store, notes);
  const { stale, notices, ...repair } = await repairDataset(dataset, store, options);
  return { ...repair, notices: shared.concat(notices), ...(dropStale ? { dropped: stale } : { faults: stale }) };
}

function uncheckedFiles(file: string, flag: string): Finding {
  return {
    code: "files-unchecked",
    file,
    message: `only the schema and ids were checked; ${flag} checks the files too`,
  };
}

function unmaskedVault(file: string, notes: string): Finding {
  return {
    code: "unmasked-vault",
    file,
    message: `${notes} is the unmasked vault; pass the copy that generate-links wrote`,
  };
}
