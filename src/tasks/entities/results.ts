import { ENTITY_METRICS, type EntityTotals, fieldAccuracy } from "../../metrics/entities.ts";
import type { Movement, Observation, ObservedItem, ResultRules, Slice } from "../results.ts";
import { describeMismatch } from "./describe-mismatch.ts";
import { ENTITY_FIELDS } from "./ground-truth.ts";
import { type EntityCounts, type EntityFields, type EntityItem, fieldSchemas, type Mismatch } from "./result-schema.ts";

const METRICS = [...ENTITY_METRICS, ...ENTITY_FIELDS.map(fieldAccuracy)];
const METRICS_BY_NAME = new Map(METRICS.map((metric) => [metric.name, metric]));

export const entityResults: ResultRules<EntityFields> = {
  fieldSchemas,
  metrics: () => METRICS,
  defaultMetrics: ["f1"],
  observe,
  compareItems,
  describeLostAnswers: (count) => `${count} entities were right and no longer are`,
};

function observe({ group, language, by_type }: EntityItem): ObservedItem {
  const slices: Slice[] = language === undefined ? [] : [{ dimension: "language", value: language }];
  for (const [value, counts] of Object.entries(by_type)) {
    slices.push({ dimension: "entity_type", value, part: observeTotals(group, counts) });
  }
  return { ...observeTotals(group, addUp(Object.values(by_type))), slices };
}

function observeTotals(group: string, totals: EntityTotals): Observation {
  return { group, count: totals.expected, measure: (metric) => METRICS_BY_NAME.get(metric)?.valueFor(totals) };
}

export function addUp(parts: readonly EntityCounts[]): EntityTotals {
  const totals: EntityTotals = { expected: 0, found: 0, paired: 0, exact: 0, fields: {} };
  for (const part of parts) {
    for (const key of ["expected", "found", "paired", "exact"] as const) totals[key] += part[key];
    for (const [field, [right, compared]] of Object.entries(part.fields)) {
      const [rightSoFar, comparedSoFar] = totals.fields[field] ?? [0, 0];
      totals.fields[field] = [rightSoFar + right, comparedSoFar + compared];
    }
  }
  return totals;
}

/** An item is a file, but what is won and lost is single entities. */
function compareItems(before: EntityItem, after: EntityItem): Movement {
  const mended = newMismatches(after, before).length;
  const losses = newMismatches(before, after).map((mismatch) => ({
    name: `${after.id}${mismatch.line === undefined ? "" : `:${mismatch.line}`} ${mismatch.name}`,
    detail: describeMismatch(mismatch).join("; "),
  }));
  return { wins: mended, losses, lostAnswers: losses.length, gainedAnswers: mended };
}

/** The expected entities that `after` gets wrong and `before` got right. */
function newMismatches(before: EntityItem, after: EntityItem): Mismatch[] {
  const wrongBefore = new Set(before.mismatches.map(({ index }) => index));
  return after.mismatches.filter(({ index }) => index !== undefined && !wrongBefore.has(index));
}
