import { groupBy } from "../io/collections.ts";
import type { Item, Observation, TaskFields } from "../tasks/results.ts";
import type { Task } from "../tasks/task.ts";
import { nestSlices, rowsByGroup, SliceTable } from "./grouping.ts";
import type { Result } from "./result.ts";
import { bootstrap, percentile, ratioOf, sumRows } from "./statistics.ts";

/** The figures of a result, for any task. An item on which the system failed is in none of the means. */
export function summarize(
  { results }: Task,
  { items, k }: TaskFields,
  seed: number,
): Pick<Result, "metrics" | "slices" | "latency_ms" | "errors"> {
  const metrics = results.metrics(k).map(({ name }) => name);
  const observed = items.filter(({ error }) => error === undefined).map(results.observe);
  const table = new SliceTable<Observation>();
  for (const whole of observed) {
    for (const { dimension, value, part } of whole.slices) table.add(dimension, value, part ?? whole);
  }
  const slices = table.entries().map((slice) => {
    const count = slice.members.reduce((sum, part) => sum + part.count, 0);
    return [slice, { count, metrics: estimate(slice.members, metrics, seed) }] as const;
  });

  const latencies = Float64Array.from(items.flatMap(({ latency_ms }) => latency_ms ?? [])).sort();
  const [p50, p95] = [percentile(latencies, 0.5), percentile(latencies, 0.95)];
  const failures = groupBy(
    items.filter(({ error }) => error !== undefined),
    ({ error }) => error as string,
  );
  return {
    metrics: estimate(observed, metrics, seed),
    slices: nestSlices(slices),
    latency_ms: p50 === undefined || p95 === undefined ? null : { p50, p95 },
    errors: [...failures].map(([message, failed]) => ({ id: (failed[0] as Item).id, count: failed.length, message })),
  };
}

function estimate(observations: readonly Observation[], metrics: readonly string[], seed: number): Result["metrics"] {
  const rows = rowsByGroup(observations, ({ measure }) => {
    const columns: number[] = [];
    for (const metric of metrics) {
      const share = measure(metric);
      columns.push(share?.[0] ?? 0, share?.[1] ?? 0);
    }
    return columns;
  });
  const totals = sumRows(rows);
  const defined = [...metrics.entries()].filter(([index]) => (totals[2 * index + 1] ?? 0) > 0);
  const estimates = bootstrap(
    rows,
    defined.map(([index]) => ratioOf(2 * index, 2 * index + 1)),
    seed,
  );
  return Object.fromEntries(defined.map(([, metric], place) => [metric, estimates[place]])) as Result["metrics"];
}
