import { addTo } from "../io/collections.ts";
import { compareText } from "../io/paths.ts";
import type { Item, ObservedItem } from "../tasks/results.ts";
import type { Task } from "../tasks/task.ts";

/** An item as statistics see it, in its task's slices and in that of its dataset. */
export function observeItem({ results }: Task, item: Item): ObservedItem {
  const observed = results.observe(item);
  if (item.dataset !== undefined) observed.slices.push({ dimension: "dataset", value: item.dataset });
  return observed;
}

/**
 * Adds up `columnsOf` by group, once for each way in which the values are grouped. The rows come in the groups' order,
 * so the dataset's order can't move an interval.
 */
export function rowsByGroup<T extends { groups: readonly string[] }, Row extends readonly number[]>(
  values: readonly T[],
  columnsOf: (value: T) => Row,
): Row[][] {
  return (values[0]?.groups ?? []).map((_, way) => {
    const rows = new Map<string, readonly number[]>();
    for (const value of values) {
      const group = value.groups[way] as string;
      const columns = columnsOf(value);
      // Most groups have one member, whose row needs no copy.
      rows.set(group, rows.get(group)?.map((sum, index) => sum + (columns[index] as number)) ?? columns);
    }
    return [...rows.keys()].sort().map((group) => rows.get(group) as Row);
  });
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
