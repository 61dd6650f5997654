import { createHash } from "node:crypto";
import path from "node:path";
import { GigamindError } from "../io/errors.ts";
import { type Finding, refuseFaults } from "../io/findings.ts";
import { noteInput } from "../io/inputs.ts";
import { findSyntaxFault, readId } from "../io/json-syntax.ts";
import { isObject, type JsonLayout, type JsonSource, parseJson, splitJsonValues } from "../io/json-values.ts";
import { openLines } from "../io/lines.ts";
import { checkPath } from "../io/option-schemas.ts";
import { fileNameOf, isFolder } from "../io/paths.ts";
import { requireFolder, walkFolder } from "../io/walk.ts";
import type { Warning } from "../io/warnings.ts";
import { type TaskName, taskNamed } from "../tasks/registry.ts";
import type { Entry, Task } from "../tasks/task.ts";
import { detectTask, explainNoTask } from "./detect-task.ts";
import { refuseHalfReplaced } from "./journal.ts";
import { type Manifest, manifestPathOf } from "./manifest.ts";
import { readManifest } from "./read-manifest.ts";
import { createRecordChecker } from "./record-checker.ts";

export interface Dataset<Rec = unknown> {
  task: Task<TaskName, Rec>;
  /** The path as it was given. */
  file: string;
  sha256: string;
  layout: JsonLayout;
  /** Every value in the file, faulty ones too. */
  sources: JsonSource[];
  /** The records that fit the schema. */
  entries: Entry<Rec>[];
  faults: Finding[];
  manifest: Manifest | undefined;
  warnings: Warning[];
}

/** A dataset file, and the task that it is expected to have, if anything tells. */
interface DatasetFile {
  file: string;
  task: Task<TaskName> | undefined;
}

/** The files that `--dataset` stands for: itself, or if it is a folder, the fixtures of these tasks below it. */
export function listDatasetFiles(dataset: string, tasks: readonly Task<TaskName>[]): DatasetFile[] {
  const names = tasks.flatMap(({ fixtureName }) => fixtureName ?? []);
  if (!isFolder(checkPath("--dataset", dataset)) || names.length === 0) return [{ file: dataset, task: undefined }];
  const { files } = walkFolder(requireFolder("--dataset", dataset), (file) =>
    /(?:^|\/)(?:\.git|node_modules)$/.test(file),
  );
  const fixtures = files.flatMap((file) => {
    const task = tasks.find(({ fixtureName }) => fixtureName === fileNameOf(file));
    return task ? [{ file: path.join(dataset, file), task }] : [];
  });
  if (fixtures.length === 0)
    throw new GigamindError(`--dataset ${dataset} is a folder, and holds no ${names.join(" or ")}.`);
  return fixtures;
}

/** Is told what a dataset is, and gives the test of which of its sound records become entries. */
type Sieve = (dataset: Pick<Dataset, "task" | "manifest" | "sha256">) => (record: unknown) => boolean;

/** Reads a dataset of any task, and lists its faulty records instead of stopping at them. */
export function readDataset(file: string, expectedTask?: Task<TaskName>, sieve?: Sieve): Dataset {
  refuseHalfReplaced(checkPath("--dataset", file));
  noteInput("the manifest", manifestPathOf(file));
  const hash = createHash("sha256");
  const { layout, values } = splitJsonValues(openLines("--dataset", file, (bytes) => hash.update(bytes)));
  const sources = [...values];
  const warnings: Warning[] = [];
  const manifest = readManifest(file, warnings);
  const task = detectTask(sources, manifest ? taskNamed(manifest.task) : expectedTask);
  if (!task) throw new GigamindError(`${file} is no dataset: ${explainNoTask(sources)}`);

  const sha256 = hash.digest("hex");
  const isKept = sieve?.({ task, manifest, sha256 });
  const check = createRecordChecker(task.records);
  const entries: Entry<unknown>[] = [];
  const faults: Finding[] = [];
  for (const [index, { line, source }] of sources.entries()) {
    const record = parseJson(source);
    if (record === undefined) {
      const fault = findSyntaxFault(source, line);
      faults.push({ code: "bad-json", file, line: fault.line, message: `not JSON (${fault.message})` });
      continue;
    }
    if (isObject(record)) {
      // Spreadsheets and databases number their rows. Such an id is its digits, as it is in a run file.
      if (Number.isInteger(record.id)) record.id = readId(record, source);
      task.records.complete?.(record);
    }
    const problem = check(record, line);
    if (problem) faults.push({ code: problem.code, file, line, message: problem.message });
    else if (isKept?.(record) ?? true) entries.push({ index, line, id: task.records.idOf(record), record });
  }
  return { task, file, sha256, layout, sources, entries, faults, manifest, warnings };
}

/** Reads a dataset to score or export: it must be of one of `tasks`, and have records and no faults. */
export function loadDataset<Rec>(file: string, tasks: readonly Task<TaskName, Rec>[]): Dataset<Rec> {
  const dataset = readDataset(file, tasks[0]) as Dataset<Rec>;
  if (!tasks.includes(dataset.task)) {
    const [found, wanted] = [dataset.task.name, tasks.map(({ name }) => name).join(" or ")];
    throw new GigamindError(
      `${file} is a dataset for ${found}, and this needs one for ${wanted}. Score it with \`gigamind eval ${found}\`.`,
    );
  }
  refuseFaults(dataset.faults, "Mend the dataset. `gigamind eval validate` lists every fault.");
  if (dataset.entries.length === 0) throw new GigamindError(`${file} holds no records.`);
  return dataset;
}
