import type { MetricWithCutoff } from "./judged-ranking.ts";

export const ndcg: MetricWithCutoff = {
  usualCutoffs: [5, 10],
  at: (cutoff) => ({
    name: `ndcg@${cutoff}`,
    cutoff,
    readsGrades: true,
    meaning: `How near the first ${cutoff} results are to the best order. A right answer counts less the lower it stands.`,
    valueFor: ({ answers }) =>
      answers && discountedGain(answers.gains, cutoff) / discountedGain(answers.idealGains, cutoff),
  }),
};

/** With linear gain, as trec_eval has it. */
function discountedGain(gains: readonly number[], cutoff: number): number {
  return gains.slice(0, cutoff).reduce((sum, gain, index) => sum + gain / Math.log2(index + 2), 0);
}
