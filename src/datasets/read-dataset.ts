import { existsSync } from "node:fs";
import { describeError, GigamindError } from "../io/errors.ts";
import { sha256 } from "../io/hash.ts";
import { isObject, type JsonLayout, type JsonSource, parseJson, splitJsonValues } from "../io/json-values.ts";
import { checkPath } from "../io/options.ts";
import { readRequiredText } from "../io/read.ts";
import type { Warning } from "../io/warnings.ts";
import { type Finding, refuseFaults } from "./findings.ts";
import { type Manifest, readManifest, type Task } from "./manifest.ts";
import { journalPathOf } from "./publish.ts";
import { createRecordChecker, idOf, type RecordOf } from "./record-checker.ts";

export interface Entry<R> {
  /** Its place in the dataset's `sources`. */
  index: number;
  line: number;
  id: string;
  record: R;
}

export interface DatasetOf<T extends Task> {
  task: T;
  /** The path as it was given. */
  file: string;
  sha256: string;
  layout: JsonLayout;
  /** Every value in the file, faulty ones too. */
  sources: JsonSource[];
  /** The records that fit the schema. */
  entries: Entry<RecordOf[T]>[];
  faults: Finding[];
  manifest: Manifest | undefined;
  warnings: Warning[];
}

export type Dataset = { [T in Task]: DatasetOf<T> }[Task];
export type NoteDataset = DatasetOf<"search"> | DatasetOf<"links">;

/** Reads a dataset of any task, and lists its faulty records instead of stopping at them. */
export function readDataset(file: string, expectedTask?: Task): Dataset {
  if (existsSync(journalPathOf(checkPath("--dataset", file)))) {
    throw new GigamindError(
      `${file} is half replaced: the run that was writing it was interrupted, or is still going.\nRun that command again.`,
    );
  }
  const { bytes, text } = readRequiredText("--dataset", file);
  const warnings: Warning[] = [];
  const manifest = readManifest(file, warnings);
  const { layout, values: sources } = splitJsonValues(text);
  const task = detectTask(sources) ?? manifest?.task ?? expectedTask;
  if (!task) throw new GigamindError(`${file} is no dataset: ${explainNoTask(sources)}`);

  const check = createRecordChecker(task);
  const entries: Entry<RecordOf[Task]>[] = [];
  const faults: Finding[] = [];
  for (const [index, { line, source }] of sources.entries()) {
    try {
      const record = JSON.parse(source);
      if (task === "search" && record?.answerable === false) record.expected_notes ??= [];
      const problem = check(record, line);
      if (problem) faults.push({ code: problem.code, file, line, message: problem.message });
      else entries.push({ index, line, id: idOf(task, record), record });
    } catch (error) {
      faults.push({ code: "bad-json", file, line, message: `not JSON (${describeError(error)})` });
    }
  }
  return { task, file, sha256: sha256(bytes), layout, sources, entries, faults, manifest, warnings } as Dataset;
}

/** Reads a dataset to score or export: it must be of one of `tasks`, and have records and no faults. */
export function loadDataset<T extends Task>(file: string, tasks: readonly T[]): Extract<Dataset, { task: T }> {
  const dataset = readDataset(file, tasks[0]);
  if (!tasks.includes(dataset.task as T)) {
    const wayOut = `Score it with \`gigamind eval ${dataset.task}\`.`;
    throw new GigamindError(
      `${file} is a dataset for ${dataset.task}, and this needs one for ${tasks.join(" or ")}. ${wayOut}`,
    );
  }
  refuseFaults(dataset.faults, "Mend the dataset. `gigamind eval validate` lists every fault.");
  if (dataset.entries.length === 0) throw new GigamindError(`${file} holds no records.`);
  return dataset as Extract<Dataset, { task: T }>;
}

function detectTask(sources: readonly JsonSource[]): Task | undefined {
  for (const { source } of sources) {
    const value = parseJson(source);
    if (!isObject(value)) continue;
    if ("source_note" in value || "anchor_range" in value) return "links";
    if ("query" in value || "expected_notes" in value) return "search";
    if ("entities" in value || ("file" in value && "language" in value)) return "entities";
  }
  return undefined;
}

function explainNoTask([first]: readonly JsonSource[]): string {
  if (!first) return "it is empty.";
  const example = '{"id": "q1", "query": "What is raku?", "expected_notes": ["Raku.md"]}';
  const cause = parseJson(first.source) === undefined ? "is not JSON" : 'has no "query", "source_note" or "entities"';
  return `line ${first.line} ${cause}.\nExpected one record a line, such as ${example}`;
}
