import { VaultCorpus } from "../../corpus/vault.ts";
import { describeVaultOptions, fileEntries } from "../../datasets/manifest.ts";
import { publishDataset } from "../../datasets/publish.ts";
import { Tally } from "../../io/collections.ts";
import { protectingInputs } from "../../io/inputs.ts";
import { checkPath } from "../../io/option-schemas.ts";
import type { Publication } from "../../io/options.ts";
import { absolutePath } from "../../io/paths.ts";
import { assertUnchanged } from "../../io/read.ts";
import type { Warning } from "../../io/warnings.ts";
import { jsonLine, mapLazily } from "../../io/write.ts";
import { mergeNeeds } from "../../notes/facts.ts";
import { readVault } from "../../notes/read-vault.ts";
import { openVault } from "../../notes/vault.ts";
import { search } from "../../tasks/search/index.ts";
import { findQueryFault, type QueryRecord } from "../../tasks/search/records.ts";
import { refuseDatasetOverNote } from "../destinations.ts";
import { type ReadingSummary, summarizeReading } from "../reading-summary.ts";
import { createSelfCheck } from "../self-check.ts";
import { describeQuerySettings, type GenerateQueriesOptions, resolveQuerySettings } from "./options.ts";
import { planQueries } from "./plan.ts";

export interface QueriesSummary extends ReadingSummary, Publication {
  queries: number;
  by_kind: Record<string, number>;
  by_language: Record<string, number>;
  by_tag: Record<string, number>;
  /** Headings that made no query, by reason. */
  skipped: Record<string, number>;
  warnings: Warning[];
}

/** Writes a search dataset, and its manifest, from a vault. */
export function generateQueries(options: GenerateQueriesOptions): Promise<QueriesSummary> {
  return protectingInputs(() => writeQueries(options));
}

async function writeQueries(options: GenerateQueriesOptions): Promise<QueriesSummary> {
  const settings = resolveQuerySettings(options);
  const vault = openVault(options);
  refuseDatasetOverNote("--out", checkPath("--out", options.out), vault);

  const { kinds, seed, locale: language, addedLocale } = settings;
  const needs = mergeNeeds(kinds.map((kind) => kind.needs));
  const read = await readVault(vault, { ...needs, seed, language, addedLocale }, options);
  const { records, skipped, ...plan } = planQueries(vault, read.notes, settings);
  const warnings = read.warnings.concat(plan.warnings);

  const corpus = new VaultCorpus(vault);
  const check = createSelfCheck<QueryRecord>(search, (record) => findQueryFault(record, corpus));
  const publication = await publishDataset({ ...options, dataset: options.out }, () => ({
    content: mapLazily(records, (record) => jsonLine(check(record))),
    manifest: () => ({
      task: search.name,
      options: { ...describeQuerySettings(settings), ...describeVaultOptions(vault, read.titles, options) },
      files: fileEntries(read.notes),
    }),
    warnings,
    assertFresh(): void {
      for (const { path, stamp } of read.notes) if (stamp) assertUnchanged(absolutePath(vault.root, path), path, stamp);
    },
  }));

  return {
    ...summarizeReading(vault, read),
    queries: records.length,
    ...countRecords(records),
    skipped: skipped.toObject(),
    ...publication,
    warnings,
  };
}

function countRecords(records: readonly QueryRecord[]): Pick<QueriesSummary, "by_kind" | "by_language" | "by_tag"> {
  const [kinds, languages, tags] = [new Tally(), new Tally(), new Tally()];
  for (const record of records) {
    kinds.add(record.kind as string);
    languages.add(record.language as string);
    for (const tag of record.tags ?? []) tags.add(tag);
  }
  return { by_kind: kinds.toObject(), by_language: languages.toObject(), by_tag: tags.toObject() };
}
