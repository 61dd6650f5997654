import type { JudgedPassages, RankingMetric } from "./judged-ranking.ts";

export const spanRecall: RankingMetric = {
  name: "span_recall",
  readsSpans: true,
  meaning: "The share of the expected spans that a returned passage overlaps.",
  valueFor: ({ passages }) => passages && bestFits(passages).filter((fit) => fit > 0).length / passages.expected.length,
};

export const spanIou: RankingMetric = {
  name: "span_iou",
  readsSpans: true,
  meaning: "How well the best returned passage fits each expected span: their overlap over their union.",
  valueFor: ({ passages }) =>
    passages && bestFits(passages).reduce((sum, fit) => sum + fit, 0) / passages.expected.length,
};

/** A result that names only its note points at no span. */
function bestFits({ expected, returned }: JudgedPassages): number[] {
  return expected.map((span) =>
    returned.reduce((best, { note, range, isWholeNote }) => {
      if (!range || isWholeNote || note !== span.note_path) return best;
      const overlap = Math.min(range.end, span.end) - Math.max(range.start, span.start);
      const union = Math.max(range.end, span.end) - Math.min(range.start, span.start);
      return overlap > 0 ? Math.max(best, overlap / union) : best;
    }, 0),
  );
}
