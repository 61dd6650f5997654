import { groupBy } from "../io/collections.ts";
import type { Item, Observation, TaskFields } from "../tasks/results.ts";
import type { Task } from "../tasks/task.ts";
import { nestSlices, observeItem, rowsByGroup, SliceTable } from "./grouping.ts";
import type { Result } from "./result.ts";
import { estimateMean, widestOf } from "./statistics/mean.ts";

/** Means have 95% intervals. */
const ALPHA = 0.05;

/** An observation that has been measured once for all the slices that it is in. */
interface Measured extends Pick<Observation, "groups" | "count"> {
  /** The two numbers of each metric's share. */
  columns: readonly number[];
}

/** The figures of a result, for any task. An item on which the system failed is in none of the means. */
export function summarize(
  task: Task,
  { items, k }: TaskFields,
): Pick<Result, "metrics" | "slices" | "latency_ms" | "errors"> {
  const measured = new Set<string>();
  for (const item of items) for (const name in item.metrics) measured.add(name);
  const metrics = task.results.metrics(k, [...measured]).map(({ name }) => name);
  const table = new SliceTable<Measured>();
  const answered = items.filter(({ error }) => error === undefined);
  const wholes = answered.map((item) => {
    const observed = observeItem(task, item);
    const whole = measureAll(observed, metrics);
    for (const { dimension, value, part } of observed.slices)
      table.add(dimension, value, part ? measureAll(part, metrics) : whole);
    return whole;
  });
  const slices = table.entries().map((slice) => {
    const count = slice.members.reduce((sum, part) => sum + part.count, 0);
    return [slice, { count, metrics: estimateMeasured(slice.members, metrics) }] as const;
  });

  const latencies = Float64Array.from(items.flatMap(({ latency_ms }) => latency_ms ?? [])).sort();
  const [p50, p95] = [percentile(latencies, 0.5), percentile(latencies, 0.95)];
  const failures = groupBy(
    items.filter(({ error }) => error !== undefined),
    ({ error }) => error as string,
  );
  return {
    metrics: estimateMeasured(wholes, metrics),
    slices: nestSlices(slices),
    latency_ms: p50 === undefined || p95 === undefined ? null : { p50, p95 },
    errors: [...failures].map(([message, failed]) => ({ id: (failed[0] as Item).id, count: failed.length, message })),
  };
}

export function estimateMetrics(observations: readonly Observation[], metrics: readonly string[]): Result["metrics"] {
  return estimateMeasured(
    observations.map((observation) => measureAll(observation, metrics)),
    metrics,
  );
}

function measureAll({ groups, count, measure }: Observation, metrics: readonly string[]): Measured {
  const columns: number[] = [];
  for (const metric of metrics) {
    const share = measure(metric);
    columns.push(share?.[0] ?? 0, share?.[1] ?? 0);
  }
  // An array that was pushed to has room to spare.
  return { groups, count, columns: columns.slice() };
}

function estimateMeasured(measured: readonly Measured[], metrics: readonly string[]): Result["metrics"] {
  const groupings = rowsByGroup(measured, ({ columns }) => columns);
  const estimates: Result["metrics"] = {};
  for (const [index, metric] of metrics.entries()) {
    if (!groupings[0]?.some((row) => (row[2 * index + 1] as number) > 0)) continue;
    estimates[metric] = widestOf(groupings.map((rows) => estimateMean(rows, ALPHA, 2 * index)));
  }
  return estimates;
}

/** By the nearest rank. */
function percentile(sorted: ArrayLike<number>, share: number): number | undefined {
  return sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)];
}
