import { existsSync } from "node:fs";
import path from "node:path";
import { type ConfigOptions, loadConfig } from "../config/config.ts";
import type { CorpusOptions } from "../corpus/corpus.ts";
import { namedCorpusTypes, refuseOutputInCorpus } from "../corpus/registry.ts";
import { GigamindError } from "../io/errors.ts";
import { allowRewriting } from "../io/inputs.ts";
import type { Publication, WriteOptions } from "../io/options.ts";
import { describeErrors, hasFindings } from "../reports/tables.ts";
import { resultAsText } from "../reports/terminal.ts";
import { paragraphs } from "../reports/terminal-table.ts";
import { checkReportFolder, HTML_FILE, publishReports } from "../reports/write-reports.ts";
import { IncomparableError } from "../scoring/compare.ts";
import { RESULT_FILE, refuseOverwritingBaseline, resultFileOf } from "../scoring/read-result.ts";
import type { Result } from "../scoring/result.ts";
import { RENEW_BY_SCORING } from "../scoring/sample.ts";
import { noteSystemFiles } from "../systems/choose-system.ts";
import { taskNamed } from "../tasks/registry.ts";
import { formatCount } from "../text/counts.ts";
import { describeWriting, type Outcome } from "./output.ts";

export interface ScoringFlags extends WriteOptions, CorpusOptions, ConfigOptions {
  out?: string;
  baseline?: string;
  header?: string[];
  system?: unknown;
}

/** Checks where the reports will go, scores, and writes them. */
export async function runScoring<Flags extends ScoringFlags>(
  flags: Flags,
  score: (options: Flags) => Promise<Result>,
): Promise<Outcome> {
  const { out, baseline } = flags;
  if (out !== undefined) {
    if (baseline !== undefined) refuseOverwritingBaseline(baseline, out);
    refuseOutputInNamedCorpus(out, flags);
    noteSystemFiles(flags.system, loadConfig(flags.config));
    await checkReportFolder({ ...flags, out });
  }
  const result = await score({ ...flags, headers: flags.header }).catch((error) => saveIncomparable(error, flags));
  const { items, ...json } = result;
  const [firstError] = describeErrors(result);
  const { writing, ...saving } = wouldSpoilBaseline(result, flags)
    ? { writing: [`Nothing was written to ${out}: a run that failed can't replace the baseline.`], written: false }
    : await saveReports(result, flags);
  return {
    json: { ...json, ...saving },
    text: () => paragraphs(resultAsText(result), writing),
    hasFindings: hasFindings(result),
    failure:
      firstError &&
      `The system failed on ${formatCount(result.counts.errors)} of ${formatCount(items.length)} items, and a failure is no score.\n${firstError}`,
  };
}

function wouldSpoilBaseline({ counts, task }: Result, flags: ScoringFlags): boolean {
  if (counts.errors === 0 || flags.out === undefined || !existsSync(path.join(flags.out, RESULT_FILE))) return false;
  return !!loadConfig(flags.config)?.isBaselineRun(flags, taskNamed(task));
}

/** Writes the reports of a run that has outgrown its baseline, and fails with how to renew that. */
async function saveIncomparable(error: unknown, flags: ScoringFlags): Promise<never> {
  if (!(error instanceof IncomparableError)) throw error;
  const { out, baseline } = flags;
  const isWritten = out !== undefined && (await publishReports(error.result, { ...flags, out })).written;
  // A sample beside a baseline is drawn from that baseline, and as the next one would leave out all that is new.
  const renewal =
    isWritten && error.result.sample === undefined
      ? `copy ${path.join(out, RESULT_FILE)} over ${resultFileOf(baseline as string)}`
      : RENEW_BY_SCORING;
  throw new GigamindError(
    `${error.message}\nIf it is your files that have changed, renew the baseline: ${renewal}.\nThat accepts the system as it is today, so do it with one that you trust.`,
  );
}

export function refuseOutputInNamedCorpus(out: string, options: CorpusOptions): void {
  for (const type of namedCorpusTypes(options))
    refuseOutputInCorpus(out, type.open(options[type.option] as string, options));
}

/** A candidate may get its comparison in its own folder, since it is written back whole. What it was scored from may not go. */
export function allowUpdatingCandidate(candidate: Result, out: string): void {
  allowRewriting(path.join(out, RESULT_FILE));
  noteSystemFiles(candidate.system);
}

/** Returns what to say about it, and if edited reports were saved, the keys that say so in JSON. */
export async function saveReports(
  result: Result,
  flags: ScoringFlags,
): Promise<{ writing: string[] } & Partial<Publication>> {
  const { out } = flags;
  if (out === undefined) return { writing: [] };
  const { written, saved } = await publishReports(result, { ...flags, out });
  return {
    writing: describeWriting(written, flags, path.join(out, HTML_FILE)),
    ...(saved.length > 0 && { written, saved }),
  };
}
