// Queries are made in stages: read the notes, choose what to cut out of their copy, have a model write, plan, and publish.
import { describeVaultOptions } from "../../datasets/manifest.ts";
import type { Tally } from "../../io/collections.ts";
import { protectingInputs } from "../../io/inputs.ts";
import { checkPath } from "../../io/option-schemas.ts";
import type { Publication } from "../../io/options.ts";
import type { Warning } from "../../io/warnings.ts";
import { openVault } from "../../notes/vault.ts";
import { QUERIES_COPY, refuseDatasetOverNote, refuseOverlappingCopy } from "../destinations.ts";
import { type ReadingSummary, summarizeReading } from "../reading-summary.ts";
import type { RepeatedNotes } from "./find-repeats.ts";
import { retryOnLeaks } from "./leaks.ts";
import type { RecordTotals } from "./ledger.ts";
import { listNotesToWrite } from "./notes-to-write.ts";
import { describeQuerySettings, type GenerateQueriesOptions, resolveQuerySettings } from "./options.ts";
import { planQueries } from "./plan.ts";
import { type PlannedDataset, publishQueries } from "./publish-queries.ts";
import { readNotes } from "./read-notes.ts";
import type { UpdateSummary } from "./update/merge.ts";
import { type ModelSummary, writeWithModel } from "./write-with-model.ts";

export interface QueriesSummary extends ReadingSummary, RecordTotals, Publication {
  /** Headings that made no query, by reason. */
  skipped: Record<string, number>;
  /** Only with the kind `sentence` or `question`. With both, it is about the sentences. */
  repeated_notes?: RepeatedNotes;
  /** Only with the kind `question`. */
  model?: ModelSummary;
  /** With `update`, unless there was no dataset yet. */
  update?: UpdateSummary;
  warnings: Warning[];
}

/** What a run keeps when a leak makes it start again. */
interface EarlierTries {
  leaked: ReadonlySet<string>;
  /** The keys of the requests to a model. */
  sent: Set<string>;
}

interface Plan {
  planned: PlannedDataset;
  /** With those that an update recalls. */
  options: GenerateQueriesOptions;
  reading: ReadingSummary;
  skipped: Tally;
  extras: Pick<QueriesSummary, "repeated_notes" | "model" | "update">;
}

/** Writes a search dataset, and its manifest, from a vault. With `outNotes`, also the copy to search. */
export function generateQueries(options: GenerateQueriesOptions): Promise<QueriesSummary> {
  const sent = new Set<string>();
  return protectingInputs(() => retryOnLeaks((leaked) => writeQueries(options, { leaked, sent })));
}

async function writeQueries(given: GenerateQueriesOptions, earlier: EarlierTries): Promise<QueriesSummary> {
  const { planned, options, reading, skipped, extras } = await planDataset(given, earlier);
  const { totals, ...publication } = await publishQueries(planned, options);
  return { ...reading, ...totals, skipped: skipped.toObject(), ...extras, ...publication, warnings: planned.warnings };
}

/** The stages that need the notes' facts, which are let go when it returns. */
async function planDataset(given: GenerateQueriesOptions, { leaked, sent }: EarlierTries): Promise<Plan> {
  const update = given.update ? await (await import("./update/update.ts")).startUpdate(given, leaked) : undefined;
  const options = update?.options ?? given;
  const settings = update?.settings ?? resolveQuerySettings(options);
  const vault = update?.vault ?? openVault(options);
  refuseDatasetOverNote("--out", checkPath("--out", options.out), vault);
  if (options.outNotes !== undefined)
    refuseOverlappingCopy(checkPath("--out-notes", options.outNotes), options.out, vault, QUERIES_COPY);

  const reading = await readNotes(vault, { ...settings, leaked }, options, update?.recall.bind(update));
  const { read, cuts, origins } = reading;
  const written = await writeWithModel(
    { vault, notes: read.notes, cuts, origins, warnings: read.warnings },
    settings,
    options,
    sent,
  );
  const plan = planQueries(vault, read, settings, cuts, written, origins);
  const { draw, skipped, warnings } = plan;
  const revision = await update?.merge(plan, cuts, read.terms);
  for (const warning of revision?.warnings ?? []) warnings.push(warning);
  const recorded = { ...describeQuerySettings(settings), ...describeVaultOptions(vault, read.titles, options) };
  const notes = listNotesToWrite(reading);
  const repeatedNotes = reading.repeatedNotes ?? written?.repeatedNotes;
  return {
    planned: { vault, notes, recordsOf: draw, recorded, warnings, revision },
    options,
    reading: summarizeReading(vault, read),
    skipped,
    extras: {
      ...(repeatedNotes && { repeated_notes: repeatedNotes }),
      ...(written && { model: written.summary }),
      ...(revision && { update: revision.summary }),
    },
  };
}
