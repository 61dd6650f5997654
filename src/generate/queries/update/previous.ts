// The dataset that `--update` starts from.
import { existsSync, statSync } from "node:fs";
import { markdownVault } from "../../../corpus/vault.ts";
import { recoverDataset } from "../../../datasets/journal.ts";
import { corpusTypesOf } from "../../../datasets/labels.ts";
import { manifestPathOf } from "../../../datasets/manifest.ts";
import { hashRecord } from "../../../datasets/marks.ts";
import { type Dataset, readDataset } from "../../../datasets/read-dataset.ts";
import { GigamindError } from "../../../io/errors.ts";
import { refuseFaults } from "../../../io/findings.ts";
import { MERGE_CONFLICT } from "../../../io/json-syntax.ts";
import type { JsonSource } from "../../../io/json-values.ts";
import { checkPath } from "../../../io/option-schemas.ts";
import { KINDS } from "../../../kinds/registry.ts";
import { search } from "../../../tasks/search/index.ts";
import type { QueryRecord } from "../../../tasks/search/records.ts";
import { detach } from "../../../text/fold.ts";
import type { GenerateQueriesOptions } from "../options.ts";
import { type Authorship, type KnownAuthorship, readAuthorship } from "./authorship.ts";

/** Its `entries` and `sources` are only those that a person has, or may have, worked on, or that `keepQueries` may keep. */
export interface Previous extends Dataset<QueryRecord> {
  /** By id, the hash of each other record. Those are made anew, so no more is kept of them. */
  untouched: ReadonlyMap<string, number>;
  /** `undefined` for a dataset that was edited and has no marks, as the first release's. */
  authorship: Authorship | undefined;
}

export async function readPrevious({
  out,
  dryRun,
  keepQueries,
}: GenerateQueriesOptions): Promise<Previous | undefined> {
  if (!dryRun) await recoverDataset(checkPath("--out", out));
  const stats = statSync(checkPath("--out", out), { throwIfNoEntry: false });
  // With its manifest, an empty file is a dataset of which every query was deleted.
  if (!stats?.isFile() || (stats.size === 0 && !existsSync(manifestPathOf(out)))) return undefined;

  const untouched = new Map<string, number>();
  let authorship: KnownAuthorship | undefined;
  const dataset = readDataset(out, search, (found) => {
    if (found.task !== search || !corpusTypesOf(found).includes(markdownVault))
      throw new GigamindError(`${out} holds no search queries for notes, so it can't be updated. Name another file.`);
    authorship = readAuthorship(found.manifest, found.sha256);
    return (value) => {
      const record = value as QueryRecord;
      const mayStay =
        keepQueries && KINDS.some((kind) => kind.name === record.kind && (kind.isSampled || kind.cutting));
      const isUntouched = authorship?.learn(record) === "generator" && !mayStay;
      if (isUntouched) untouched.set(record.id, hashRecord(record));
      return !isUntouched;
    };
  }) as Dataset<QueryRecord>;
  refuseMergeConflict(dataset);
  refuseFaults(dataset.faults, "Mend the dataset before you update it. `gigamind eval validate` lists every fault.");
  const sources = dataset.entries.map(({ index, line }) => ({
    line,
    source: detach((dataset.sources[index] as JsonSource).source),
  }));
  const entries = dataset.entries.map((entry, index) => ({ ...entry, index }));
  return { untouched, authorship, ...dataset, sources, entries };
}

/** With one branch's manifest, a query that only the other's dataset lacks would count as deleted by a person. */
function refuseMergeConflict({ file, faults, warnings }: Dataset<QueryRecord>): void {
  const conflict = [...faults, ...warnings].find(({ message }) => message.includes(MERGE_CONFLICT));
  if (!conflict) return;
  throw new GigamindError(
    `${conflict.file} has an unresolved merge conflict.\nTake both ${file} and its manifest from the same branch, update again, and then repeat the other branch's edits to queries.`,
  );
}
