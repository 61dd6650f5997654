import { existsSync } from "node:fs";
import path from "node:path";
import type { ByReportFile } from "../corpus/own-reports.ts";
import { GigamindError } from "../io/errors.ts";
import { jsonWithRows } from "../io/json-rows.ts";
import { checkPath } from "../io/option-schemas.ts";
import type { Publication, WriteOptions } from "../io/options.ts";
import { checkOutputFolder, writeOutputFolder } from "../io/output-folder.ts";
import { type Content, mapLazily } from "../io/write.ts";
import { checkResult, RANKING_FILE, RESULT_FILE } from "../scoring/read-result.ts";
import { type Result, withWholeComparison } from "../scoring/result.ts";
import { resultAsHtml } from "./html/page.ts";
import { resultAsJunit } from "./junit.ts";
import { resultAsMarkdown } from "./markdown.ts";
import { displayOf } from "./tables.ts";
import { rankingsAsTrecRun } from "./trec-run.ts";

export const HTML_FILE = "report.html";

export interface WriteReportsOptions extends WriteOptions {
  /** The folder to write to. Other files in it are left alone. */
  out: string;
}

/** The result comes last, which makes it the file that is there even after a kill. */
const REPORTS = {
  "summary.md": resultAsMarkdown,
  "junit.xml": resultAsJunit,
  // Drawn as it is written, so that a ranking doesn't hold every system's page at once.
  [HTML_FILE]: (result: Result) => mapLazily([result], resultAsHtml),
  "run.trec": (result: Result) => {
    const rankings = displayOf(result).listRankings?.(result);
    return rankings && rankingsAsTrecRun(rankings);
  },
  [RESULT_FILE]: ({ items, ...head }: Result) =>
    jsonWithRows(head, "items", "[]", mapLazily<object, string>(items, JSON.stringify)),
} satisfies ByReportFile;

export const REPORT_NAMES: readonly string[] = Object.keys(REPORTS);

/** By file name. A report that the result's task lacks is `undefined`. */
export function renderReports(result: Result): Record<string, Content | undefined> {
  const whole = withWholeComparison(result);
  return Object.fromEntries(Object.entries(REPORTS).map(([name, render]) => [name, render(whole)]));
}

/** Refuses a folder that can't take the reports, before a long run is spent on them. */
export async function checkReportFolder({ out, force }: WriteReportsOptions): Promise<void> {
  refuseRankingFolder(checkPath("--out", out));
  await checkOutputFolder(out, REPORT_NAMES, force);
}

/** A ranking's page and summary have the same names as a result's. */
function refuseRankingFolder(out: string): void {
  if (existsSync(path.join(out, RANKING_FILE)) && !existsSync(path.join(out, RESULT_FILE)))
    throw new GigamindError(`--out ${out} holds a ranking, whose report would be lost. Name another folder.`);
}

/** Writes `result.json`, `summary.md`, `junit.xml`, `report.html` and, for rankings, `run.trec`. Returns whether it did. */
export async function writeReports(result: Result, options: WriteReportsOptions): Promise<boolean> {
  return (await publishReports(checkResult(result), options)).written;
}

/** The same, and says too where the edited reports that `force` replaced are saved. */
export async function publishReports(result: Result, options: WriteReportsOptions): Promise<Publication> {
  refuseRankingFolder(checkPath("--out", options.out));
  return writeOutputFolder(options.out, renderReports(result), options, result.warnings);
}
