import type { Range, Span } from "../../corpus/spans.ts";
import type { Metric } from "../metric.ts";

export interface NoteRange extends Range {
  note: string;
}

/** The part of a note that one result stands for. */
export interface Passage {
  note: string;
  /** Missing if the note is unknown, or doesn't have the result's text. */
  range?: Range;
  /** The length of what was returned, where it has no range. */
  strayLength?: number;
  /** The result named only its note, and the range is all of that. */
  isWholeNote?: boolean;
}

export interface JudgedPassages {
  expected: readonly Span[];
  /** The first `k`, best first. */
  returned: readonly Passage[];
}

/** What a system returned for one query, beside the right answer. A part is missing where it can't be judged. */
export interface JudgedRanking {
  /** For a query that has an answer. */
  answers?: Answers;
  /** For a query with expected spans, if the system gives passages at all. */
  passages?: JudgedPassages;
  /** For every query of a dataset that has unanswerable ones. */
  hasAbstained?: boolean;
}

export interface Answers {
  /** The grade of each result, best first. A wrong one has 0. */
  gains: readonly number[];
  /** The grades of all right answers, highest first. */
  idealGains: readonly number[];
  /** The ranks of the right results, from 1. */
  hits: readonly number[];
}

export type RankingMetric = Metric<JudgedRanking>;

/** A metric that can be taken over the first so many results. */
export interface MetricWithCutoff {
  /** Those that every result has, as far as its `k` allows, beside `k` itself. Without any, it has to be asked for. */
  usualCutoffs?: readonly number[];
  at(cutoff: number): RankingMetric;
}

export function judgeAnswers(ranking: readonly string[], grades: ReadonlyMap<string, number>): Answers {
  const gains = ranking.map((note) => grades.get(note) ?? 0);
  const hits: number[] = [];
  for (const [index, gain] of gains.entries()) if (gain > 0) hits.push(index + 1);
  return { gains, hits, idealGains: [...grades.values()].sort((a, b) => b - a) };
}

export function countHits({ hits }: Answers, cutoff: number): number {
  return hits.filter((rank) => rank <= cutoff).length;
}
