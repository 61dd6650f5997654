import { groupBy, Tally } from "../io/collections.ts";

/** Numbers the systems that have one name, as two addresses do that differ only in their query, which is never shown. */
export function numberNamesakes<Named extends { name: string }>(systems: readonly Named[]): Named[] {
  const byName = groupBy(systems, ({ name }) => name);
  const seen = new Tally();
  return systems.map((system) =>
    byName.get(system.name)?.length === 1
      ? system
      : { ...system, name: `${system.name} (${seen.add(system.name) + 1})` },
  );
}

/** Such a name means one system only within its own run. */
export function isNumberedAddress(name: string): boolean {
  return /:\/\/\S* \(\d+\)$/.test(name);
}
