import type { Change, Comparison, Result } from "../scoring/result.ts";
import type { Display } from "../tasks/display.ts";
import { taskNamed } from "../tasks/registry.ts";
import type { TaskFields } from "../tasks/results.ts";
import { countOf, formatCount } from "../text/counts.ts";
import { formatChange, formatInterval, formatP, formatScore, type Table } from "./format.ts";

const SHOWN_LOSSES = 10;

export function displayOf({ task }: Result): Display<TaskFields> {
  return taskNamed(task).display;
}

/** Whether a result fails a build: it regressed or, with no baseline, an item has failures. */
export function hasFindings(result: Result): boolean {
  return result.comparison?.regressed ?? displayOf(result).hasFailures?.(result) ?? false;
}

/** The few metrics that a summary leads with. */
export function headlineMetrics(result: Result): string[] {
  const headline = displayOf(result).headlineMetrics.filter((metric) => metric in result.metrics);
  return headline.length > 0 ? headline : Object.keys(result.metrics);
}

/** The slices as a list, each with a name such as `kind: title`. */
export function listSlices<T>(slices: Record<string, Record<string, T>>): [name: string, figures: T][] {
  return Object.entries(slices).flatMap(([dimension, values]) =>
    Object.entries(values).map(([value, figures]): [string, T] => [
      `${dimension.replace("_", " ")}: ${value}`,
      figures,
    ]),
  );
}

/** What was run, as short phrases. */
export function describeRun(result: Result): string[] {
  const { counts, latency_ms: latency } = result;
  const display = displayOf(result);
  const milliseconds = (value: number): string => `${value.toFixed(value < 10 ? 1 : 0)} ms`;
  return [
    `${countOf(counts.scored, display.nouns.item, display.nouns.items)} scored`,
    counts.errors > 0 && `${formatCount(counts.errors)} failed`,
    counts.unanswerable > 0 && `${formatCount(counts.unanswerable)} of them unanswerable`,
    counts.dangling > 0 && `${formatCount(counts.dangling)} dangling and not scored`,
    counts.stale > 0 && `${formatCount(counts.stale)} stale and skipped`,
    ...display.describeRun(result),
    latency && `latency p50 ${milliseconds(latency.p50)}, p95 ${milliseconds(latency.p95)}`,
  ].filter((phrase) => typeof phrase === "string");
}

export function describeErrors({ errors }: Result): string[] {
  return errors.map(
    ({ id, count, message }) => `${id}${count > 1 ? ` and ${formatCount(count - 1)} more` : ""}: ${message}`,
  );
}

export function metricsTable({ metrics }: Result): Table {
  const rows = Object.entries(metrics).map(([name, estimate]) => [
    name,
    formatScore(estimate.mean),
    formatInterval(estimate),
  ]);
  return { header: ["metric", "mean", "95% interval"], rows, figures: [1, 2] };
}

export function slicesTable(result: Result): Table {
  const shown = headlineMetrics(result);
  const rows = listSlices(result.slices).map(([name, { count, metrics }]) => [
    name,
    formatCount(count),
    ...shown.map((metric) => (metrics[metric] ? formatScore(metrics[metric].mean) : "")),
  ]);
  return { header: ["slice", "count", ...shown], rows, figures: [1, ...shown.map((_, index) => index + 2)] };
}

function listChanges({ overall, slices }: Comparison): [name: string, change: Change][] {
  return [["overall", overall], ...listSlices(slices)];
}

export function changesTable(comparison: Comparison): Table {
  const rows = listChanges(comparison).map(([name, { count, baseline, candidate, change, p, regressed }]) => [
    name,
    formatCount(count),
    formatScore(baseline),
    formatScore(candidate),
    formatChange(change.mean),
    formatInterval(change, formatChange),
    formatP(p),
    regressed ? "regressed" : "",
  ]);
  const header = [comparison.metric, "count", "baseline", "candidate", "change", "95% interval", "p", ""];
  return { header, rows, figures: [1, 2, 3, 4, 5, 6] };
}

export function lossesTable({ worst_losses }: Comparison): Table {
  const rows = worst_losses
    .slice(0, SHOWN_LOSSES)
    .map(({ name, baseline, candidate, detail }) => [formatChange(candidate - baseline), name, detail]);
  return { header: ["change", "worst losses", "what happened"], rows, figures: [0] };
}

export function describeVerdict({ regressed, reasons, metric, max_drop }: Comparison): string {
  return regressed
    ? `Regression: ${reasons.join("; ")}.`
    : `No regression: no significant drop of more than ${max_drop} in ${metric}.`;
}

export function describeMovements({ pairs, wins, losses, unpaired }: Comparison): string {
  const left = unpaired.baseline + unpaired.candidate > 0;
  const alone = left
    ? ` Could not pair ${formatCount(unpaired.baseline)} of the baseline and ${formatCount(unpaired.candidate)} of the candidate.`
    : "";
  return `${countOf(pairs, "pair")}: ${countOf(wins, "win")}, ${countOf(losses, "loss", "losses")}.${alone}`;
}
