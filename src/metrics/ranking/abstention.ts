import type { RankingMetric } from "./judged-ranking.ts";

export const abstentionPrecision: RankingMetric = {
  name: "abstention_precision",
  meaning: "Of the queries for which the system gave no result, the share that have no answer.",
  valueFor: ({ hasAbstained, answers }) => (hasAbstained ? Number(!answers) : undefined),
};

export const abstentionRecall: RankingMetric = {
  name: "abstention_recall",
  meaning: "Of the queries that have no answer, the share for which the system gave no result.",
  valueFor: ({ hasAbstained, answers }) => (answers ? undefined : Number(hasAbstained)),
};
