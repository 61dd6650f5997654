import { abstentionPrecision, abstentionRecall } from "./abstention.ts";
import { hit } from "./hit.ts";
import type { MetricWithCutoff, RankingMetric } from "./judged-ranking.ts";
import { map, mapWithCutoff } from "./map.ts";
import { mrr, mrrWithCutoff } from "./mrr.ts";
import { ndcg } from "./ndcg.ts";
import { passageMrr, passagePrecision, passageRecall } from "./passages.ts";
import { precision } from "./precision.ts";
import { recall } from "./recall.ts";
import { spanIou, spanRecall } from "./spans.ts";

/** Every metric of a ranking, in the order in which results list them. */
const RANKING_METRICS: readonly (RankingMetric | MetricWithCutoff)[] = [
  hit,
  mrr,
  mrrWithCutoff,
  precision,
  recall,
  map,
  mapWithCutoff,
  ndcg,
  passageMrr,
  passageRecall,
  passagePrecision,
  spanRecall,
  spanIou,
  abstentionPrecision,
  abstentionRecall,
];

/**
 * Each metric at its usual cut-offs and at `k`, and those that are `wanted` by name at any other. A cut-off above `k` is
 * left out: it would only count results that nobody asked for as misses.
 */
export function rankingMetrics(k: number, wanted: readonly string[] = []): RankingMetric[] {
  return RANKING_METRICS.flatMap((metric) => {
    if (!("at" in metric)) return metric;
    const usual = metric.usualCutoffs ? [...metric.usualCutoffs, k] : [];
    const asked = wanted.flatMap((name) => cutoffIn(name, metric) ?? []);
    const cutoffs = [...new Set([...usual, ...asked])].filter((cutoff) => cutoff <= k);
    return cutoffs.sort((a, b) => a - b).map(metric.at);
  });
}

/** The metric that a name such as `recall@25` or `mrr` stands for. */
export function rankingMetricNamed(name: string): RankingMetric | undefined {
  return rankingMetrics(Number.MAX_SAFE_INTEGER, [name]).find((metric) => metric.name === name);
}

function cutoffIn(name: string, metric: MetricWithCutoff): number | undefined {
  const cutoff = Number(/@([1-9]\d*)$/.exec(name)?.[1]);
  return cutoff > 0 && metric.at(cutoff).name === name ? cutoff : undefined;
}
