import type { Warning } from "../../io/warnings.ts";
import type { TaskName } from "../../tasks/registry.ts";
import type { Item, ItemSource } from "../../tasks/results.ts";
import type { Estimate, Result } from "../result.ts";

/** One system's place in an order. */
export interface Standing {
  system: string;
  /** With its 95% interval. All three are `null` if the system failed. */
  mean: number | null;
  low: number | null;
  high: number | null;
  /** True of the best, and of every system that the items can't tell from it. */
  tied_with_best: boolean;
  /** Its mean less the best's, and the p-value of that, both corrected for all pairs. `null` for the best. */
  difference: Estimate | null;
  p: number | null;
  latency_ms: Result["latency_ms"];
  failed: boolean;
  /** Why it failed. */
  error?: string;
}

/** The systems by one set of items. */
export interface Order {
  /** How many items it goes by. */
  count: number;
  /** The best first. */
  ranking: Standing[];
  /** If the best two are tied: about how many more items would tell them apart, or `null` if their means are equal. */
  to_separate: { systems: [best: string, second: string]; more: number | null } | null;
}

/** How far the order by generated natural queries is the order by people's own. */
export interface Agreement {
  /** The share of all pairs of systems that both put the same way round. */
  share: number;
  pairs: number;
  agreeing: number;
  /** The same for the pairs that people's questions tell apart. The others may be either way round by chance. */
  clear_pairs: number;
  clear_agreeing: number;
  /** The clear pairs that the generated queries get wrong, as people's questions order them. */
  reversed: [better: string, worse: string][];
  same_best: boolean;
}

/** Several systems on one dataset. Those that failed come last in its `ranking`. */
export interface SystemRanking extends Order {
  generator_version: string;
  task: TaskName;
  metric: string;
  k: number | null;
  alpha: number;
  /** The queries that `ranking` goes by; `null` in a task that has only one sort of item. */
  basis: "natural" | "lookup" | null;
  /** The order by each sort of query that the dataset has. */
  orders: Partial<Record<ItemSource, Order>>;
  /** `null` unless the dataset has both people's questions and generated natural ones. */
  agreement: Agreement | null;
  /** Each system's mean, by dimension and then value, over all sorts of item. */
  slices: Record<string, Record<string, { count: number; means: Record<string, number> }>>;
  /** The systems that seem to have indexed the originals in place of the masked copy, in the order of `ranking`. */
  suspected_leaks: string[];
  notices: string[];
  warnings: Warning[];
  /** For each system that didn't fail, in the order of `ranking`: the items that all of them have, in one order. */
  items: Item[][];
  /** The results that were scored to make it. Empty if they were given. */
  results: Result[];
}
