import { FORMAT_VERSION } from "../datasets/manifest.ts";
import { sha256 } from "../io/hash.ts";
import { VERSION } from "../io/package.ts";
import { compareResults } from "./compare.ts";
import type { ScoreOptions, ScoreSettings } from "./options.ts";
import type { Item, Result } from "./result.ts";
import { summarize } from "./summarize.ts";

type Figures =
  "format_version" | "generator_version" | "seed" | "counts" | "metrics" | "slices" | "latency_ms" | "errors";

export function fingerprintOf(content: unknown): string {
  return sha256(JSON.stringify(content)).slice(0, 16);
}

/** Adds the means, intervals and slices to a task's items, and the comparison with a baseline. */
export function finishResult<R extends Result>(
  { items, warnings, ...head }: Omit<R, Figures>,
  run: {
    metrics: readonly string[];
    counts: Partial<Result["counts"]>;
    settings: ScoreSettings;
    options: ScoreOptions;
  },
): R {
  const { seed, baseline } = run.settings;
  const errors = (items as Item[]).filter(({ error }) => error !== undefined).length;
  const result = {
    format_version: FORMAT_VERSION,
    generator_version: VERSION,
    ...head,
    seed,
    counts: { scored: items.length - errors, errors, stale: 0, dangling: 0, unanswerable: 0, ...run.counts },
    ...summarize(items, run.metrics, seed),
    warnings,
    items,
  } as unknown as R;
  return baseline && errors === 0 ? { ...result, comparison: compareResults(baseline, result, run.options) } : result;
}
