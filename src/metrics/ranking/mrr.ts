import type { Answers, MetricWithCutoff, RankingMetric } from "./judged-ranking.ts";

export const mrr: RankingMetric = {
  name: "mrr",
  meaning: "One over the rank of the first right answer: 1 for the first place, 0.5 for the second, 0 for none.",
  valueFor: ({ answers }) => answers && reciprocalRank(answers, Infinity),
};

export const mrrWithCutoff: MetricWithCutoff = {
  at: (cutoff) => ({
    name: `mrr@${cutoff}`,
    cutoff,
    meaning: `As mrr, but 0 where the first right answer is below rank ${cutoff}.`,
    valueFor: ({ answers }) => answers && reciprocalRank(answers, cutoff),
  }),
};

function reciprocalRank({ hits: [first = Infinity] }: Answers, cutoff: number): number {
  return first <= cutoff ? 1 / first : 0;
}
