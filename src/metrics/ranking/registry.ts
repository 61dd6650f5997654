import { abstentionPrecision, abstentionRecall } from "./abstention.ts";
import { hit } from "./hit.ts";
import type { MetricWithCutoff, RankingMetric } from "./judged-ranking.ts";
import { map } from "./map.ts";
import { mrr } from "./mrr.ts";
import { ndcg } from "./ndcg.ts";
import { precision } from "./precision.ts";
import { recall } from "./recall.ts";
import { spanIou, spanRecall } from "./spans.ts";

/** Every metric of a ranking, in the order in which results list them. */
const RANKING_METRICS: readonly (RankingMetric | MetricWithCutoff)[] = [
  hit,
  mrr,
  precision,
  recall,
  map,
  ndcg,
  spanRecall,
  spanIou,
  abstentionPrecision,
  abstentionRecall,
];

/** A cut-off above `k` is left out: it would only count results that nobody asked for as misses. */
export function rankingMetrics(k: number): RankingMetric[] {
  return RANKING_METRICS.flatMap((metric) =>
    "at" in metric ? metric.usualCutoffs.filter((cutoff) => cutoff <= k).map(metric.at) : metric,
  );
}
