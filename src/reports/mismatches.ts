import { formatMismatch, isFailure } from "../scoring/entities/describe-mismatch.ts";
import type { Result } from "../scoring/result.ts";
import { formatCount } from "./format.ts";

const SHOWN_MISMATCHES = 30;

/** Whether a result fails a build: it regressed or, with no baseline, an entity is wrong. */
export function hasFindings(result: Result): boolean {
  if (result.comparison) return result.comparison.regressed;
  return result.task === "entities" && result.first_mismatches.some((mismatch) => isFailure(mismatch, result.exact));
}

/** The first mismatches of an entity result, a line for each field, and then their counts. */
export function describeMismatches(result: Result): string[] {
  if (result.task !== "entities" || result.first_mismatches.length === 0) return [];
  const { missing, different, extra } = result.mismatches;
  const shown = result.first_mismatches.slice(0, SHOWN_MISMATCHES);
  const rest =
    shown.length < missing + different + extra ? ` These are the first ${shown.length}; --out saves them all.` : "";
  const counts = `${formatCount(missing)} missing, ${formatCount(different)} different, ${formatCount(extra)} extra.`;
  return [...shown.flatMap((mismatch) => formatMismatch(mismatch.file, mismatch)), counts + rest];
}
