import type { Corpus, DocumentIdentity } from "../../corpus/corpus.ts";
import { groupBy } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import type { Finding } from "../../io/findings.ts";
import { editJson, joinJsonValues } from "../../io/json-values.ts";
import type { Publication, RunOptions, WriteOptions } from "../../io/options.ts";
import type { Warning } from "../../io/warnings.ts";
import type { RepairRules } from "../../tasks/task.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import type { Manifest } from "../manifest.ts";
import { readMarker } from "../masked-copy.ts";
import { type Draft, rewriteDataset } from "../publish.ts";
import type { Dataset } from "../read-dataset.ts";
import { findUnaskedNotes } from "../unasked-notes.ts";
import { createRecordFollower } from "./follow-record.ts";
import { type Change, repairManifest } from "./repair-manifest.ts";
import { findWhereabouts } from "./whereabouts.ts";

const BY_TITLE_ALONE = ", by its title alone. Check that it still answers";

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
  const whereabouts = findWhereabouts(dataset, rules, notes, corpus);
  const { follow, successors, isGuessed } = whereabouts;
  const notices: Finding[] = [...successors]
    .filter(([from, to]) => corpus.find(from) !== to)
    .map(([from, to]): Finding => {
      const doubt = isGuessed(from) ? BY_TITLE_ALONE : "";
      return { code: "moved", file, message: `${from} is now ${to}${doubt}` };
    })
    .concat(findUnaskedNotes(dataset, corpus, follow));

  const stale: Finding[] = [];
  const sources = dataset.sources.map(({ source }): string | undefined => source);
  const changes: Change[] = [];
  const keyOf = (record: unknown): string | undefined => rules.namesakeKeyOf?.(record);
  const namesakes = groupBy(
    entries.map(({ record }) => record),
    keyOf,
  );
  const followFor = createRecordFollower(dataset, rules, notes, whereabouts);
  let repaired = 0;
  for (const { index, line, id, record } of entries) {
    const outcome = rules.repairRecord(record, followFor(record), corpus, namesakes.get(keyOf(record)));
    // A record that stays stale gets its new paths too, since the manifest will know the notes by those alone.
    const source = editJson(sources[index] as string, record, outcome.record);
    if (outcome.problem) stale.push({ code: outcome.problem.code, file, line, id, message: outcome.problem.message });
    else if (source !== sources[index]) repaired++;
    sources[index] = outcome.problem && options.dropStale ? undefined : source;
    if (sources[index] !== dataset.sources[index]?.source)
      changes.push({ id, before: record, after: sources[index] && outcome.record });
  }

  const isMostlyStale = stale.length * 2 > entries.length;
  // Once its notes have moved, the original isn't known by what it still holds.
  if (isMostlyStale && manifest?.copy_sha256 && !readMarker(corpus.root) && !options.force) {
    throw new GigamindError(
      `${file} labels a masked copy, and most of it doesn't fit this folder, which is none. Nothing was changed.\nPass the copy, or generate both again from today's files. If this is the copy without its marker, pass --force.`,
    );
  }
  if (isMostlyStale && options.dropStale && !options.force) {
    throw new GigamindError(
      `--drop-stale would remove ${formatCount(stale.length)} of ${countOf(entries.length, "record")} from ${file}, so nothing was changed.\nIs --${corpus.type.option} the right folder? If so, pass --force.`,
    );
  }
  const isChanged = changes.length > 0 || (entries.length > 0 && hasChangedNotes(manifest, notes));
  if (!isChanged) return { repaired, stale, notices, written: false, saved: [], warnings };

  const draft: Draft = {
    content: joinJsonValues(
      dataset.layout,
      sources.filter((source) => source !== undefined),
    ),
    manifest: manifest && (() => repairManifest({ ...dataset, manifest }, notes, whereabouts, changes, options)),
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
