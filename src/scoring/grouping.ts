import { addTo } from "../io/collections.ts";
import { compareText } from "../io/paths.ts";
import type { Row } from "./statistics.ts";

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
