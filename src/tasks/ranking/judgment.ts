import type { Documents } from "../../corpus/corpus.ts";
import type { Span } from "../../corpus/spans.ts";
import type { RankingRecord } from "./records.ts";

/** How much text on each side of a span is kept or shown with it, in code units. */
export const CONTEXT_LENGTH = 80;
/** One empty set for all records. */
const NONE: ReadonlySet<string> = new Set();

/** A record made ready for scoring, with its paths spelled as on disk. */
export interface Judgment<Rec extends RankingRecord = RankingRecord> {
  id: string;
  record: Rec;
  /** What is asked, as a result shows it. */
  query: string;
  /** The relevant documents, each with its grade above 0. Empty if the right answer is no result. */
  grades: Map<string, number>;
  /** Dropped from a ranking before it is scored. */
  ignored: ReadonlySet<string>;
  /** The passages that answer it. */
  spans: Span[];
  /** Where it is asked from, if that is a place in a document. That document is no answer. */
  origin?: Span;
  /** The path that a document had when it was first labelled. */
  firstPathOf?: (path: string) => string;
}

/** `expected` and `origin` are spelled as on disk already. */
export function gradeDocuments(
  record: RankingRecord,
  expected: readonly string[],
  corpus: Pick<Documents, "find">,
  origin?: string,
): Pick<Judgment, "grades" | "ignored"> {
  const grades = new Map(expected.map((path) => [path, 1]));
  for (const [written, grade] of Object.entries(record.relevance ?? {})) {
    const path = corpus.find(written) as string;
    if (grade > 0) grades.set(path, grade);
    else grades.delete(path);
  }
  const ignored = [origin, ...(record.ignore_notes ?? []).map(corpus.find)].filter((path) => path !== undefined);
  return { grades, ignored: ignored.length === 0 ? NONE : new Set(ignored.filter((path) => !grades.has(path))) };
}
