import { lazy } from "../../io/collections.ts";
import type { Warning } from "../../io/warnings.ts";
import { ENTITY_METRICS } from "../../metrics/entities.ts";
import type { EntityRequest } from "../../systems/system.ts";
import { fingerprintOf } from "../results.ts";
import type { Judge, Judged } from "../task.ts";
import { lenientConventions, STRICT } from "./conventions.ts";
import { diffEntities, readExtraction } from "./diff-entities.ts";
import { ENTITY_FIELDS, type GroundTruth } from "./ground-truth.ts";
import type { EntityFields, EntityItem } from "./result-schema.ts";
import { addUp } from "./results.ts";

const LISTED_MISMATCHES = 100;

export interface EntityOptions {
  /** Makes an extra entity a failure too. */
  exact?: boolean;
  /** Accepts differences of convention, such as a method that is called a function. */
  lenient?: boolean;
}

/** A source file with its ground truth. */
export interface LabelledSource {
  /** Its path from the root that the system is given. */
  id: string;
  truth: GroundTruth;
  /** Reads the source again, so that only the files in flight are in memory. */
  readText: () => string;
}

export function createEntityJudge(
  sources: readonly LabelledSource[],
  { exact = false, lenient = false }: EntityOptions,
): Judge<EntityFields> {
  const items = sources.map(toItem);
  const unsupported = new Set<string>();
  const given = new Set<string>();
  return {
    count: sources.length,
    requestAt(index): EntityRequest {
      const { id, truth, readText } = sources[index] as LabelledSource;
      return { id, file: id, language: truth.language, module_path: truth.module_path ?? "", source: readText() };
    },
    accept(index, reply): void {
      const { truth, readText } = sources[index] as LabelledSource;
      const extraction = readExtraction(reply);
      for (const field of extraction.unsupported) unsupported.add(field);
      for (const field of ENTITY_FIELDS) {
        if (extraction.found.some((entity) => (entity[field] ?? null) !== null)) given.add(field);
      }
      const source = lazy(readText);
      const conventions = lenient ? lenientConventions(truth.entities, truth.language, source) : STRICT;
      addMetrics(
        Object.assign(items[index] as EntityItem, diffEntities(truth.entities, extraction, source, conventions)),
      );
    },
    finish(outcomes): Judged<EntityFields> {
      for (const [index, item] of items.entries()) Object.assign(item, outcomes[index]);
      const unsupported_fields = ENTITY_FIELDS.filter((field) => unsupported.has(field));
      const fields = { k: null, exact, lenient, unsupported_fields, ...listMismatches(items), items };
      return { fields, unanswerable: 0, warnings: warnOfAbsentFields(items, given) };
    },
  };
}

/** An extractor that has no notion of a field fails on every entity, and may not know that it can say so. */
function warnOfAbsentFields(items: readonly EntityItem[], given: ReadonlySet<string>): Warning[] {
  const missed = items.flatMap(({ id, mismatches }) =>
    mismatches.flatMap(({ differences }) =>
      differences.filter(({ field }) => !given.has(field)).map(({ field }) => ({ file: id, field })),
    ),
  );
  const [first] = missed;
  if (!first) return [];
  const fields = ENTITY_FIELDS.filter((name) => missed.some(({ field }) => field === name));
  const reply = `{"results": […], "unsupported_fields": ${JSON.stringify(fields)}}`;
  const message = `the system never gave ${fields.join(", ")}, here or in any file. What it can't give is not compared if it replies ${reply}`;
  return [{ code: "absent-field", file: first.file, message }];
}

function toItem({ id, truth }: LabelledSource): EntityItem {
  const content = truth.entities.map((entity) => ENTITY_FIELDS.map((field) => entity[field]));
  return {
    id,
    fingerprint: fingerprintOf(content),
    group: id,
    language: truth.language,
    metrics: {},
    by_type: {},
    mismatches: [],
  };
}

function addMetrics(item: EntityItem): void {
  const totals = addUp(Object.values(item.by_type));
  for (const metric of ENTITY_METRICS) {
    const [sum, weight] = metric.valueFor(totals) ?? [0, 0];
    if (weight > 0) item.metrics[metric.name] = sum / weight;
  }
}

function listMismatches(items: readonly EntityItem[]): Pick<EntityFields, "mismatches" | "first_mismatches"> {
  const all = items.flatMap(({ id, mismatches }) => mismatches.map((mismatch) => ({ file: id, ...mismatch })));
  const mismatches = { missing: 0, different: 0, extra: 0 };
  for (const { kind } of all) mismatches[kind]++;
  all.sort((a, b) => Number(a.kind === "extra") - Number(b.kind === "extra"));
  return { mismatches, first_mismatches: all.slice(0, LISTED_MISMATCHES) };
}
