import type { Item, Movement, Slice, TaskFields } from "./results.ts";

/** How a task's results are shown, as plain data that each kind of report draws in its own way. */
export interface Display<Fields extends TaskFields> {
  title: string;
  nouns: {
    item: string;
    items: string;
    /** What items are grouped by. */
    group: string;
    groups: string;
    /** What a slice counts, and what is won and lost: items, or the parts of one. */
    units: string;
  };
  /** The few metrics that a summary leads with. */
  headlineMetrics: readonly string[];
  /** A dimension whose slices measure different things, with a sentence for each on what it can be trusted for. */
  split?: { dimension: string; trust: Readonly<Record<string, string>> };
  /** Short phrases about how it was scored. */
  describeRun(result: Fields): string[];
  distribution(result: Fields): Distribution;

  /** The heads of the three columns of a list of rows, and what their `subjects` are. */
  rows: { columns: readonly [string, string, string]; subject: string };
  /** An item as a row, or one thing about it that got worse or better. */
  toRow(item: Fields["items"][number], movement?: Movement): Row;
  /** What the system made of an item, right or wrong, to stand beside other systems' answers. */
  toAnswer(item: Fields["items"][number]): Answer;
  /** What counts as a miss. */
  missMeaning: string;
  /** The worst first. An item on which the system failed is none. */
  listMisses(result: Fields): ItemRow[];

  /** An item as a test case. Its `failures` fail the command, unless there is a baseline to go by. */
  toTestCase(item: Fields["items"][number], result: Fields): { name: string; output?: string; failures?: string[] };
  /** Whether any item has failures. */
  hasFailures?(result: Fields): boolean;
  /** The first things that are wrong, or their likely cause, a line each, for a summary. */
  describeFaults?(result: Fields): string[];
  /** For a task that ranks, each item's ranking as it was scored. */
  listRankings?(result: Fields): Iterable<{ id: string; results: readonly string[] }>;
}

/** How the items fared, as bars. The last is the bad outcome. */
export interface Distribution {
  title: string;
  bins: [label: string, count: number][];
}

/** A row in one of the report's lists. */
export interface Row {
  title: string;
  id: string;
  /** What the outcome filter matches, and what the row's badge says. */
  outcome: string;
  badge: string;
  tone: "good" | "warn" | "bad";
  /** The documents that it is about, for a filter. */
  subjects: string[];
  expected: string[];
  /** The document that the question is asked from. The excerpt stands under it, or else under what was expected. */
  origin?: string;
  /** A quote, with its middle part marked. */
  excerpt?: [before: string, marked: string, after: string];
  /** The language tag of the title and the excerpt; empty if it is unknown or they are code. */
  language: string;
  /** What came back: each with its rank, if it has one, whether it was right, and how its passage begins. */
  returned: [text: string, rank?: number, isRight?: boolean, passage?: string][];
  /** How many more came back than are shown. */
  omitted?: number;
}

export type Answer = Pick<Row, "badge" | "tone" | "returned" | "omitted">;

/** A row with the item that it is about, and the part of that item if it has parts. */
export interface ItemRow {
  row: Row;
  item: Item;
  part?: Pick<Slice, "dimension" | "value">;
}
