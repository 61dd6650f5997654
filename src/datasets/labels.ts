// Puts a dataset beside the corpus that it labels.
import path from "node:path";
import type { Corpus, CorpusOptions, CorpusType } from "../corpus/corpus.ts";
import { namedCorpusTypes } from "../corpus/registry.ts";
import { lazy } from "../io/collections.ts";
import { GigamindError } from "../io/errors.ts";
import type { Finding } from "../io/findings.ts";
import { checkPath } from "../io/option-schemas.ts";
import type { Problem } from "../io/warnings.ts";
import type { LabelFault, Labels } from "../tasks/task.ts";
import type { Manifest } from "./manifest.ts";
import { readMarker } from "./masked-copy.ts";
import type { Dataset } from "./read-dataset.ts";
import { manifestSchema } from "./read-manifest.ts";
import { createReplacementCheck } from "./repair/whereabouts.ts";

/** Where a corpus is, as the user named it. */
export interface CorpusPlace {
  type: CorpusType;
  folder: string;
}

/** The sorts of corpus that a dataset may label: those of its task, and of them the one that its manifest tells. */
export function corpusTypesOf({ task, manifest }: Pick<Dataset, "task" | "manifest">): readonly CorpusType[] {
  const recorded = task.corpora.filter((type) => manifest && type.isRecordedIn(manifest.options));
  return recorded.length > 0 ? recorded : task.corpora;
}

/** The corpus that the options name for a dataset; `undefined` if they name none. */
export function findCorpusPlace(dataset: Dataset, options: CorpusOptions): CorpusPlace | undefined {
  const possible = corpusTypesOf(dataset);
  const [type, other] = namedCorpusTypes(options);
  const wrong = [type, other].find((named) => named && !possible.includes(named));
  if (wrong) {
    const { contents, option } = possible[0] as CorpusType;
    throw new GigamindError(`${dataset.file} labels ${contents}. Pass --${option}, not --${wrong.option}.`);
  }
  if (type && other) throw new GigamindError(`Pass --${type.option} or --${other.option}, not both.`);
  return type && { type, folder: options[type.option] as string };
}

/** The corpus of a dataset that is kept beside its files. */
export function ownFolderOf(dataset: Dataset): CorpusPlace {
  return { type: corpusTypesOf(dataset)[0] as CorpusType, folder: path.dirname(dataset.file) };
}

/** For a dataset that doesn't say how to read it. A masked copy is then read as its original was. */
export function openUnrecorded({ type, folder }: CorpusPlace, options: CorpusOptions): Corpus {
  const marker = readMarker(checkPath(`--${type.option}`, folder));
  return type.open(folder, options, manifestSchema.shape.options.safeParse(marker?.options).data);
}

/** Opens the corpus as the dataset's generator did, and refuses a masked copy that another run made. */
export function openCorpus(dataset: Dataset, { type, folder }: CorpusPlace, options: CorpusOptions): Corpus {
  if (!dataset.manifest) return openUnrecorded({ type, folder }, options);
  const corpus = type.open(folder, options, dataset.manifest.options);
  const wanted = dataset.manifest.copy_sha256;
  const found = wanted && readMarker(corpus.root)?.copy_sha256;
  if (found && found !== wanted) {
    throw new GigamindError(
      `${folder} was masked by another run than the one that made ${dataset.file}.\nRun ${generatorOf(dataset.task, type)} again, or pass that run's --out-${type.option}.`,
    );
  }
  return corpus;
}

interface CheckableLabels<Rec, Files extends Corpus> extends Labels<Rec, Files> {
  /** Whether another note has been moved to one of the record's paths. */
  findReplacement(record: Rec): Problem | undefined;
}

export function labelsOf<Rec, Files extends Corpus>(dataset: Dataset<Rec>, corpus: Files): CheckableLabels<Rec, Files> {
  const { file, entries, manifest } = dataset;
  const replacementCheck = lazy(() => createReplacementCheck(dataset, corpus));
  return {
    file,
    entries,
    corpus,
    labelledHash: (document) => manifest?.files[document]?.sha256,
    firstPathOf: createFirstPathFinder(manifest?.files ?? {}),
    findReplacement: (record) => replacementCheck()(record),
  };
}

/** Cases hold on to this while they are scored, so it keeps nothing else of the dataset. */
function createFirstPathFinder(files: Manifest["files"]): (path: string) => string {
  const firstPaths = new Map<string, string>();
  for (const [path, { origin }] of Object.entries(files)) if (origin) firstPaths.set(path, origin.path);
  return (path) => firstPaths.get(path) ?? path;
}

/** A finding for each record in which `find` sees a problem, or whose note has been replaced. */
export function checkEach<Rec>(
  labels: CheckableLabels<Rec, Corpus>,
  find: (record: Rec, labels: Labels<Rec, Corpus>) => LabelFault | undefined,
): (Finding & LabelFault)[] {
  return labels.entries.flatMap(({ line, id, record }) => {
    const fault: LabelFault | undefined = find(record, labels) ?? labels.findReplacement(record);
    if (!fault) return [];
    const { code, message, staleIn } = fault;
    return [{ code, file: labels.file, line, id, message, staleIn }];
  });
}

/** A system that is given the original could read the answers there. */
export function refuseUnmasked(
  { task, file }: Dataset,
  labels: Labels<unknown, Corpus>,
  { type, folder }: CorpusPlace,
): void {
  const answers = task.records.findUnmasked?.(labels);
  if (answers === undefined) return;
  throw new GigamindError(
    `${folder} is the unmasked ${type.noun}: it still has the ${answers} that ${file} asks for.\nPass the copy that ${generatorOf(task, type)} wrote to --out-${type.option}.`,
  );
}

/** The command that makes a task's datasets from this sort of corpus. */
export function generatorOf(task: Dataset["task"], { option }: CorpusPlace["type"]): string {
  return task.otherGenerators?.[option] ?? task.generator;
}
