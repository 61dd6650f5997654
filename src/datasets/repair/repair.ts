import type { Corpus, DocumentIdentity } from "../../corpus/corpus.ts";
import { GigamindError } from "../../io/errors.ts";
import type { Finding } from "../../io/findings.ts";
import { editJson, joinJsonValues } from "../../io/json-values.ts";
import type { Publication, RunOptions, WriteOptions } from "../../io/options.ts";
import { compareText } from "../../io/paths.ts";
import type { Warning } from "../../io/warnings.ts";
import type { RepairRules } from "../../tasks/task.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import { type FileEntry, fileEntries, type Manifest } from "../manifest.ts";
import { type Draft, rewriteDataset } from "../publish.ts";
import type { Dataset } from "../read-dataset.ts";
import { findWhereabouts, type Whereabouts } from "./whereabouts.ts";

export interface Repair extends Publication {
  repaired: number;
  /** The records that have no single answer any more. */
  stale: Finding[];
  notices: Finding[];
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
  const { follow, successors, lost } = findWhereabouts(dataset, rules, notes, corpus);
  const notices: Finding[] = [...successors]
    .filter(([from, to]) => corpus.find(from) !== to)
    .map(([from, to]) => ({ code: "moved", file, message: `${from} is now ${to}` }));

  const stale: Finding[] = [];
  const sources = dataset.sources.map(({ source }): string | undefined => source);
  let repaired = 0;
  for (const { index, line, id, record } of entries) {
    const outcome = rules.repairRecord(record, follow, corpus);
    // A record that stays stale gets its new paths too, since the manifest will know the notes by those alone.
    const source = editJson(sources[index] as string, record, outcome.record);
    if (outcome.problem) stale.push({ code: outcome.problem.code, file, line, id, message: outcome.problem.message });
    else if (source !== sources[index]) repaired++;
    sources[index] = outcome.problem && options.dropStale ? undefined : source;
  }

  const isMostlyStale = stale.length * 2 > entries.length;
  if (isMostlyStale && options.dropStale && !options.force) {
    throw new GigamindError(
      `--drop-stale would remove ${formatCount(stale.length)} of ${countOf(entries.length, "record")} from ${file}, so nothing was changed.\nIs --${corpus.type.option} the right folder? If so, pass --force.`,
    );
  }
  const isEdited = sources.some((source, index) => source !== dataset.sources[index]?.source);
  const isChanged = isEdited || (entries.length > 0 && hasChangedNotes(manifest, notes));
  if (!isChanged) return { repaired, stale, notices, written: false, saved: [], warnings };

  const draft: Draft = {
    content: joinJsonValues(
      dataset.layout,
      sources.filter((source) => source !== undefined),
    ),
    manifest: manifest && updateManifest(manifest, dataset.sha256, notes, options.dropStale ? new Map() : lost),
    warnings: [...dataset.warnings, ...warnings],
  };
  // Against the wrong folder, even a repair that drops nothing may follow notes to their namesakes.
  const saveOld = isMostlyStale || sources.includes(undefined);
  return { repaired, stale, notices, ...(await rewriteDataset(dataset, draft, { ...options, saveOld })), warnings };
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
  lost: Whereabouts["lost"],
): Draft["manifest"] {
  const kept = [...lost].flatMap(([path, newPath]): [string, FileEntry][] =>
    manifest.files[path] ? [[newPath, manifest.files[path]]] : [],
  );
  const files = [...new Map([...kept, ...fileEntries(notes)])].sort(([a], [b]) => compareText(a, b));
  // A dataset with hand-written records keeps its old hash, so that generating again still won't overwrite it.
  const dataset_sha256 = manifest.dataset_sha256 === datasetHash ? undefined : manifest.dataset_sha256;
  return () => ({ ...manifest, dataset_sha256, files });
}
