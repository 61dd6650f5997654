// Queries are made in stages: read the notes, choose what to cut out of their copy, have a model write, plan, and publish.
import { describeVaultOptions } from "../../datasets/manifest.ts";
import { Tally } from "../../io/collections.ts";
import { protectingInputs } from "../../io/inputs.ts";
import { checkPath } from "../../io/option-schemas.ts";
import type { Publication } from "../../io/options.ts";
import type { Warning } from "../../io/warnings.ts";
import { openVault } from "../../notes/vault.ts";
import type { QueryRecord } from "../../tasks/search/records.ts";
import { QUERIES_COPY, refuseDatasetOverNote, refuseOverlappingCopy } from "../destinations.ts";
import { type ReadingSummary, summarizeReading } from "../reading-summary.ts";
import { describeQuerySettings, type GenerateQueriesOptions, resolveQuerySettings } from "./options.ts";
import { planQueries } from "./plan.ts";
import { publishQueries } from "./publish-queries.ts";
import { readNotes } from "./read-notes.ts";
import { type ModelSummary, writeWithModel } from "./write-with-model.ts";

export interface QueriesSummary extends ReadingSummary, Publication {
  queries: number;
  by_kind: Record<string, number>;
  by_language: Record<string, number>;
  by_tag: Record<string, number>;
  /** Headings that made no query, by reason. */
  skipped: Record<string, number>;
  /** Only with the kind `question`. */
  model?: ModelSummary;
  warnings: Warning[];
}

/** Writes a search dataset, and its manifest, from a vault. With `outNotes`, also the copy to search. */
export function generateQueries(options: GenerateQueriesOptions): Promise<QueriesSummary> {
  return protectingInputs(() => writeQueries(options));
}

async function writeQueries(options: GenerateQueriesOptions): Promise<QueriesSummary> {
  const settings = resolveQuerySettings(options);
  const vault = openVault(options);
  refuseDatasetOverNote("--out", checkPath("--out", options.out), vault);
  if (options.outNotes !== undefined)
    refuseOverlappingCopy(checkPath("--out-notes", options.outNotes), options.out, vault, QUERIES_COPY);

  const { read, cuts } = await readNotes(vault, settings, options);
  const written = await writeWithModel({ vault, notes: read.notes, cuts, warnings: read.warnings }, settings, options);
  const { records, skipped, ...plan } = planQueries(vault, read.notes, settings, cuts, written);
  const warnings = read.warnings.concat(written?.warnings ?? [], plan.warnings);
  const recorded = { ...describeQuerySettings(settings), ...describeVaultOptions(vault, read.titles, options) };
  const publication = await publishQueries({ vault, notes: read.notes, cuts, records, recorded, warnings }, options);

  return {
    ...summarizeReading(vault, read),
    queries: records.length,
    ...countRecords(records),
    skipped: skipped.toObject(),
    ...(written && { model: written.summary }),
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
