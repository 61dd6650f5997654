import type { Corpus, CorpusOptions, DocumentIdentity } from "../../corpus/corpus.ts";
import { namedCorpusTypes } from "../../corpus/registry.ts";
import { GigamindError } from "../../io/errors.ts";
import { editJson, joinJsonValues } from "../../io/json-values.ts";
import type { Publication } from "../../io/options.ts";
import { compareText, pathInside, resolveRealPath } from "../../io/paths.ts";
import { type Warning, warningAbout } from "../../io/warnings.ts";
import { jsonLine } from "../../io/write.ts";
import { hasNoteExtension } from "../../notes/names.ts";
import { search } from "../../tasks/search/index.ts";
import { type QueryRecord, queryRecords } from "../../tasks/search/records.ts";
import type { RepairRules } from "../../tasks/task.ts";
import { type CorpusPlace, findCorpusPlace, openCorpus, openUnrecorded } from "../labels.ts";
import { coversAllNotes, type FileEntry, fileEntries, type Manifest } from "../manifest.ts";
import { type Draft, publishDataset, rewriteDataset } from "../publish.ts";
import type { Dataset } from "../read-dataset.ts";
import { createUnlistedNoter } from "../repair/unlisted-notes.ts";
import { createReplacementCheck, findWhereabouts } from "../repair/whereabouts.ts";
import { readExisting } from "./existing.ts";
import { type Merge, mergeQuestions, type Placement } from "./merge.ts";
import type { ImportOptions, ImportSummary } from "./options.ts";
import { readQuestionFile } from "./read-questions.ts";
import { listUnlabelled } from "./unlabelled.ts";

/** All that writing needs. */
interface Plan extends Merge {
  corpus: Corpus;
  documents: readonly DocumentIdentity[];
  warnings: Warning[];
}

export async function importFile(options: ImportOptions): Promise<ImportSummary> {
  const { file, out } = options;
  if (resolveRealPath(file) === resolveRealPath(out)) {
    throw new GigamindError(`--out ${out} is the file that is imported, which is only read. Name another file.`);
  }
  const old = await readExisting(options);
  const corpus = openNamedCorpus(old, options);
  refuseDatasetOverDocument(out, corpus);
  const warnings = [...(old?.warnings ?? [])];
  const { questions, columns, encoding } = await readQuestionFile(options, corpus, warnings);
  const { documents, warnings: ofCorpus } = await corpus.readIdentities(options);

  const records = old?.entries.map(({ record }) => record) ?? [];
  const merge = mergeQuestions(questions, records, old?.manifest);
  const allWarnings = [...warnings, ...merge.problems.map((problem) => warningAbout(file, problem)), ...ofCorpus];
  const plan = { ...merge, corpus, documents, warnings: allWarnings };
  const unlabelled = await listUnlabelled(merge.placements, corpus, documents);
  const publication = await (old ? addTo(old, plan, options) : create(plan, options));
  const [added, labelled, kept] = (["added", "labelled", "kept"] as const).map(
    (change) => merge.placements.filter((placement) => placement.change === change).length,
  ) as [number, number, number];
  const deleted = merge.placements.filter(({ record }) => !record).length || undefined;
  const counts = { questions: questions.length, added, labelled, kept, deleted, records: records.length + added };
  return { ...counts, unlabelled, columns, encoding, ...publication, warnings: allWarnings };
}

function openNamedCorpus(old: Dataset | undefined, options: ImportOptions): Corpus {
  const [type, other] = namedCorpusTypes(options);
  if (!type) throw new GigamindError("--notes needs a path: the folder in which the answers are looked for.");
  if (other) throw new GigamindError(`Pass --${type.option} or --${other.option}, not both.`);
  if (old) return openCorpus(old, findCorpusPlace(old, options) as CorpusPlace, options);
  return openUnrecorded({ type, folder: options[type.option] as string }, options);
}

