import { groupBy } from "../../io/collections.ts";
import type { EntityField, ExpectedEntity } from "./ground-truth.ts";

/** Among hundreds of one name, only this many neighbours on each side are weighed, which keeps pairing linear. */
const WINDOW = 100;
/** Where an entity is counts for more than everything else about it. */
const PLACE_WEIGHTS: Partial<Record<EntityField, number>> = {
  parent_class: 4000,
  qualified_name: 2000,
  line_start: 1000,
};

/** An entity as a system returned it. Nothing but its name can be relied on. */
export type FoundEntity = { name: string } & Partial<Record<EntityField, unknown>>;

export function isSameValue(expected: unknown, actual: unknown): boolean {
  // Many serializers leave out a null.
  return (
    expected === (actual ?? null) || (Array.isArray(expected) && JSON.stringify(expected) === JSON.stringify(actual))
  );
}

/** Pairs one to one: by name, then by the best agreement on parent, qualified name, line and the other fields. */
export function pairEntities(
  expected: readonly ExpectedEntity[],
  found: readonly FoundEntity[],
  fields: readonly EntityField[],
): Map<ExpectedEntity, FoundEntity> {
  const pairs = new Map<ExpectedEntity, FoundEntity>();
  const foundByName = groupBy(found, ({ name }) => name);
  for (const [name, wanted] of groupBy(expected, (entity) => entity.name)) {
    const free = new Set(foundByName.get(name));
    if (wanted.length > 1 || free.size > 1) pairEqual(wanted, free, fields, pairs);
    pairClosest(
      wanted.filter((entity) => !pairs.has(entity)),
      free,
      fields,
      pairs,
    );
  }
  return pairs;
}

/** Those that state the most go first, so that a vague entity can't take a precise one's match. */
function pairEqual(
  wanted: readonly ExpectedEntity[],
  free: Set<FoundEntity>,
  fields: readonly EntityField[],
  pairs: Map<ExpectedEntity, FoundEntity>,
): void {
  const statedBy = (entity: ExpectedEntity): EntityField[] => fields.filter((field) => entity[field] !== undefined);
  const shapes = [...groupBy(wanted, (entity) => statedBy(entity).join()).values()].map((alike) => ({
    alike,
    stated: statedBy(alike[0] as ExpectedEntity),
  }));
  for (const { alike, stated } of shapes.sort((a, b) => b.stated.length - a.stated.length)) {
    const keyOf = (entity: FoundEntity): string => JSON.stringify(stated.map((field) => entity[field]));
    const candidates = groupBy([...free].reverse(), keyOf);
    for (const entity of alike) {
      const match = candidates.get(keyOf(entity))?.pop();
      if (match && free.delete(match)) pairs.set(entity, match);
    }
  }
}

function pairClosest(
  wanted: readonly ExpectedEntity[],
  free: Set<FoundEntity>,
  fields: readonly EntityField[],
  pairs: Map<ExpectedEntity, FoundEntity>,
): void {
  if (wanted.length === 0 || free.size === 0) return;
  const candidates = [...free];
  const options = wanted.flatMap((entity, place) => {
    const middle = Math.floor((place * candidates.length) / wanted.length);
    return candidates
      .slice(Math.max(0, middle - WINDOW), middle + WINDOW)
      .map((match) => ({ entity, match, score: agreement(entity, match, fields) }));
  });
  for (const { entity, match } of options.sort((a, b) => b.score - a.score)) {
    if (!pairs.has(entity) && free.delete(match)) pairs.set(entity, match);
  }
  pairClosest(
    wanted.filter((entity) => !pairs.has(entity)),
    free,
    fields,
    pairs,
  );
}

function agreement(entity: ExpectedEntity, match: FoundEntity, fields: readonly EntityField[]): number {
  const agreed = fields.filter((field) => entity[field] !== undefined && isSameValue(entity[field], match[field]));
  const distance = Math.abs(Number(entity.line_start) - Number(match.line_start)) || 0;
  return agreed.reduce((score, field) => score + (PLACE_WEIGHTS[field] ?? 1), 1 / (2 + distance));
}
