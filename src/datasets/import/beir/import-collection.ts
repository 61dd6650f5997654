import { createPathFinder } from "../../../corpus/find-path.ts";
import { GigamindError } from "../../../io/errors.ts";
import { joinJsonValues } from "../../../io/json-values.ts";
import { checkPath } from "../../../io/option-schemas.ts";
import { pathInside, resolveRealPath } from "../../../io/paths.ts";
import type { Warning } from "../../../io/warnings.ts";
import { DEFAULT_DIALECT } from "../../../notes/dialects/registry.ts";
import { search } from "../../../tasks/search/index.ts";
import { isUnlabelled, type QueryRecord } from "../../../tasks/search/records.ts";
import { countOf } from "../../../text/counts.ts";
import { excerpt } from "../../../text/fold.ts";
import type { Extra } from "../../export/beir-extras.ts";
import { manifestPathOf } from "../../manifest.ts";
import { publishDataset } from "../../publish.ts";
import type { Dataset } from "../../read-dataset.ts";
import { readExisting } from "../existing.ts";
import { type ImportedIds, toImportKey } from "../merge.ts";
import type { ImportOptions, ImportSummary } from "../options.ts";
import type { Question } from "../questions.ts";
import { IMPORTED_KIND, toRecord } from "../records.ts";
import { explainUnlabelled, type UnlabelledQuestion } from "../unlabelled.ts";
import { NotePaths } from "./note-paths.ts";
import {
  type CollectionFiles,
  findCollectionFiles,
  readEntries,
  readExtras,
  readJudgments,
} from "./read-collection.ts";
import { writeNotes } from "./write-notes.ts";

/** Writes a collection's documents as notes, and the queries that have judgments as a dataset. */
export async function importCollection(options: ImportOptions): Promise<ImportSummary> {
  const files = findCollectionFiles(options.file, options.split);
  const outNotes = checkPlaces(options);
  const warnings: Warning[] = [];
  const extras = readExtras(files.extras);
  const paths = new NotePaths();
  const pathOf = new Map<string, string>();
  for (const { id } of readEntries(files.corpus)) pathOf.set(id, paths.claim(id));
  if (pathOf.size === 0) throw new GigamindError(`${files.corpus} holds no documents.`);

  const questions = readJudgedQuestions(files, pathOf, warnings);
  const old = await readExisting(options);
  if (old) refuseOtherCollection(old, pathOf, options);
  const { added, imported, unlabelled } = findNewRecords(questions, old, extras, pathOf);
  const sources = [
    ...(old?.sources.map(({ source }) => source) ?? []),
    ...added.map((record) => JSON.stringify(record)),
  ];

  const destination = { ...options, dataset: options.out, copy: outNotes, basedOn: old };
  const publication = await publishDataset(destination, (copy) => {
    const entries = writeNotes(copy, files.corpus, pathOf, extras, options);
    const reading = { dialect: DEFAULT_DIALECT.name, titles: "name" } as const;
    return {
      content: joinJsonValues(old?.layout ?? "lines", sources),
      manifest: () => ({ task: search.name, options: reading, imported, files: entries }),
      warnings,
    };
  });
  const counts = {
    questions: questions.length,
    added: added.length,
    labelled: 0,
    kept: questions.length - added.length,
  };
  return { ...counts, records: sources.length, unlabelled, notes: pathOf.size, ...publication, warnings };
}

