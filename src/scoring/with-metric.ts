import { taskNamed } from "../tasks/registry.ts";
import type { Result } from "./result.ts";
import { summarize } from "./summarize.ts";

/**
 * The result with a metric that it wasn't scored by, such as `recall@25`, if its items tell that. Otherwise it stays as
 * it is. `others` are results for the same records, which may know labels that an older one doesn't.
 */
export function withMetric<Own extends Result>(
  result: Own,
  metric: string | undefined,
  others: readonly Result[],
): Own {
  if (metric === undefined || Object.hasOwn(result.metrics, metric)) return result;
  const task = taskNamed(result.task);
  const items = task.results.measureAgain?.(metric, result, others);
  if (!items) return result;
  const { metrics, slices } = summarize(task, { k: result.k, items });
  return { ...result, metrics, slices, items };
}
