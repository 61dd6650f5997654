import type { Comparison, Result } from "../scoring/result.ts";
import {
  changesTable,
  describeMovements,
  describeRun,
  describeVerdict,
  displayOf,
  lossesTable,
  metricsTable,
  slicesTable,
} from "./tables.ts";
import { drawTable, paragraphs } from "./terminal-table.ts";

export function resultAsText(result: Result): string[] {
  return paragraphs(
    [`${result.task} with ${result.system}: ${describeRun(result).join("; ")}`],
    drawTable(metricsTable(result)),
    drawTable(slicesTable(result)),
    result.comparison ? comparisonAsText(result.comparison) : (displayOf(result).describeFaults?.(result) ?? []),
  );
}

export function comparisonAsText(comparison: Comparison): string[] {
  return paragraphs(
    drawTable(changesTable(comparison)),
    [describeMovements(comparison)],
    drawTable(lossesTable(comparison)),
    [describeVerdict(comparison)],
  );
}
