import { addTo } from "../io/collections.ts";
import { compareText } from "../io/paths.ts";
import type { EntityCounts, Item } from "./result.ts";
import type { Row } from "./statistics.ts";

/** A metric's share of a mean: every metric is a sum divided by a sum. `undefined` where it doesn't apply. */
export type Measure = (metric: string) => readonly [sum: number, weight: number] | undefined;

/** One item, or the part of one that falls in a slice. */
export interface Observation {
  group: string;
  /** How many queries, or expected entities, it stands for. */
  count: number;
  measure: Measure;
}

export interface ObservedItem extends Observation {
  slices: { dimension: string; value: string; part: Observation }[];
}

const ACCURACY_SUFFIX = "_accuracy";

export function accuracyMetric(field: string): string {
  return field + ACCURACY_SUFFIX;
}

/** Puts an item of any task in the one form that statistics and comparisons work on. */
export function observe(item: Item): ObservedItem {
  const { group } = item;
  const slice = (dimension: string, value: string | undefined, part: Observation): ObservedItem["slices"] =>
    value === undefined ? [] : [{ dimension, value, part }];
  if ("by_type" in item) {
    const whole = observeEntities(group, Object.values(item.by_type));
    const byType = Object.entries(item.by_type).flatMap(([type, counts]) =>
      slice("entity_type", type, observeEntities(group, [counts])),
    );
    return { ...whole, slices: [...slice("language", item.language, whole), ...byType] };
  }
  const measure: Measure = (metric) =>
    Object.hasOwn(item.metrics, metric) ? [item.metrics[metric] as number, 1] : undefined;
  const whole = { group, count: 1, measure };
  const byTag = [...new Set(item.tags)].flatMap((tag) => slice("tag", tag, whole));
  return {
    ...whole,
    slices: [...slice("kind", item.kind, whole), ...slice("language", item.language, whole), ...byTag],
  };
}

function observeEntities(group: string, parts: readonly EntityCounts[]): Observation {
  const sum = (of: (counts: EntityCounts) => number | undefined): number =>
    parts.reduce((total, counts) => total + (of(counts) ?? 0), 0);
  const [expected, found, paired] = [sum((c) => c.expected), sum((c) => c.found), sum((c) => c.paired)];
  const measure: Measure = (metric) => {
    if (metric === "precision") return [paired, found];
    if (metric === "recall") return [paired, expected];
    if (metric === "f1") return [2 * paired, found + expected];
    if (metric === "exact_match") return [sum((c) => c.exact), expected];
    const field = metric.slice(0, -ACCURACY_SUFFIX.length);
    return [sum((c) => c.fields[field]?.[0]), sum((c) => c.fields[field]?.[1])];
  };
  return { group, count: expected, measure };
}

/** Adds up `columnsOf` by group. The rows come in the groups' order, so the dataset's order can't move an interval. */
export function rowsByGroup<T extends { group: string }>(
  values: readonly T[],
  columnsOf: (value: T) => number[],
): Row[] {
  const rows = new Map<string, number[]>();
  for (const value of values) {
    const columns = columnsOf(value);
    const row = rows.get(value.group);
    if (row) for (const [index, addend] of columns.entries()) (row[index] as number) += addend;
    else rows.set(value.group, columns);
  }
  return [...rows].sort(([a], [b]) => compareText(a, b)).map(([, row]) => row);
}

/** Gathers things by slice, for a result's `slices`. */
export class SliceTable<T> {
  private readonly cells = new Map<string, T[]>();

  add(dimension: string, value: string, entry: T): void {
    addTo(this.cells, `${dimension}\0${value}`, entry);
  }

  /** In a fixed order. */
  entries(): { dimension: string; value: string; members: T[] }[] {
    return [...this.cells]
      .sort(([a], [b]) => compareText(a, b))
      .map(([key, members]) => ({
        dimension: key.slice(0, key.indexOf("\0")),
        value: key.slice(key.indexOf("\0") + 1),
        members,
      }));
  }
}

export function nestSlices<T>(
  slices: readonly (readonly [{ dimension: string; value: string }, T])[],
): Record<string, Record<string, T>> {
  const dimensions = new Map<string, [string, T][]>();
  for (const [{ dimension, value }, figures] of slices) addTo(dimensions, dimension, [value, figures]);
  return Object.fromEntries([...dimensions].map(([dimension, values]) => [dimension, Object.fromEntries(values)]));
}
