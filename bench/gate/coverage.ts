// How often a 95% interval holds the true value, on made-up notes whose true mean is known.
import type { Share } from "../../src/metrics/metric.ts";
import type { Estimate } from "../../src/scoring/result.ts";
import { estimateMean } from "../../src/scoring/statistics/mean.ts";
import { estimateChange, type PairedTest, testPaired } from "../../src/scoring/statistics/paired.ts";
import { type Draws, seededDraws } from "./draws.ts";

const ALPHA = 0.05;
const ROUNDS = 1000;
const MEANS = [0.1, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99];
/** The candidate's mean, as a share of the baseline's. */
const KEPT_SHARES = [1, 0.95, 0.8];

/** How many queries a note has, and how many of them succeed if a share `mean` of all do. */
type NoteModel = (mean: number, draws: Draws) => Share;

function hits(count: number, chance: number, { uniform }: Draws): Share {
  return [Array.from({ length: count }, uniform).filter((draw) => draw < chance).length, count];
}

const MODELS: NoteModel[] = [
  (mean, draws) => hits(1, mean, draws),
  (mean, draws) => hits(6, mean, draws),
  // Notes differ in how hard they are.
  (mean, draws) => hits(6, draws.uniform() ** (1 / mean - 1), draws),
  // Notes of very different sizes, whose queries all succeed or all fail.
  (mean, draws) => hits(Math.ceil(Math.exp(1 + draws.normal())), Number(draws.uniform() < mean), draws),
];

/** The lowest coverage over all models and true values. */
export function measureCoverage(notes: number): { mean: number; change: number } {
  const draws = seededDraws(`coverage|${notes}`);
  const coverage = (truth: number, estimate: () => Estimate): number =>
    Array.from({ length: ROUNDS }, estimate).filter(({ low, high }) => low <= truth && truth <= high).length / ROUNDS;
  const cases = MODELS.flatMap((model) =>
    MEANS.map((mean) => ({ mean, drawNotes: () => Array.from({ length: notes }, () => model(mean, draws)) })),
  );
  const ofMeans = cases.map(({ mean, drawNotes }) => coverage(mean, () => estimateMean(drawNotes(), ALPHA)));
  const ofChanges = cases.flatMap(({ mean, drawNotes }) =>
    KEPT_SHARES.map((kept) =>
      coverage(mean * (kept - 1), () => {
        // The candidate loses whole notes, which is the hardest case: a few large changes among many of 0.
        const rows = drawNotes().map(([sum, size]) => [sum, size, draws.uniform() < kept ? sum : 0, size] as const);
        return estimateChange(testPaired([rows]) as PairedTest, ALPHA).change;
      }),
    ),
  );
  return { mean: Math.min(...ofMeans), change: Math.min(...ofChanges) };
}
