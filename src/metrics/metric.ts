/**
 * One item's part in a mean. Every metric is a sum of these sums over a sum of these weights, which lets the same
 * statistics serve them all. A query weighs 1, and a source file as much as it has entities.
 */
export type Share = readonly [sum: number, weight: number];

/** One way to score a system, given what is known of one item. */
export interface Metric<Judged, Value = number> {
  /** As results and `--metric` spell it. */
  name: string;
  /** It looks at only so many results. */
  cutoff?: number;
  /** It reads the expected spans, so two runs can be compared by it only where those are the same. */
  readsSpans?: boolean;
  /** It tells right answers apart by their grades. */
  readsGrades?: boolean;
  /** One line, for someone who has never met it. */
  meaning: string;
  /** `undefined` for an item that it says nothing about. */
  valueFor(judged: Judged): Value | undefined;
}
