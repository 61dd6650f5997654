import { countHits, type MetricWithCutoff } from "./judged-ranking.ts";

export const hit: MetricWithCutoff = {
  usualCutoffs: [1, 5, 10],
  at: (cutoff) => ({
    name: `hit@${cutoff}`,
    cutoff,
    meaning: `How often a right answer is at rank ${cutoff} or better.`,
    valueFor: ({ answers }) => answers && Math.min(1, countHits(answers, cutoff)),
  }),
};
