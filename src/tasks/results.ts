import * as z from "zod";
import { sha256 } from "../io/hash.ts";
import type { Metric, Share } from "../metrics/metric.ts";
import { detach } from "../text/fold.ts";

export const countSchema = z.int().min(0);

/** What an item of any task has. An item is a record with the system's answer to it. */
export const itemFields = {
  id: z.string(),
  fingerprint: z.string().describe("A hash of the question and its answer. Only equal ones are compared."),
  first_fingerprint: z.string().optional().describe("What that hash was before the answer's notes were moved."),
  group: z.string().describe("The note or file whose items succeed and fail together."),
  dataset: z.string().optional().describe("Which one it is from, where several were scored together."),
  language: z.string().optional(),
  metrics: z.record(z.string(), z.number()).describe("Empty where the system failed."),
  latency_ms: z.number().optional(),
  error: z.string().optional(),
};

export type Item = z.infer<z.ZodObject<typeof itemFields>>;

/** The part of a result that its task defines. */
export interface TaskFields {
  k: number | null;
  items: Item[];
}

/** An item, or a part of one, in the form that statistics work on. */
export interface Observation {
  /** Its group in each of the ways in which items succeed and fail together. Statistics count groups, not items. */
  groups: readonly string[];
  /** How many queries, or expected entities, it stands for. */
  count: number;
  /** `undefined` where the metric doesn't apply. */
  measure(metric: string): Share | undefined;
}

/** A subset of the items that gets figures of its own, such as `kind: title`. */
export interface Slice {
  dimension: string;
  value: string;
  /** The part of the item that falls in the slice, if not all of it does. */
  part?: Observation;
}

export interface ObservedItem extends Observation {
  slices: Slice[];
}

/** The dimension that has a slice for each top folder. */
export const FOLDER_DIMENSION = "folder";

export function folderSlice(path: string): Slice {
  return { dimension: FOLDER_DIMENSION, value: path.includes("/") ? path.slice(0, path.indexOf("/")) : "(root)" };
}

/** One item in two runs. */
export interface Pair<Paired = Item> {
  baseline: Paired;
  candidate: Paired;
}

export const movementSchema = z.object({
  direction: z.enum(["worse", "better"]),
  name: z.string(),
  before: z.string().describe("How it fared in the baseline, such as its rank."),
  after: z.string(),
  detail: z.string(),
  is_answer: z.boolean().describe("Whether an answer was lost or gained. Moving within a ranking is neither."),
  source: z.array(z.string()).optional().describe("The lines that it is about, where the item doesn't have them."),
  part: z
    .object({ dimension: z.string(), value: z.string() })
    .optional()
    .describe("Its slice, where an item falls into parts."),
});

/** Something that got worse or better between two runs: an item, or a part of one. */
export type Movement = z.infer<typeof movementSchema>;

export const leakSignsSchema = z.object({
  hard_queries: countSchema.describe("The held-out queries whose answer bm25 doesn't rank first, of at most 500."),
  found: countSchema.describe("Those of them whose answer the system ranks first."),
  named_original: z
    .string()
    .optional()
    .describe("A document that the system named by the path of a file that still holds its query."),
});

/** Why a system seems to have indexed the originals, and not their masked copy. */
export type LeakSigns = z.infer<typeof leakSignsSchema>;

/** Which documents a system returned for a question, and which of them it should have. */
export interface Sighting {
  question: string;
  expected: readonly string[];
  returned: readonly string[];
  /** Whether the expected note has no text. */
  isAnswerEmpty?: boolean;
}

/** Where a query comes from, which decides what it says about engines: people's and generated ones are natural. */
export const ITEM_SOURCES = ["people", "generated", "lookup"] as const;
export type ItemSource = (typeof ITEM_SOURCES)[number];

export interface ResultRules<Fields extends TaskFields, Own = Fields["items"][number]> {
  fieldSchemas: z.ZodRawShape;
  /** All that a result may have, in order. Some are listed only if they are `wanted` by name. */
  metrics(k: Fields["k"], wanted?: readonly string[]): readonly Pick<Metric<never>, "name" | "meaning">[];
  /** A run's items with one more metric, if they tell its value. `others` are runs on the same records. */
  measureAgain?(metric: string, run: Fields, others: readonly Fields[]): Own[] | undefined;
  /** `compare` goes by the first of these that both results have. */
  defaultMetrics: readonly string[];
  /** `compare` also watches these, since the others say nothing about the items that they measure. */
  guardMetrics: readonly string[];
  /** `compare` only mentions a drop in these, which a change may well be meant to bring. */
  noticedMetrics?: readonly string[];
  /**
   * How a run was judged, for a task with several ways whose scores can't be compared, such as "with --lenient". It is
   * given a result, or the options of a run that is about to start.
   */
  modeOf?(run: Partial<Fields>): string;
  observe(item: Own): ObservedItem;
  /** Whether an item is a whole file, whose id stays when its content changes. */
  isItemAFile?: boolean;
  /** For a task whose items are not all alike as a guide to the best system. */
  sourceOf?(item: Own): ItemSource;
  /** Why the items of one run may put systems in the wrong order. */
  findBias?(items: readonly Own[]): string | undefined;
  /** Why one system may do better for people than its items show. It goes on from the system's name. */
  findHandicap?(items: readonly Own[]): string | undefined;
  /**
   * For a metric that reads labels which the fingerprint leaves out: what they are called, and their own fingerprint,
   * which an item of an older result may lack.
   */
  extraLabelsOf?(metric: string): { name: string; fingerprintOf(item: Own): string | undefined } | undefined;
  /** What an order by this metric doesn't show, given each system's items. A sentence for each. */
  qualifyOrder?(runs: ReadonlyMap<string, readonly Own[]>, metric: string): string[];
  /** What makes two runs less comparable by a metric than they look. A sentence for each. */
  findNotices?(runs: Pair<Fields>, metric: string): string[];
  /** For a task whose answers can move: the pairs, with the baseline's paths as the candidate has them. */
  followMoves?(pairs: Pair<Own>[]): Pair<Own>[];
  compareItems(before: Own, after: Own, metric: string): Movement[];
  /** For a task whose answers are documents, so that `compare` can tell when one has vanished. */
  sightingOf?(item: Own): Sighting;
  /** What is a regression as it stands, because chance plays no part in it. A phrase for each. */
  findBreaks?(runs: Pair<Fields>, pairs: readonly Pair<Own>[], movements: readonly Movement[]): string[];
}

export function fingerprintOf(content: unknown): string {
  return detach(sha256(JSON.stringify(content)).slice(0, 16));
}
