import type { Corpus, DocumentIdentity } from "../../corpus/corpus.ts";
import { createPathFinder } from "../../corpus/find-path.ts";
import type { Finding } from "../../io/findings.ts";
import { editJson, joinJsonValues } from "../../io/json-values.ts";
import type { RunOptions, WriteOptions } from "../../io/options.ts";
import { compareText, normalizeWrittenPath } from "../../io/paths.ts";
import { changedDuringRun, hashFile } from "../../io/read.ts";
import type { Warning } from "../../io/warnings.ts";
import type { Follow, RepairRules } from "../../tasks/task.ts";
import { toNfc } from "../../text/fold.ts";
import { type FileEntry, fileEntries, type Manifest } from "../manifest.ts";
import { type Draft, publishDataset } from "../publish.ts";
import type { Dataset } from "../read-dataset.ts";
import { type FormerNote, followNotes } from "./follow-notes.ts";

export interface Repair {
  repaired: number;
  /** The records that have no single answer any more. */
  stale: Finding[];
  notices: Finding[];
  written: boolean;
  warnings: Warning[];
}

/** Follows moved documents and shifted text, and rewrites the records that this changes. */
export async function repairDataset(
  dataset: Dataset,
  rules: RepairRules<unknown>,
  corpus: Corpus,
  options: RunOptions & WriteOptions & { dropStale?: boolean },
): Promise<Repair> {
  const { file, entries, manifest } = dataset;
  const { documents: notes, warnings } = await corpus.readIdentities(options);
  const former = listFormerNotes(dataset, rules);
  const findFormer = createPathFinder(former.map(({ path }) => path));
  const successors = followNotes(former, notes, corpus);
  const follow: Follow = (written) => successors.get(findFormer(written) ?? "");
  const notices: Finding[] = [...successors]
    .filter(([from, to]) => corpus.find(from) !== to)
    .map(([from, to]) => ({ code: "moved", file, message: `${from} is now ${to}` }));

  const stale: Finding[] = [];
  const sources = dataset.sources.map(({ source }): string | undefined => source);
  let repaired = 0;
  for (const { index, line, id, record } of entries) {
    const outcome = rules.repairRecord(record, follow, corpus);
    if ("problem" in outcome) {
      stale.push({ code: outcome.problem.code, file, line, id, message: outcome.problem.message });
      if (options.dropStale) sources[index] = undefined;
    } else if (JSON.stringify(outcome.record) !== JSON.stringify(record)) {
      sources[index] = editJson(sources[index] as string, record, outcome.record);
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
function listFormerNotes({ entries, manifest }: Dataset, rules: RepairRules<unknown>): FormerNote[] {
  const listed = Object.entries(manifest?.files ?? {}).map(([path, entry]) => ({ ...entry, path }));
  const findListed = createPathFinder(listed.map(({ path }) => path));
  const others = new Map<string, FormerNote>();
  for (const { record } of entries) {
    for (const { path: written, title } of rules.listMentions(record)) {
      if (findListed(written) !== undefined) continue;
      const path = toNfc(normalizeWrittenPath(written));
      others.set(path, { path, title: others.get(path)?.title ?? title });
    }
  }
  return [...listed, ...others.values()];
}

function hasChangedNotes(manifest: Manifest | undefined, notes: readonly DocumentIdentity[]): boolean {
  return (
    manifest !== undefined && notes.some(({ path, stamp }) => stamp && manifest.files[path]?.sha256 !== stamp.sha256)
  );
}

/** Lost notes stay listed, so that they are known if they come back. */
function updateManifest(
  manifest: Manifest,
  datasetHash: string,
  notes: readonly DocumentIdentity[],
  lost: readonly FormerNote[],
): Draft["manifest"] {
  const kept = lost.flatMap(({ path }): [string, FileEntry][] =>
    manifest.files[path] ? [[path, manifest.files[path]]] : [],
  );
  const files = [...new Map([...kept, ...fileEntries(notes)])].sort(([a], [b]) => compareText(a, b));
  // A dataset with hand-written records keeps its old hash, so that generating again still won't overwrite it.
  const dataset_sha256 = manifest.dataset_sha256 === datasetHash ? undefined : manifest.dataset_sha256;
  return () => ({ ...manifest, dataset_sha256, files });
}
