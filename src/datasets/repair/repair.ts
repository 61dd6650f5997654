import { joinJsonValues } from "../../io/json-values.ts";
import type { RunOptions, WriteOptions } from "../../io/options.ts";
import { compareText, normalizeWrittenPath } from "../../io/paths.ts";
import { changedDuringRun, hashFile } from "../../io/read.ts";
import type { Problem, Warning } from "../../io/warnings.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import { readVault } from "../../notes/read-vault.ts";
import { toNfc } from "../../text/fold.ts";
import type { Finding } from "../findings.ts";
import { anchorSpan, findLabelFault, findSpanFault, labelledNotes, type NoteTask } from "../labels.ts";
import { type FileEntry, type Manifest, noteEntries } from "../manifest.ts";
import { createPathFinder, type NoteStore } from "../note-store.ts";
import { type Draft, publishDataset } from "../publish.ts";
import type { Entry, NoteDataset } from "../read-dataset.ts";
import type { LinkRecord, NoteRecord, QueryRecord } from "../records.ts";
import { type FormerNote, followNotes } from "./follow-notes.ts";
import { reanchorLink, reanchorSpan } from "./re-anchor.ts";

export interface Repair {
  repaired: number;
  /** The records that have no single answer any more. */
  stale: Finding[];
  notices: Finding[];
  written: boolean;
  warnings: Warning[];
}

/** The note that a path in the dataset stands for now. */
type Follow = (written: string) => string | undefined;

export async function repairDataset(
  dataset: NoteDataset,
  store: NoteStore,
  options: RunOptions & WriteOptions & { dropStale?: boolean },
): Promise<Repair> {
  const { file, task, manifest } = dataset;
  const entries = dataset.entries as Entry<NoteRecord>[];
  const { notes, warnings } = await readVault(store.vault, {}, options);
  const former = listFormerNotes(dataset);
  const findFormer = createPathFinder(former.map(({ path }) => path));
  const successors = followNotes(former, notes, store);
  const follow: Follow = (written) => successors.get(findFormer(written) ?? "");
  const notices: Finding[] = [...successors]
    .filter(([from, to]) => store.find(from) !== to)
    .map(([from, to]) => ({ code: "moved", file, message: `${from} is now ${to}` }));

  const stale: Finding[] = [];
  const sources = dataset.sources.map(({ source }): string | undefined => source);
  let repaired = 0;
  for (const { index, line, id, record } of entries) {
    const outcome = repairRecord(task, record, follow, store);
    if ("problem" in outcome) {
      stale.push({ code: outcome.problem.code, file, line, id, message: outcome.problem.message });
      if (options.dropStale) sources[index] = undefined;
    } else if (JSON.stringify(outcome.record) !== JSON.stringify(record)) {
      sources[index] = rewrite(sources[index] as string, record, outcome.record);
      repaired++;
    }
  }

  const lost = former.filter(({ path }) => !successors.has(path) && !options.dropStale);
  const nextManifest = manifest && updateManifest(manifest, dataset.sha256, notes, lost);
  const isChanged = repaired > 0 || sources.includes(undefined) || hasChangedNotes(manifest, notes);
  const written =
    isChanged &&
    (await publishDataset({ ...options, dataset: file, force: true }, () => ({
      content: joinJsonValues(
        dataset.layout,
        sources.filter((source) => source !== undefined),
      ),
      manifest: nextManifest,
      warnings: [...dataset.warnings, ...warnings],
      assertFresh(): void {
        if (hashFile(file) !== dataset.sha256) throw changedDuringRun(file);
      },
    })));
  return { repaired, stale, notices, written, warnings };
}

