import type { ByReportFile } from "../corpus/own-reports.ts";
import { jsonWithRows } from "../io/json-rows.ts";
import { checkPath } from "../io/option-schemas.ts";
import type { Publication, WriteOptions } from "../io/options.ts";
import { checkOutputFolder, writeOutputFolder } from "../io/output-folder.ts";
import { type Content, mapLazily } from "../io/write.ts";
import { checkResult, RESULT_FILE } from "../scoring/read-result.ts";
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
  await checkOutputFolder(checkPath("--out", out), REPORT_NAMES, force);
}

/** Writes `result.json`, `summary.md`, `junit.xml`, `report.html` and, for rankings, `run.trec`. Returns whether it did. */
export async function writeReports(result: Result, options: WriteReportsOptions): Promise<boolean> {
  return (await publishReports(checkResult(result), options)).written;
}

/** The same, and says too where the edited reports that `force` replaced are saved. */
export function publishReports(result: Result, options: WriteReportsOptions): Promise<Publication> {
  return writeOutputFolder(checkPath("--out", options.out), renderReports(result), options, result.warnings);
}
