import type { RankingMetric } from "./judged-ranking.ts";

export const map: RankingMetric = {
  name: "map",
  meaning: "The precision down to each right answer's place, averaged over all right answers. A missing one adds 0.",
  valueFor: ({ answers }) =>
    answers && answers.hits.reduce((sum, rank, index) => sum + (index + 1) / rank, 0) / answers.idealGains.length,
};
