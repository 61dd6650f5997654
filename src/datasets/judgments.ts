import type { RunOptions } from "../io/options.ts";
import type { Warning } from "../io/warnings.ts";
import { splitWikilink } from "../notes/markdown/wikilink.ts";
import { readVault } from "../notes/read-vault.ts";
import { LinkResolver } from "../notes/resolver.ts";
import type { VaultOptions } from "../notes/vault.ts";
import { refuseFaults } from "./findings.ts";
import { findStaleRecords, type NoteTask, refuseUnmaskedVault } from "./labels.ts";
import { NoteStore } from "./note-store.ts";
import { type Entry, loadDataset, type NoteDataset } from "./read-dataset.ts";
import type { LinkRecord, NoteRecord, QueryRecord, Span } from "./records.ts";

export interface LabelledVaultOptions extends VaultOptions, RunOptions {
  dataset: string;
  /** Leaves out the records that no longer fit the notes, instead of stopping. */
  skipStale?: boolean;
}

/** A record of either task, with its paths spelled as on disk. */
export interface Judgment {
  id: string;
  record: NoteRecord;
  /** The relevant notes, each with its grade above 0. Empty if the right answer is no result. */
  grades: Map<string, number>;
  /** Dropped from a ranking before it is scored. */
  ignored: Set<string>;
  spans: Span[];
  /** The note that a link stands in. */
  source: string | undefined;
}

export interface LabelledVault {
  dataset: NoteDataset;
  store: NoteStore;
  judgments: Judgment[];
  staleCount: number;
  /** Links to no note, which can't be scored. */
  danglingCount: number;
  warnings: Warning[];
}

/** Reads a dataset beside its notes, and makes sure that the two still fit. */
export async function loadLabelledVault(
  options: LabelledVaultOptions,
  tasks: readonly NoteTask[],
): Promise<LabelledVault> {
  const dataset = loadDataset(options.dataset, tasks);
  const store = NoteStore.open(dataset, options);
  const stale = findStaleRecords(dataset, store);
  if (stale.length > 0) refuseUnmaskedVault(dataset, store, options.notes);
  if (stale.length === dataset.entries.length)
    refuseFaults(
      stale,
      `Every record is stale. Is ${options.notes} the right folder? If so, run \`gigamind eval validate --fix\`.`,
    );
  if (!options.skipStale)
    refuseFaults(stale, "The dataset is stale. Repair it with `gigamind eval validate --fix`, or pass --skip-stale.");

  const staleIds = new Set(stale.map(({ id }) => id));
  const records = (dataset.entries as Entry<NoteRecord>[])
    .filter(({ id }) => !staleIds.has(id))
    .map(({ record }) => record);
  const needsResolver = records.some((record) => record.expected_notes === undefined);
  const resolver = needsResolver
    ? new LinkResolver((await readVault(store.vault, {}, options)).notes, store.vault.files)
    : undefined;
  const all = records.map((record) => judge(dataset.task, record, store, resolver));
  const judgments = dataset.task === "links" ? all.filter(({ grades }) => grades.size > 0) : all;
  const warnings = [...dataset.warnings];
  return {
    dataset,
    store,
    judgments,
    staleCount: stale.length,
    danglingCount: all.length - judgments.length,
    warnings,
  };
}

function judge(task: NoteTask, record: NoteRecord, store: NoteStore, resolver: LinkResolver | undefined): Judgment {
  const find = (written: string): string => store.find(written) as string;
  const source = task === "links" ? find((record as LinkRecord).source_note) : undefined;
  const expected =
    record.expected_notes?.map(find) ??
    (record as LinkRecord).expected_links.flatMap((written) => {
      const resolution = resolver?.resolve(
        { syntax: "wiki", ...splitWikilink(written, store.dialect) },
        source as string,
      );
      return resolution?.kind === "note" && resolution.path !== source ? [resolution.path] : [];
    });
  const grades = new Map(expected.map((note) => [note, 1]));
  for (const [note, grade] of Object.entries(record.relevance ?? {})) {
    if (grade > 0) grades.set(find(note), grade);
    else grades.delete(find(note));
  }
  const ignored = [source, ...(record.ignore_notes ?? []).map(store.find)].filter((note) => note !== undefined);
  const spans = task === "search" ? ((record as QueryRecord).expected_spans ?? []) : [];
  return {
    id: record.id,
    record,
    grades,
    ignored: new Set(ignored.filter((note) => !grades.has(note))),
    spans: spans.map((span) => ({ ...span, note_path: find(span.note_path) })),
    source,
  };
}
