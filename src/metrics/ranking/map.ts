import type { Answers, MetricWithCutoff, RankingMetric } from "./judged-ranking.ts";

export const map: RankingMetric = {
  name: "map",
  meaning: "The precision down to each right answer's place, averaged over all right answers. A missing one adds 0.",
  valueFor: ({ answers }) => answers && averagePrecision(answers, Infinity),
};

export const mapWithCutoff: MetricWithCutoff = {
  at: (cutoff) => ({
    name: `map@${cutoff}`,
    cutoff,
    meaning: `As map, where a right answer below rank ${cutoff} is missing.`,
    valueFor: ({ answers }) => answers && averagePrecision(answers, cutoff),
  }),
};

function averagePrecision({ hits, idealGains }: Answers, cutoff: number): number {
  return hits.reduce((sum, rank, index) => (rank <= cutoff ? sum + (index + 1) / rank : sum), 0) / idealGains.length;
}
