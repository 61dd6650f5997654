import { checkPath } from "../io/option-schemas.ts";
import type { WriteOptions } from "../io/options.ts";
import { checkOutputFolder, writeOutputFolder } from "../io/output-folder.ts";
import { jsonWithRows, mapLazily } from "../io/write.ts";
import { RESULT_FILE } from "../scoring/read-result.ts";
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

/** The result comes last: once it is there, the reports beside it are its own. */
const REPORTS = {
  "summary.md": resultAsMarkdown,
  "junit.xml": resultAsJunit,
  [HTML_FILE]: resultAsHtml,
  "run.trec": (result: Result) => {
    const rankings = displayOf(result).listRankings?.(result);
    return rankings && rankingsAsTrecRun(rankings);
  },
  [RESULT_FILE]: ({ items, ...head }: Result) =>
    jsonWithRows(head, "items", "[]", mapLazily<object, string>(items, JSON.stringify)),
};

/** Refuses a folder that can't take the reports, before a long run is spent on them. */
export function checkReportFolder({ out, force }: WriteReportsOptions): Promise<void> {
  return checkOutputFolder(checkPath("--out", out), Object.keys(REPORTS), force);
}

/** Writes `result.json`, `summary.md`, `junit.xml`, `report.html` and, for rankings, `run.trec`. Returns whether it did. */
export async function writeReports(result: Result, options: WriteReportsOptions): Promise<boolean> {
  const whole = withWholeComparison(result);
  const files = Object.fromEntries(Object.entries(REPORTS).map(([name, render]) => [name, render(whole)]));
  return writeOutputFolder(checkPath("--out", options.out), files, options, result.warnings);
}
