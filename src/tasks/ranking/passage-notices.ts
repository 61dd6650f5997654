// What a ranking of systems that return passages leaves unsaid.
import { passageRecall } from "../../metrics/ranking/passages.ts";
import type { RankingItem } from "./results.ts";

type Runs = ReadonlyMap<string, readonly RankingItem[]>;

const TELLING_RATIO = 2;

export function hasPassages(items: readonly RankingItem[]): boolean {
  return items.some(({ passages }) => passages !== undefined);
}

/** Systems that differ only in their chunks can return the same documents. */
export function noteUnjudgedPassages(runs: Runs, metric: string): string[] {
  const measured = [...runs.values()].filter((items) => items.some(({ metrics }) => passageRecall.name in metrics));
  if (measured.length < 2) return [];
  return [
    `${metric} judges which files come back, and not which parts of them. For those, rank by ${passageRecall.name} and by passage_precision.`,
  ];
}

/** More text finds more, so such an order mostly repeats the sizes of the chunks. */
export function noteUnequalText(runs: Runs): string[] {
  const sizes = [...runs].map(([system, items]) => ({ system, size: lengthOf(items) })).sort((a, b) => a.size - b.size);
  const [least, most] = [sizes[0], sizes.at(-1)];
  if (!least?.size || !most || most.size < least.size * TELLING_RATIO) return [];
  return [
    `${most.system} returns ${(most.size / least.size).toFixed(1)} times as much text as ${least.system}. More text raises recall and lowers precision, so read both.`,
  ];
}

function lengthOf(items: readonly RankingItem[]): number {
  return items.flatMap(({ passages = [] }) => passages).reduce((sum, { start = 0, end = 0 }) => sum + end - start, 0);
}
