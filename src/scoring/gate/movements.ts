import { compareText } from "../../io/paths.ts";
import type { Pair } from "../../tasks/results.ts";
import type { Task } from "../../tasks/task.ts";
import type { Comparison } from "../result.ts";

const WORST_LOSSES = 20;

export type Movements = Pick<Comparison, "wins" | "losses" | "worst_losses" | "movements">;

/** What got worse and what got better, over all pairs. */
export function listMovements({ results }: Task, pairs: readonly Pair[], metric: string): Movements {
  const all = pairs.flatMap(({ baseline, candidate }) => {
    const scoreOf = ({ metrics }: typeof baseline): number => metrics[metric] ?? 0;
    const scores = { baseline: scoreOf(baseline), candidate: scoreOf(candidate) };
    return results
      .compareItems(baseline, candidate, metric)
      .map((movement) => ({ id: candidate.id, ...scores, ...movement }));
  });
  const sizeOf = ({ baseline, candidate }: (typeof all)[number]): number => Math.abs(candidate - baseline);
  all.sort((a, b) => Number(b.is_answer) - Number(a.is_answer) || sizeOf(b) - sizeOf(a) || compareText(a.id, b.id));
  const losses = all.filter(({ direction }) => direction === "worse");
  const wins = all.filter(({ direction }) => direction === "better");
  return {
    wins: wins.length,
    losses: losses.length,
    worst_losses: losses
      .slice(0, WORST_LOSSES)
      .map(({ id, name, baseline, candidate, detail }) => ({ id, name, baseline, candidate, detail })),
    movements: [...losses, ...wins],
  };
}
