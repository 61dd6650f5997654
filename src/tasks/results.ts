import * as z from "zod";
import { sha256 } from "../io/hash.ts";
import type { Metric, Share } from "../metrics/metric.ts";

export const countSchema = z.int().min(0);

/** What an item of any task has. An item is a record with the system's answer to it. */
export const itemFields = {
  id: z.string(),
  fingerprint: z.string().describe("A hash of the question and its answer. Only equal ones are compared."),
  group: z.string().describe("The note or file by which items are resampled."),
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
  group: string;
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

/** What changed for one item between two runs. */
export interface Movement {
  wins: number;
  losses: { name: string; detail: string }[];
  /** Answers that were given and no longer are, and the reverse. Moving down a ranking is neither. */
  lostAnswers: number;
  gainedAnswers: number;
}

export interface ResultRules<Fields extends TaskFields> {
  fieldSchemas: z.ZodRawShape;
  /** All that a result may have, in order. */
  metrics(k: Fields["k"]): readonly Pick<Metric<never>, "name" | "meaning">[];
  /** `compare` goes by the first of these that both results have. */
  defaultMetrics: readonly string[];
  observe(item: Fields["items"][number]): ObservedItem;
  compareItems(before: Fields["items"][number], after: Fields["items"][number], metric: string): Movement;
  /** For a task where chance plays no part, so that any lost answer is a regression: says how many were lost. */
  describeLostAnswers?(count: number): string;
}

export function fingerprintOf(content: unknown): string {
  return sha256(JSON.stringify(content)).slice(0, 16);
}
