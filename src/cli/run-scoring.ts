import path from "node:path";
import type { CorpusOptions } from "../corpus/corpus.ts";
import { namedCorpusTypes, refuseOutputInCorpus } from "../corpus/registry.ts";
import type { WriteOptions } from "../io/options.ts";
import { describeErrors, hasFindings } from "../reports/tables.ts";
import { resultAsText } from "../reports/terminal.ts";
import { paragraphs } from "../reports/terminal-table.ts";
import { checkReportFolder, HTML_FILE, writeReports } from "../reports/write-reports.ts";
import { refuseOverwritingBaseline } from "../scoring/read-result.ts";
import type { Result } from "../scoring/result.ts";
import { formatCount } from "../text/counts.ts";
import { describeWriting, type Outcome } from "./output.ts";

export interface ScoringFlags extends WriteOptions, CorpusOptions {
  out?: string;
  baseline?: string;
  header?: string[];
}

/** Checks where the reports will go, scores, and writes them. */
export async function runScoring<Flags extends ScoringFlags>(
  flags: Flags,
  score: (options: Flags) => Promise<Result>,
): Promise<Outcome> {
  const { out, baseline } = flags;
  if (out !== undefined) {
    if (baseline !== undefined) refuseOverwritingBaseline(baseline, out);
    for (const type of namedCorpusTypes(flags))
      refuseOutputInCorpus(out, type.open(flags[type.option] as string, flags));
    await checkReportFolder({ ...flags, out });
  }
  const result = await score({ ...flags, headers: flags.header });
  const { items, ...json } = result;
  const [firstError] = describeErrors(result);
  const writing = await saveReports(result, flags);
  return {
    json,
    text: () => paragraphs(resultAsText(result), writing),
    hasFindings: hasFindings(result),
    failure:
      firstError &&
      `The system failed on ${formatCount(result.counts.errors)} of ${formatCount(items.length)} items, and a failure is no score.\n${firstError}`,
  };
}

/** Returns what to say about it. */
export async function saveReports(result: Result, flags: ScoringFlags): Promise<string[]> {
  const { out } = flags;
  return out === undefined
    ? []
    : describeWriting(await writeReports(result, { ...flags, out }), flags, path.join(out, HTML_FILE));
}
