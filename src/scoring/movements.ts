import { compareText } from "../io/paths.ts";
import type { Movement } from "../tasks/results.ts";
import type { Task } from "../tasks/task.ts";
import type { Pair } from "./paired-changes.ts";
import type { Comparison } from "./result.ts";

const WORST_LOSSES = 20;

type Movements = Pick<Comparison, "wins" | "losses" | "worst_losses"> & Pick<Movement, "lostAnswers" | "gainedAnswers">;

/** What got better and worse, over all pairs. */
export function countMovements({ results }: Task, pairs: readonly Pair[], metric: string): Movements {
  const losses: Comparison["worst_losses"] = [];
  const counts = { wins: 0, lostAnswers: 0, gainedAnswers: 0 };
  for (const { baseline, candidate } of pairs) {
    const movement = results.compareItems(baseline, candidate, metric);
    counts.wins += movement.wins;
    counts.lostAnswers += movement.lostAnswers;
    counts.gainedAnswers += movement.gainedAnswers;
    const scores = { baseline: baseline.metrics[metric] ?? 0, candidate: candidate.metrics[metric] ?? 0 };
    for (const loss of movement.losses) losses.push({ id: candidate.id, ...scores, ...loss });
  }
  losses.sort((a, b) => a.candidate - a.baseline - (b.candidate - b.baseline) || compareText(a.id, b.id));
  return { ...counts, losses: losses.length, worst_losses: losses.slice(0, WORST_LOSSES) };
}
