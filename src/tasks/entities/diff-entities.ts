import { lazy } from "../../io/collections.ts";
import { isObject } from "../../io/json-values.ts";
import { malformed, type Reply } from "../../systems/reply.ts";
import { detach, sliceWhole } from "../../text/fold.ts";
import { type Conventions, STRICT } from "./conventions.ts";
import { ENTITY_FIELDS, type ExpectedEntity } from "./ground-truth.ts";
import { type FoundEntity, isSameValue, pairEntities } from "./pair-entities.ts";
import type { EntityCounts, EntityItem, Mismatch } from "./result-schema.ts";
import { nameOfType } from "./type-totals.ts";

const WORD = /[\p{L}\p{N}_$]+/gu;
const SOURCE_LINES = 4;
const SOURCE_LINE_LENGTH = 160;
/** After so many in a file, a mismatch quotes one line only, which keeps the result of a poor extractor small. */
const MISMATCHES_QUOTED_IN_FULL = 25;

export interface Extraction {
  found: FoundEntity[];
  unsupported: readonly string[];
}

export function readExtraction({ results, unsupported_fields: unsupported = [] }: Reply): Extraction {
  for (const entity of results) {
    if (!isObject(entity) || typeof entity.name !== "string")
      throw malformed('an entity with a "name" for each result', entity);
  }
  const optional: unknown[] = ENTITY_FIELDS.filter((field) => field !== "name");
  if (!Array.isArray(unsupported) || !unsupported.every((field) => optional.includes(field))) {
    throw malformed('a list of entity fields in "unsupported_fields"', unsupported);
  }
  return { found: results as FoundEntity[], unsupported };
}

/** Compares every field that an expected entity states, and only those. */
export function diffEntities(
  expected: readonly ExpectedEntity[],
  { found: given, unsupported }: Extraction,
  readSource: () => string,
  { rename, accepts }: Conventions = STRICT,
): Pick<EntityItem, "by_type" | "mismatches"> {
  const found = given.map(rename);
  const fields = ENTITY_FIELDS.filter((field) => field !== "name" && !unsupported.includes(field));
  const pairs = pairEntities(expected, found, fields);
  const byType = new Map<string, EntityCounts>();
  const countsOf = (type: string): EntityCounts => {
    if (!byType.has(type)) byType.set(type, { expected: 0, found: 0, paired: 0, exact: 0, fields: {} });
    return byType.get(type) as EntityCounts;
  };
  const mismatches: Mismatch[] = [];

  for (const [index, entity] of expected.entries()) {
    const { name, entity_type } = entity;
    const counts = countsOf(entity_type);
    const match = pairs.get(entity);
    const differences: Mismatch["differences"] = [];
    counts.expected++;
    if (match) {
      counts.found++;
      counts.paired++;
      for (const field of fields.filter((stated) => entity[stated] !== undefined)) {
        const isRight = isSameValue(entity[field], match[field]) || accepts(field, entity, match[field]);
        const [right, compared] = counts.fields[field] ?? [0, 0];
        counts.fields[field] = [right + Number(isRight), compared + 1];
        if (!isRight) differences.push({ field, expected: entity[field], actual: match[field] ?? null });
      }
    }
    if (match && differences.length === 0) counts.exact++;
    else
      mismatches.push({
        kind: match ? "different" : "missing",
        index,
        name,
        entity_type,
        line: entity.line_start ?? lineOf(match),
        differences,
      });
  }

  const paired = new Set(pairs.values());
  for (const extra of found.filter((entity) => !paired.has(entity))) {
    const entity_type = nameOfType(extra.entity_type);
    countsOf(entity_type).found++;
    mismatches.push({ kind: "extra", name: extra.name, entity_type, line: lineOf(extra), differences: [] });
  }
  attachSource(mismatches, readSource);
  return { by_type: Object.fromEntries(byType), mismatches };
}

function lineOf(entity: FoundEntity | undefined): number | undefined {
  return Number.isSafeInteger(entity?.line_start) ? (entity?.line_start as number) : undefined;
}

function attachSource(mismatches: readonly Mismatch[], readSource: () => string): void {
  const lines = lazy(() => readSource().split(/\r\n?|\n/));
  // Where neither the ground truth nor the system gives a line, the first that has the name stands in.
  const firstLines = lazy(() => indexWords(lines()));
  for (const [place, mismatch] of mismatches.entries()) {
    const { line = 0, name } = mismatch;
    const first = line >= 1 && line <= lines().length ? line - 1 : firstLines().get(name.match(WORD)?.[0] ?? "");
    if (first === undefined) continue;
    const shown = lines().slice(first, first + (place < MISMATCHES_QUOTED_IN_FULL ? SOURCE_LINES : 1));
    mismatch.source = shown.map(
      (text) => detach(sliceWhole(text, 0, SOURCE_LINE_LENGTH)) + (text.length > SOURCE_LINE_LENGTH ? "…" : ""),
    );
  }
}

/** Each word with the index of the first line that has it. */
function indexWords(lines: readonly string[]): Map<string, number> {
  const firstLines = new Map<string, number>();
  for (const [index, line] of lines.entries()) {
    for (const word of line.match(WORD) ?? []) if (!firstLines.has(word)) firstLines.set(word, index);
  }
  return firstLines;
}
