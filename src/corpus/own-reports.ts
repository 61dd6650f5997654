// A baseline is committed with the source. Its files quote every query, so they are no part of what is searched.
import { absolutePath, fileNameOf, folderOf } from "../io/paths.ts";
import { readOpening } from "../io/read.ts";
import type { Listing } from "../io/walk.ts";

const MAIN_FILES = ["result.json", "ranking.json"] as const;
const REPORT_FILES = [...MAIN_FILES, "report.html", "summary.md", "junit.xml", "run.trec"] as const;
/** The writers' tables are held to this, so that a new report can't be missing here. */
export type ByReportFile = Partial<Record<(typeof REPORT_FILES)[number], unknown>>;

const OWN_OPENING = /"generator_version": ?"[^"]*",\s*"task":/;
const OPENING_BYTES = 200;

/** Leaves out the files that a scoring command wrote. */
export function withoutReports(listing: Listing): Listing {
  const { root, files } = listing;
  const isAmong = (names: readonly string[], file: string): boolean => names.includes(fileNameOf(file));
  const named = files.filter((file) => isAmong(REPORT_FILES, file));
  const isOurs = (file: string): boolean => OWN_OPENING.test(readOpening(absolutePath(root, file), OPENING_BYTES));
  const results = named.filter((file) => isAmong(MAIN_FILES, file) && isOurs(file));
  const folders = new Set(results.map(folderOf));
  const reports = new Set(named.filter((file) => folders.has(folderOf(file))));
  return { ...listing, files: files.filter((file) => !reports.has(file)) };
}
