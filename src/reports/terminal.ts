import type { Comparison, Result } from "../scoring/result.ts";
import {
  changesTable,
  describeBaseline,
  describePairing,
  describeSkipped,
  describeVerdict,
  lossesTable,
} from "./comparison.ts";
import { describeFound } from "./found-settings.ts";
import { describeTrust } from "./parts.ts";
import { describeLeakSigns, describeRun, displayOf, metricsTable, partsTable, slicesTable } from "./tables.ts";
import { drawTable, paragraphs } from "./terminal-table.ts";

export function resultAsText(result: Result): string[] {
  return paragraphs(
    [`${result.task} with ${result.system}: ${describeRun(result).join("; ")}`],
    drawTable(metricsTable(result)),
    drawTable(partsTable(result)),
    describeTrust(result),
    drawTable(slicesTable(result)),
    result.comparison ? changesAsText(result.comparison) : (displayOf(result).describeFaults?.(result) ?? []),
    describeSkipped(result),
    describeLeakSigns(result),
    describeFound(result),
  );
}

export function comparisonAsText(comparison: Comparison): string[] {
  return paragraphs(describeTrust(comparison), changesAsText(comparison));
}

function changesAsText(comparison: Comparison): string[] {
  const [verdict, ...grounds] = describeVerdict(comparison);
  return paragraphs(
    [`Baseline: ${describeBaseline(comparison.baseline)}`],
    drawTable(changesTable(comparison)),
    describePairing(comparison),
    drawTable(lossesTable(comparison)),
    [verdict, ...grounds.map((ground) => `  ${ground}`)],
  );
}
