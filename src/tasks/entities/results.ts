import { ENTITY_METRICS, type EntityTotals, fieldAccuracy } from "../../metrics/entities.ts";
import { folderSlice, type Observation, type ObservedItem, type ResultRules, type Slice } from "../results.ts";
import { compareFiles, findBreaks } from "./compare-runs.ts";
import { ENTITY_FIELDS } from "./ground-truth.ts";
import { type EntityCounts, type EntityFields, type EntityItem, fieldSchemas, typeSlice } from "./result-schema.ts";
import { totalsByType } from "./type-totals.ts";

const METRICS = [...ENTITY_METRICS, ...ENTITY_FIELDS.map(fieldAccuracy)];
const METRICS_BY_NAME = new Map(METRICS.map((metric) => [metric.name, metric]));

export const entityResults: ResultRules<EntityFields> = {
  fieldSchemas,
  metrics: () => METRICS,
  defaultMetrics: ["f1"],
  guardMetrics: [],
  modeOf: ({ lenient }) => `${lenient ? "with" : "without"} --lenient`,
  observe,
  isItemAFile: true,
  compareItems: compareFiles,
  findBreaks,
};

function observe(item: EntityItem): ObservedItem {
  const { group, language, by_type } = item;
  const slices: Slice[] = language === undefined ? [] : [{ dimension: "language", value: language }];
  for (const [type, totals] of totalsByType(item))
    slices.push({ part: observeType(group, totals), ...typeSlice(type) });
  slices.push(folderSlice(group));
  return { slices, ...observeTotals(group, addUp(Object.values(by_type))) };
}

/** A system that declares `entity_type` unsupported returns nothing as this type, so there is no precision to give. */
function observeType(group: string, totals: EntityTotals): Observation {
  const { measure, ...part } = observeTotals(group, totals);
  const isUntyped = totals.paired > 0 && totals.fields.entity_type === undefined;
  return {
    measure: (metric) => (isUntyped && ["precision", "f1"].includes(metric) ? undefined : measure(metric)),
    ...part,
  };
}

function observeTotals(group: string, totals: EntityTotals): Observation {
  return {
    groups: [group],
    count: totals.expected,
    measure: (metric) => METRICS_BY_NAME.get(metric)?.valueFor(totals),
  };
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