/** The manifest's notes, and those that only the records name. */
function listFormerNotes({ task, entries, manifest }: NoteDataset): FormerNote[] {
  const listed = Object.entries(manifest?.files ?? {}).map(([path, entry]) => ({ ...entry, path }));
  const findListed = createPathFinder(listed.map(({ path }) => path));
  const others = new Map<string, FormerNote>();
  for (const { record } of entries as Entry<NoteRecord>[]) {
    for (const written of [...labelledNotes(task, record), ...(record.ignore_notes ?? [])]) {
      if (findListed(written) !== undefined) continue;
      const path = toNfc(normalizeWrittenPath(written));
      const title = record.kind === "title" ? (record as QueryRecord).topic : undefined;
      others.set(path, { path, title: others.get(path)?.title ?? title });
    }
  }
  return [...listed, ...others.values()];
}

function repairRecord(
  task: NoteTask,
  record: NoteRecord,
  follow: Follow,
  store: NoteStore,
): { record: NoteRecord } | { problem: Problem } {
  const lost = labelledNotes(task, record).find((note) => follow(note) === undefined);
  if (lost !== undefined) {
    return { problem: { code: "missing-file", message: `${lost} is gone, and no single note has taken its place` } };
  }
  // A path that still names its note stays as it was written.
  const move = (written: string): string =>
    store.find(written) === follow(written) ? written : (follow(written) as string);
  const textOf = (written: string): string => store.text(store.find(written) as string) ?? "";
  let next: NoteRecord = {
    ...record,
    expected_notes: record.expected_notes?.map(move) as string[],
    ignore_notes: record.ignore_notes?.filter((note) => follow(note) !== undefined).map(move),
    relevance:
      record.relevance &&
      Object.fromEntries(Object.entries(record.relevance).map(([note, grade]) => [move(note), grade])),
  };
  if (task === "links") {
    const link = { ...next, source_note: move((record as LinkRecord).source_note) } as LinkRecord;
    const text = textOf(link.source_note);
    next = (findSpanFault(anchorSpan(link), text, undefined, store.dialect) && reanchorLink(link, text)) || link;
  } else {
    const query = next as QueryRecord;
    query.expected_spans = query.expected_spans?.map((old) => {
      const span = { ...old, note_path: move(old.note_path) };
      const text = textOf(span.note_path);
      return (
        (findSpanFault(span, text, query, store.dialect) && reanchorSpan(span, query, text, store.dialect)) || span
      );
    });
  }
  const fault = findLabelFault(task, next, store);
  return fault ? { problem: { ...fault, message: `${fault.message}, and has no single new place` } } : { record: next };
}

/** Writes the changed fields into a record's text. The others keep their digits, even beyond what a double holds. */
function rewrite(source: string, before: NoteRecord, after: NoteRecord): string {
  const isChanged = ([key, value]: [string, unknown]): boolean => JSON.stringify(value) !== JSON.stringify(before[key]);
  const guarded = source.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.eE+-]{14,})/g, (token, number) =>
    number ? `"\\u0000${number}"` : token,
  );
  const merged = { ...JSON.parse(guarded), ...Object.fromEntries(Object.entries(after).filter(isChanged)) };
  return JSON.stringify(merged).replace(/(?<!\\)"\\u0000(-?\d[\d.eE+-]{14,})"/g, "$1");
}

function hasChangedNotes(manifest: Manifest | undefined, notes: readonly NoteFacts[]): boolean {
  return (
    manifest !== undefined && notes.some(({ path, stamp }) => stamp && manifest.files[path]?.sha256 !== stamp.sha256)
  );
}

/** Lost notes stay listed, so that they are known if they come back. */
function updateManifest(
  manifest: Manifest,
  datasetHash: string,
  notes: readonly NoteFacts[],
  lost: readonly FormerNote[],
): Draft["manifest"] {
  const kept = lost.flatMap(({ path }): [string, FileEntry][] =>
    manifest.files[path] ? [[path, manifest.files[path]]] : [],
  );
  const files = [...new Map([...kept, ...noteEntries(notes)])].sort(([a], [b]) => compareText(a, b));
  // A dataset with hand-written records keeps its old hash, so that generating again still won't overwrite it.
  const dataset_sha256 = manifest.dataset_sha256 === datasetHash ? undefined : manifest.dataset_sha256;
  return () => ({ ...manifest, dataset_sha256, files });
}
