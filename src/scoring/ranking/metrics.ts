import type { Span } from "../../datasets/records.ts";

const RANKING_METRICS = [
  "hit@1",
  "hit@5",
  "hit@10",
  "mrr",
  "precision@5",
  "precision@10",
  "recall@5",
  "recall@10",
  "map",
  "ndcg@5",
  "ndcg@10",
];
export const SPAN_METRICS = ["span_recall", "span_iou"];
export const ABSTENTION_METRICS = ["abstention_precision", "abstention_recall"];

export interface NoteRange {
  note: string;
  start: number;
  end: number;
}

/** A cut-off above `k` is left out: it would only count results that nobody asked for as misses. */
export function rankingMetricNames(k: number): string[] {
  return RANKING_METRICS.filter((name) => Number(name.split("@")[1] ?? 0) <= k);
}

/** The metrics of `trec_eval`, with linear gain. `grades` must not be empty. */
export function scoreRanking(
  ranking: readonly string[],
  grades: ReadonlyMap<string, number>,
  names: readonly string[],
): Record<string, number> {
  const gains = ranking.map((note) => grades.get(note) ?? 0);
  const hits: number[] = [];
  for (const [index, gain] of gains.entries()) if (gain > 0) hits.push(index + 1);
  const idealGains = [...grades.values()].sort((a, b) => b - a);

  function score(name: string): number {
    const [family, written] = name.split("@");
    const cutoff = Number(written);
    const found = hits.filter((rank) => rank <= cutoff).length;
    switch (family) {
      case "hit":
        return Math.min(1, found);
      case "precision":
        return found / cutoff;
      case "recall":
        return found / grades.size;
      case "mrr":
        return 1 / (hits[0] ?? Infinity);
      case "map":
        return hits.reduce((sum, rank, index) => sum + (index + 1) / rank, 0) / grades.size;
      default:
        return discountedGain(gains, cutoff) / discountedGain(idealGains, cutoff);
    }
  }
  const metrics: Record<string, number> = {};
  for (const name of names) metrics[name] = score(name);
  return metrics;
}

function discountedGain(gains: readonly number[], cutoff: number): number {
  return gains.slice(0, cutoff).reduce((sum, gain, index) => sum + gain / Math.log2(index + 2), 0);
}

/** Each expected span is measured against the returned range that fits it best. */
export function scoreSpans(spans: readonly Span[], ranges: readonly NoteRange[]): Record<string, number> {
  const fits = spans.map((span) =>
    ranges.reduce((best, { note, start, end }) => {
      const overlap = note === span.note_path ? Math.min(end, span.end) - Math.max(start, span.start) : 0;
      return overlap > 0 ? Math.max(best, overlap / (Math.max(end, span.end) - Math.min(start, span.start))) : best;
    }, 0),
  );
  return {
    span_recall: fits.filter((fit) => fit > 0).length / spans.length,
    span_iou: fits.reduce((sum, fit) => sum + fit, 0) / spans.length,
  };
}

/** Precision is the mean over the items that abstained, and recall over those that should have. */
export function scoreAbstention(hasAbstained: boolean, isAnswerable: boolean): Record<string, number> {
  return {
    ...(hasAbstained && { abstention_precision: Number(!isAnswerable) }),
    ...(!isAnswerable && { abstention_recall: Number(hasAbstained) }),
  };
}
