import { Tally } from "../../io/collections.ts";
import type { EntityTotals } from "../../metrics/entities.ts";
import type { EntityItem } from "./result-schema.ts";

/** What a system's entity counts as if it has no type. */
export function nameOfType(given: unknown): string {
  return typeof given === "string" ? given : "unknown";
}

/**
 * A file's totals for each type. Entities are paired by name, but in the slice of a type only those count as found that
 * the system gave that type. So an enum that it calls a class is a miss among the enums, and an extra among the classes.
 */
export function totalsByType({ by_type, mismatches }: EntityItem): [type: string, totals: EntityTotals][] {
  const [lost, gained] = [new Tally(), new Tally()];
  for (const { entity_type, differences } of mismatches) {
    const wrongType = differences.find(({ field }) => field === "entity_type");
    if (!wrongType) continue;
    lost.add(entity_type);
    gained.add(nameOfType(wrongType.actual));
  }
  const counted = new Map(Object.entries(by_type));
  return [...new Set([...counted.keys(), ...Object.keys(gained.toObject())])].map((type) => {
    const totals = counted.get(type) ?? { expected: 0, found: 0, paired: 0, exact: 0, fields: {} };
    const found = totals.found - lost.count(type) + gained.count(type);
    return [type, { ...totals, found, paired: totals.paired - lost.count(type) }];
  });
}
