import type { RankingMetric } from "./judged-ranking.ts";

export const mrr: RankingMetric = {
  name: "mrr",
  meaning: "One over the rank of the first right answer: 1 for the first place, 0.5 for the second, 0 for none.",
  valueFor: ({ answers }) => answers && 1 / (answers.hits[0] ?? Infinity),
};
