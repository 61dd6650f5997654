import type { TaskFields } from "./results.ts";

/** How a task's results are shown, as plain data that each kind of report draws in its own way. */
export interface Display<Fields extends TaskFields> {
  title: string;
  /** What an item is, and what items are grouped by. */
  nouns: { item: string; items: string; groups: string };
  /** The few metrics that a summary leads with. */
  headlineMetrics: readonly string[];
  /** Short phrases about how it was scored. */
  describeRun(result: Fields): string[];
  distribution(result: Fields): Distribution;

  /** What counts as a miss, and the heads of the three columns of their table. */
  misses: { meaning: string; columns: readonly [string, string, string] };
  /** The worst first. */
  listMisses(result: Fields): Miss[];

  /** An item as a test case. Its `failures` fail the command, unless there is a baseline to go by. */
  toTestCase(item: Fields["items"][number], result: Fields): { name: string; output?: string; failures?: string[] };
  /** Whether any item has failures. */
  hasFailures?(result: Fields): boolean;
  /** The first things that are wrong, a line each, for a summary. */
  describeFaults?(result: Fields): string[];
  /** For a task that ranks, each item's ranking as it was scored. */
  listRankings?(result: Fields): Iterable<{ id: string; results: readonly string[] }>;
}

/** How the items fared, as bars. The last is the bad outcome. */
export interface Distribution {
  title: string;
  bins: [label: string, count: number][];
}

/** A row of the table of misses, as the page's script reads it. */
export interface Miss {
  title: string;
  id: string;
  /** What the outcome filter matches, and what the row's badge says. */
  outcome: string;
  badge: string;
  slices: string[];
  expected: string[];
  /** Shown under what was expected, with its middle part marked. */
  excerpt?: [before: string, marked: string, after: string];
  /** What came back: each with its rank, if it has one, and whether it was right. */
  returned: [text: string, rank?: number, isRight?: boolean][];
}
