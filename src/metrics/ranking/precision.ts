import { countHits, type MetricWithCutoff } from "./judged-ranking.ts";

export const precision: MetricWithCutoff = {
  usualCutoffs: [5, 10],
  at: (cutoff) => ({
    name: `precision@${cutoff}`,
    cutoff,
    meaning: `The share of the first ${cutoff} places that hold a right answer.`,
    valueFor: ({ answers }) => answers && countHits(answers, cutoff) / cutoff,
  }),
};
