import { existsSync } from "node:fs";
import path from "node:path";
import type { ByReportFile } from "../../corpus/own-reports.ts";
import { GigamindError } from "../../io/errors.ts";
import { checkPath } from "../../io/option-schemas.ts";
import type { Publication } from "../../io/options.ts";
import { checkOutputFolder, writeOutputFolder } from "../../io/output-folder.ts";
import type { Content } from "../../io/write.ts";
import type { SystemRanking } from "../../scoring/rank/ranking.ts";
import { RANKING_FILE, RESULT_FILE } from "../../scoring/read-result.ts";
import { HTML_FILE, REPORT_NAMES, renderReports, type WriteReportsOptions } from "../write-reports.ts";
import { folderOfSystem } from "./folders.ts";
import { rankingAsHtml } from "./page.ts";
import { rankingAsMarkdown } from "./text.ts";

const OWN_REPORTS = {
  "summary.md": rankingAsMarkdown,
  [HTML_FILE]: rankingAsHtml,
  [RANKING_FILE]: (ranking: SystemRanking) => `${JSON.stringify(rankingAsJson(ranking), null, 2)}\n`,
} satisfies ByReportFile;

export function rankingAsJson({ items, results, ...json }: SystemRanking): Omit<SystemRanking, "items" | "results"> {
  return json;
}

/** Refuses a folder that can't take the reports, before a long run is spent on `systems`. */
export async function checkRankingFolder(options: WriteReportsOptions, systems: readonly string[]): Promise<void> {
  const out = checkPath("--out", options.out);
  if (existsSync(path.join(out, RESULT_FILE)))
    throw new GigamindError(`--out ${out} holds one system's result, whose report would be lost. Name another folder.`);
  const ofSystems = systems.flatMap((system) => REPORT_NAMES.map((name) => `${folderOfSystem(system)}/${name}`));
  await checkOutputFolder(out, [...ofSystems, ...Object.keys(OWN_REPORTS)], options.force);
}

/**
 * Writes `ranking.json`, `summary.md` and `report.html`, and below `systems/` the reports of each system that was
 * scored for the ranking.
 */
export async function writeRanking(ranking: SystemRanking, options: WriteReportsOptions): Promise<Publication> {
  await checkRankingFolder(options, []);
  const files: Record<string, Content | undefined> = {};
  for (const { system } of ranking.results.length > 0 ? ranking.ranking : []) {
    // Where a system gave no result, that of an earlier run must not pass for it.
    const result = ranking.results.find((scored) => scored.system === system);
    const reports = result && renderReports(result);
    for (const name of REPORT_NAMES) files[`${folderOfSystem(system)}/${name}`] = reports?.[name];
  }
  for (const [name, render] of Object.entries(OWN_REPORTS)) files[name] = render(ranking);
  return writeOutputFolder(options.out, files, options, ranking.warnings);
}
