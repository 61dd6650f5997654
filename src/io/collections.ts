import { compareText } from "./paths.ts";

export function addTo<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

export function groupBy<K, V>(values: Iterable<V>, keyOf: (value: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const value of values) addTo(groups, keyOf(value), value);
  return groups;
}

/** Of the values that share a key, only the first. */
export function firstOfEach<V>(values: Iterable<V>, keyOf: (value: V) => unknown): V[] {
  return Array.from(groupBy(values, keyOf).values(), ([first]) => first as V);
}

/** The one element of `values`; `undefined` if there are none or several. */
export function only<T>(values: readonly T[] | undefined): T | undefined {
  return values?.length === 1 ? values[0] : undefined;
}

/** Computes a value on first use. */
export function lazy<T>(compute: () => T): () => T {
  let holder: { value: T } | undefined;
  return () => {
    holder ??= { value: compute() };
    return holder.value;
  };
}

/** Computes a value once per key. */
export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined && !known.has(key)) {
      value = compute(key);
      known.set(key, value);
    }
    return value as V;
  };
}

/** As `memoize`, but it forgets all once it holds `limit` values. For large values that are asked for in runs. */
export function memoizeFew<K, V>(limit: number, compute: (key: K) => V): (key: K) => V {
  let known = new Map<K, V>();
  return (key) => {
    if (known.has(key)) return known.get(key) as V;
    // After `clear`, V8 keeps a map's old values until a full collection.
    if (known.size >= limit) known = new Map();
    const value = compute(key);
    known.set(key, value);
    return value;
  };
}

/** Counts how often each name comes up. */
export class Tally {
  private readonly counts = new Map<string, number>();

  /** Returns the count before this one. */
  add(name: string, times = 1): number {
    const before = this.count(name);
    this.counts.set(name, before + times);
    return before;
  }

  count(name: string): number {
    return this.counts.get(name) ?? 0;
  }

  /** In the order that they first came up. */
  names(): string[] {
    return [...this.counts.keys()];
  }

  toObject(): Record<string, number> {
    return Object.fromEntries([...this.counts].sort(([a], [b]) => compareText(a, b)));
  }
}
