import { countHits, type MetricWithCutoff } from "./judged-ranking.ts";

export const recall: MetricWithCutoff = {
  usualCutoffs: [5, 10],
  at: (cutoff) => ({
    name: `recall@${cutoff}`,
    cutoff,
    meaning: `The share of the right answers that are in the first ${cutoff} places.`,
    valueFor: ({ answers }) => answers && countHits(answers, cutoff) / answers.idealGains.length,
  }),
};