/** A collection's ids are its queries' identity. One that was imported before stays as it is, or stays deleted. */
function findNewRecords(
  questions: readonly Question[],
  old: Dataset<QueryRecord> | undefined,
  extras: readonly Extra[],
  pathOf: ReadonlyMap<string, string>,
): { added: QueryRecord[]; imported: ImportedIds; unlabelled: UnlabelledQuestion[] } {
  const extraOf = new Map(extras.map((extra) => [extra["query-id"], extra]));
  const records = new Map(old?.entries.map(({ id, record }) => [id, record]));
  const imported = { ...old?.manifest?.imported };
  const added: QueryRecord[] = [];
  const unlabelled: UnlabelledQuestion[] = [];
  for (const question of questions) {
    const id = question.id as string;
    const key = toImportKey(`id\n${id}`);
    let record = records.get(id);
    if (!record && imported[key] === undefined) {
      const { ignore, kind = IMPORTED_KIND, tags = [] } = extraOf.get(id) ?? {};
      const ignore_notes = ignore?.flatMap((document) => pathOf.get(document) ?? []);
      record = { ...toRecord({ ...question, tags: [...tags] }, id), kind, ignore_notes };
      added.push(record);
    }
    imported[key] = id;
    if (record && isUnlabelled(record)) unlabelled.push(explainUnlabelled(question, id));
  }
  return { added, imported, unlabelled };
}

/** The notes are written anew, so the records that stay must be about them. */
function refuseOtherCollection(
  old: Dataset<QueryRecord>,
  pathOf: ReadonlyMap<string, string>,
  { file }: ImportOptions,
): void {
  const find = createPathFinder([...pathOf.values()]);
  const foreign = old.entries.flatMap(({ record }) => record.expected_notes).find((note) => find(note) === undefined);
  if (foreign === undefined) return;
  throw new GigamindError(
    `${old.file} expects ${foreign}, which is no document of ${file}.\nPass --force to replace the dataset, or name another file.`,
  );
}

function checkPlaces({ file, out, outNotes, notes, source }: ImportOptions): string {
  if (outNotes === undefined || (notes ?? source) !== undefined) {
    throw new GigamindError(
      `${file} is a collection, which brings its own documents. Pass --out-notes in place of --notes.`,
    );
  }
  const copy = resolveRealPath(checkPath("--out-notes", outNotes));
  const overlaps = (place: string): boolean => (pathInside(copy, place) ?? pathInside(place, copy)) !== undefined;
  if ([resolveRealPath(out), manifestPathOf(out)].some(overlaps)) {
    throw new GigamindError(
      `--out ${out} and --out-notes ${outNotes} overlap, so a system could read the answers.\nPut them side by side.`,
    );
  }
  return outNotes;
}

/** `queries.jsonl` has the queries of every split, so one without judgments is simply not of this one. */
function readJudgedQuestions(
  files: CollectionFiles,
  pathOf: ReadonlyMap<string, string>,
  warnings: Warning[],
): Question[] {
  const judgments = readJudgments(files.qrels);
  const absent = new Set<string>();
  const questions: Question[] = [];
  for (const { line: row, id, text: query } of readEntries(files.queries)) {
    const grades = judgments.get(id);
    if (!grades || query.trim() === "") continue;
    judgments.delete(id);
    const all = [...grades].map(([written, grade]) => ({ written, grade, fits: [pathOf.get(written) ?? []].flat() }));
    // Published collections do judge a few documents that they don't hold. No system can return those.
    const held = all.filter(({ fits }) => fits.length > 0);
    for (const { written, fits } of all) if (fits.length === 0) absent.add(written);
    const answers = held.some(({ grade }) => grade > 0) ? held : all;
    questions.push({ row, id, query, answers, tags: [], isUnanswerable: false });
  }
  const report = (code: string, ids: string[], [one, many]: [string, string], lack: string): void => {
    const message = `left out the judgments of ${countOf(ids.length, one, many)} that ${lack}, such as "${excerpt(ids[0] ?? "")}"`;
    if (ids.length > 0) warnings.push({ code, file: files.qrels, message });
  };
  report("unknown-note", [...absent], ["document", "documents"], "corpus.jsonl lacks");
  report("unknown-query", [...judgments.keys()], ["query", "queries"], "queries.jsonl has no text for");
  if (questions.length === 0) throw new GigamindError(`${files.qrels} judges no query of ${files.queries}.`);
  return questions;
}
