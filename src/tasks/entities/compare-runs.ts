// What changed between two runs of an extractor. An item is a file, but what is won and lost is single entities.
import { Tally } from "../../io/collections.ts";
import { countOf } from "../../text/counts.ts";
import type { Movement, Pair } from "../results.ts";
import { describeMismatch } from "./describe-mismatch.ts";
import { type EntityFields, type EntityItem, type Mismatch, typeSlice } from "./result-schema.ts";

export function compareFiles(before: EntityItem, after: EntityItem): Movement[] {
  const toMovement = (direction: Movement["direction"], { mismatch, other }: Setback): Movement => {
    const { name, line, kind, entity_type, source } = mismatch;
    const states = [other?.kind ?? (kind === "extra" ? "absent" : "right"), kind];
    const [from, to] = (direction === "worse" ? states : states.reverse()) as [string, string];
    return {
      direction,
      name: `${after.id}${line === undefined ? "" : `:${line}`} ${name}`,
      before: from,
      after: to,
      detail: (direction === "worse" ? "" : "was ") + describeMismatch(mismatch).join("; "),
      is_answer: kind !== "extra",
      source,
      part: typeSlice(entity_type),
    };
  };
  return [
    ...findSetbacks(before, after).map((setback) => toMovement("worse", setback)),
    ...findSetbacks(after, before).map((setback) => toMovement("better", setback)),
  ];
}

/** What is wrong with an entity in one run and not in the other, beside what is wrong with it in the other. */
interface Setback {
  mismatch: Mismatch;
  other?: Mismatch;
}

function findSetbacks(from: EntityItem, to: EntityItem): Setback[] {
  const earlier = new Map(from.mismatches.map((mismatch) => [mismatch.index, mismatch]));
  const [earlierExtras, extras] = [new Tally(), new Tally()];
  for (const { kind, name } of from.mismatches) if (kind === "extra") earlierExtras.add(name);

  return to.mismatches.flatMap((mismatch): Setback[] => {
    const { kind, index, name, entity_type } = mismatch;
    if (kind === "extra") return extras.add(name) < earlierExtras.count(name) ? [] : [{ mismatch }];
    const other = earlier.get(index);
    if (other?.kind === "missing") return [];
    if (kind === "missing") return [{ mismatch, other }];
    // A field that the other run didn't support was not right there either.
    const wasRight = ({ field }: { field: string }): boolean =>
      from.by_type[entity_type]?.fields[field] !== undefined && !other?.differences.some((old) => old.field === field);
    const differences = mismatch.differences.filter(wasRight);
    return differences.length > 0 ? [{ mismatch: { ...mismatch, differences }, other }] : [];
  });
}

/** An extractor gives the same answer every time, so whatever it newly gets wrong is a regression. */
export function findBreaks(
  { baseline, candidate }: Pair<EntityFields>,
  pairs: readonly Pair<EntityItem>[],
  movements: readonly Movement[],
): string[] {
  const losses = movements.filter(({ direction }) => direction === "worse");
  const lost = losses.filter(({ is_answer }) => is_answer).length;
  const extra = candidate.exact ? losses.length - lost : 0;
  const givenUp = candidate.unsupported_fields.filter(
    (field) => !baseline.unsupported_fields.includes(field) || pairs.some((pair) => isGivenUp(field, pair)),
  );
  return [
    lost > 0 && `${countOf(lost, "entity", "entities")} went missing or wrong in a field that was right`,
    extra > 0 && `${countOf(extra, "extra entity is", "extra entities are")} new`,
    givenUp.length > 0 && `unsupported_fields newly lists ${givenUp.join(", ")}`,
  ].filter((phrase) => phrase !== false);
}

/** A result's list is that of all files together, so it can't show a field that is given up in one more language. */
function isGivenUp(field: string, { baseline, candidate }: Pair<EntityItem>): boolean {
  return Object.entries(baseline.by_type).some(([type, before]) => {
    const after = candidate.by_type[type];
    return after && after.paired >= before.paired && field in before.fields && !(field in after.fields);
  });
}
