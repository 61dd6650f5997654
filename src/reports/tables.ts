import type { Result } from "../scoring/result.ts";
import type { Display } from "../tasks/display.ts";
import { taskNamed } from "../tasks/registry.ts";
import type { TaskFields } from "../tasks/results.ts";
import { countOf, formatCount } from "../text/counts.ts";
import { failsBuild } from "./comparison.ts";
import { formatInterval, formatLatency, formatScore, type Table } from "./format.ts";
import { listParts, ordinarySlices } from "./parts.ts";
import { listSlices, pickSlices } from "./slices.ts";

export function displayOf({ task }: Result): Display<TaskFields> {
  return taskNamed(task).display;
}

/** Whether a result fails a build: its comparison does or, with no baseline, an item has failures. */
export function hasFindings(result: Result): boolean {
  return result.comparison ? failsBuild(result.comparison) : (displayOf(result).hasFailures?.(result) ?? false);
}

/** The few metrics that a summary leads with. */
export function headlineMetrics(result: Result): string[] {
  const headline = displayOf(result).headlineMetrics.filter((metric) => metric in result.metrics);
  return headline.length > 0 ? headline : Object.keys(result.metrics);
}

/** What was run, as short phrases. */
export function describeRun(result: Result): string[] {
  const { counts, latency_ms: latency } = result;
  const display = displayOf(result);
  return [
    result.system_version,
    `${countOf(counts.scored, display.nouns.item, display.nouns.items)} scored`,
    result.sample !== undefined && "a sample",
    counts.errors > 0 && `${formatCount(counts.errors)} failed`,
    counts.unanswerable > 0 && `${formatCount(counts.unanswerable)} of them unanswerable`,
    counts.dangling > 0 && `${formatCount(counts.dangling)} dangling and not scored`,
    counts.unlabelled !== undefined && `${formatCount(counts.unlabelled)} unlabelled and not scored`,
    counts.stale > 0 && `${formatCount(counts.stale)} stale and skipped`,
    ...display.describeRun(result),
    latency && `latency p50 ${formatLatency(latency.p50)}, p95 ${formatLatency(latency.p95)}`,
  ].filter((phrase) => typeof phrase === "string");
}

export function describeErrors(result: Result): string[] {
  const failed = new Map(result.items.filter(({ error }) => error !== undefined).map((item) => [item.id, item]));
  return result.errors.map(({ id, count, message }) => {
    const item = failed.get(id);
    const name = item ? displayOf(result).toTestCase(item, result).name : id;
    return `${name}${count > 1 ? ` and ${formatCount(count - 1)} more` : ""}: ${message}`;
  });
}

/** A line if the system seems to have indexed the originals, and else none. */
export function describeLeakSigns({ leak_signs: signs }: Result): string[] {
  if (!signs) return [];
  const sign = signs.named_original
    ? `It names ${signs.named_original} by the path of such a file.`
    : `It ranks the answer first for ${signs.found} of the ${signs.hard_queries} queries that bm25 gets wrong.`;
  return [
    `This system may have indexed your original files, in which each query still stands word for word. ${sign} Check that it searches the masked copy and nothing else.`,
  ];
}

export function metricsTable({ metrics }: Result): Table {
  const rows = Object.entries(metrics).map(([name, estimate]) => [
    name,
    formatScore(estimate.mean),
    formatInterval(estimate),
  ]);
  return { header: ["metric", "mean", "95% interval"], rows, figures: [1, 2] };
}

/** Empty unless there are several parts, since the figures of a single one are those of the whole. */
export function partsTable(result: Result): Table {
  const parts = listParts(result);
  return headlinesTable(result, displayOf(result).split?.dimension ?? "", parts.length > 1 ? parts : []);
}

export function slicesTable(result: Result): Table {
  const [first = ""] = headlineMetrics(result);
  const { picked, note } = pickSlices(listSlices(ordinarySlices(result), ({ metrics }) => metrics[first]?.mean));
  return { ...headlinesTable(result, "slice", picked), note };
}

function headlinesTable(
  result: Result,
  title: string,
  slices: readonly { name: string; figures: Result["slices"][string][string] }[],
): Table {
  const shown = headlineMetrics(result);
  const rows = slices.map(({ name, figures: { count, metrics } }) => [
    name,
    formatCount(count),
    ...shown.map((metric) => (metrics[metric] ? formatScore(metrics[metric].mean) : "")),
  ]);
  const header = [title, displayOf(result).nouns.units, ...shown];
  return { header, rows, figures: [1, ...shown.map((_, index) => index + 2)] };
}
