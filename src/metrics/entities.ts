import type { Metric, Share } from "./metric.ts";

/** How the entities that an extractor found in a file compare with the expected ones. */
export interface EntityTotals {
  expected: number;
  found: number;
  paired: number;
  /** Paired, and equal in every field compared. */
  exact: number;
  /** How often each field was right, and how often it was compared. */
  fields: Record<string, Share>;
}

export type EntityMetric = Metric<EntityTotals, Share>;

/** Those of whole entities, in the order in which results list them. */
export const ENTITY_METRICS: readonly EntityMetric[] = [
  {
    name: "precision",
    meaning: "The share of the extractor's entities that are in the ground truth.",
    valueFor: ({ paired, found }) => [paired, found],
  },
  {
    name: "recall",
    meaning: "The share of the ground truth's entities that the extractor found.",
    valueFor: ({ paired, expected }) => [paired, expected],
  },
  {
    name: "f1",
    meaning: "Precision and recall in one figure, their harmonic mean.",
    valueFor: ({ paired, found, expected }) => [2 * paired, found + expected],
  },
  {
    name: "exact_match",
    meaning: "The share of the ground truth's entities that were found, with every compared field right.",
    valueFor: ({ exact, expected }) => [exact, expected],
  },
];

export function fieldAccuracy(field: string): EntityMetric {
  return {
    name: `${field}_accuracy`,
    meaning: `Among the entities that were found, how often ${field} is right.`,
    valueFor: ({ fields }) => fields[field] ?? [0, 0],
  };
}
