import { isObject } from "../../io/json-values.ts";
import type { Warning } from "../../io/warnings.ts";

/** Notices results whose scores can't be held against `--min-score`. */
export class ScoreCheck {
  private readonly isNeeded: boolean;
  private readonly replies = { unscored: 0, scored: 0, rising: 0, falling: 0 };

  constructor(minScore: number) {
    this.isNeeded = minScore > -Infinity;
  }

  add(results: readonly unknown[]): void {
    if (!this.isNeeded || results.length === 0) return;
    const [first, last] = [results[0], results.at(-1)].map((result) => (isObject(result) ? result.score : undefined));
    const isScored = typeof first === "number" && typeof last === "number";
    this.replies[isScored ? "scored" : "unscored"]++;
    if (isScored && first !== last) this.replies[first < last ? "rising" : "falling"]++;
  }

  listWarnings(): Warning[] {
    const { unscored, scored, rising, falling } = this.replies;
    const warning = (message: string): Warning[] => [{ code: "unfit-scores", file: "--min-score", message }];
    if (unscored > 0 && scored === 0)
      return warning("has no effect, since no result has a score; name its field as results.score in a config");
    return rising > 0 && falling === 0
      ? warning(
          "takes a higher score for a better one, but these rise down each list; negate distances, and the limit too",
        )
      : [];
  }
}