function refuseDatasetOverDocument(out: string, corpus: Corpus): void {
  const real = resolveRealPath(out);
  const inside = pathInside(corpus.root, real);
  const isDocument = inside !== undefined && (hasNoteExtension(inside) || corpus.paths().includes(inside));
  if (isDocument || corpus.listing().linkTargets.includes(real)) {
    throw new GigamindError(
      `--out ${out} would change --${corpus.type.option}, which is only read. Name a .jsonl file.`,
    );
  }
}

function create(
  { placements, history, corpus, documents, warnings }: Plan,
  options: ImportOptions,
): Promise<Publication> {
  return publishDataset({ ...options, dataset: options.out }, () => ({
    content: placements.map(({ record }) => jsonLine(record)),
    manifest: () => ({
      task: search.name,
      options: describeReading(corpus, options),
      ...history,
      files: fileEntries(documents),
    }),
    warnings,
  }));
}

async function addTo(old: Dataset<QueryRecord>, plan: Plan, options: ImportOptions): Promise<Publication> {
  const changed = plan.placements.filter(({ change }) => change !== "kept");
  if (changed.length === 0) return { written: false, saved: [] };
  const findReplaced = createReplacementCheck(old, plan.corpus);
  const sources = old.sources.map(({ source }) => source);
  const entries = new Map(old.entries.map((entry) => [entry.id, entry]));
  const files = listFiles(old, plan);
  const noteUnlisted = createUnlistedNoter([...files.keys()], plan.corpus);
  for (const placement of changed as Required<Placement>[]) {
    const record = noteUnlisted(placement.record);
    // A repair would take the new label for an old one, and move it to where the old note went.
    const problem = findReplaced(record);
    if (problem)
      throw new GigamindError(`${old.file} is stale: ${problem.message}.\nRun \`gigamind eval validate --fix\` first.`);
    const entry = entries.get(record.id);
    if (entry) sources[entry.index] = editJson(sources[entry.index] as string, entry.record, record);
    else sources.push(JSON.stringify(record));
  }
  const draft = {
    content: joinJsonValues(old.layout, sources),
    manifest: extendManifest(old, files, plan, options),
    warnings: plan.warnings,
  };
  return rewriteDataset(old, draft, { ...options, saveOld: false });
}

/** What it knows of the notes stays, so that a repair can still follow those that have moved. */
function listFiles(old: Dataset<QueryRecord>, { corpus, documents }: Plan): Map<string, FileEntry> {
  const { manifest } = old;
  const { successors } = findWhereabouts(old, queryRecords.repair as RepairRules<QueryRecord>, documents, corpus);
  const moved = new Set([...successors].filter(([from, to]) => corpus.find(from) !== to).map(([, to]) => to));
  const known = Object.entries<FileEntry>(manifest?.files ?? {});
  const unasked = (manifest && coversAllNotes(manifest)) || undefined;
  const today = [...fileEntries(documents.filter(({ path }) => !moved.has(path)))];
  return new Map([...today.map(([path, entry]): [string, FileEntry] => [path, { ...entry, unasked }]), ...known]);
}

function extendManifest(
  old: Dataset<QueryRecord>,
  files: ReadonlyMap<string, FileEntry>,
  { corpus, history }: Plan,
  options: CorpusOptions,
): Draft["manifest"] {
  const { manifest } = old;
  return () => ({
    task: search.name,
    options: describeReading(corpus, options),
    ...manifest,
    dataset_sha256: manifest?.imported && manifest.dataset_sha256 === old.sha256 ? undefined : manifest?.dataset_sha256,
    ...history,
    files: [...files].sort(([a], [b]) => compareText(a, b)),
  });
}

function describeReading(corpus: Corpus, { exclude = [], followSymlinks = false }: CorpusOptions): Manifest["options"] {
  return { ...corpus.describeReading(), exclude: [...exclude], follow_symlinks: followSymlinks };
}
