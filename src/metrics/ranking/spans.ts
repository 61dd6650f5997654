import type { JudgedRanking, RankingMetric } from "./judged-ranking.ts";

export const spanRecall: RankingMetric = {
  name: "span_recall",
  readsSpans: true,
  meaning: "The share of the expected spans that a returned range overlaps.",
  valueFor: ({ spans }) => spans && bestFits(spans).filter((fit) => fit > 0).length / spans.expected.length,
};

export const spanIou: RankingMetric = {
  name: "span_iou",
  readsSpans: true,
  meaning: "How well the best returned range fits each expected span: their overlap over their union.",
  valueFor: ({ spans }) => spans && bestFits(spans).reduce((sum, fit) => sum + fit, 0) / spans.expected.length,
};

function bestFits({ expected, returned }: NonNullable<JudgedRanking["spans"]>): number[] {
  return expected.map((span) =>
    returned.reduce((best, { note, start, end }) => {
      const overlap = note === span.note_path ? Math.min(end, span.end) - Math.max(start, span.start) : 0;
      return overlap > 0 ? Math.max(best, overlap / (Math.max(end, span.end) - Math.min(start, span.start))) : best;
    }, 0),
  );
}
