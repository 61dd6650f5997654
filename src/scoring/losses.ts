import { compareText } from "../io/paths.ts";
import { describeMismatch } from "./entities/describe-mismatch.ts";
import type { Pair } from "./paired-changes.ts";
import type { Comparison, EntityItem, Mismatch, RankingItem } from "./result.ts";

const WORST_LOSSES = 20;

export interface Movements extends Pick<Comparison, "wins" | "losses" | "worst_losses"> {
  /** Items whose answer left the results, or entities that were right and no longer are. */
  lostAnswers: number;
  gainedAnswers: number;
}

/** Which items got better and worse. For entities these are single entities, not files. */
export function countMovements(pairs: readonly Pair[], metric: string): Movements {
  const losses: Comparison["worst_losses"] = [];
  const counts = { wins: 0, lostAnswers: 0, gainedAnswers: 0 };
  for (const { baseline, candidate } of pairs) {
    const [before = 0, after = 0] = [baseline.metrics[metric], candidate.metrics[metric]];
    const loss = { id: candidate.id, baseline: before, candidate: after };
    if ("by_type" in candidate) {
      const mended = newMismatches(candidate, baseline as EntityItem).length;
      counts.wins += mended;
      counts.gainedAnswers += mended;
      for (const mismatch of newMismatches(baseline as EntityItem, candidate)) {
        counts.lostAnswers++;
        const name = `${candidate.id}${mismatch.line === undefined ? "" : `:${mismatch.line}`} ${mismatch.name}`;
        losses.push({ ...loss, name, detail: describeMismatch(mismatch).join("; ") });
      }
      continue;
    }
    const old = baseline as RankingItem;
    if (hasAnswer(old) !== hasAnswer(candidate)) counts[hasAnswer(old) ? "lostAnswers" : "gainedAnswers"]++;
    if (after > before) counts.wins++;
    if (after < before) losses.push({ ...loss, name: candidate.query, detail: describeFall(old, candidate) });
  }
  losses.sort((a, b) => a.candidate - a.baseline - (b.candidate - b.baseline) || compareText(a.id, b.id));
  return { ...counts, losses: losses.length, worst_losses: losses.slice(0, WORST_LOSSES) };
}

function hasAnswer({ rank, metrics }: RankingItem): boolean {
  return rank !== null || metrics.abstention_recall === 1;
}

function describeFall(before: RankingItem, after: RankingItem): string {
  const place = ({ rank }: RankingItem): string => (rank === null ? "not found" : `rank ${rank}`);
  const [expected] = after.expected_notes;
  return expected === undefined ? "has no answer" : `${expected}: ${place(before)} → ${place(after)}`;
}

/** The expected entities that `after` gets wrong and `before` got right. */
function newMismatches(before: EntityItem, after: EntityItem): Mismatch[] {
  const wrongBefore = new Set(before.mismatches.map(({ index }) => index));
  return after.mismatches.filter(({ index }) => index !== undefined && !wrongBefore.has(index));
}
