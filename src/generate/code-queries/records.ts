import type { Cut } from "../../code/documentation.ts";
import { countBelow } from "../../io/sorted.ts";
import { docstring } from "../../kinds/docstring.ts";
import type { QueryRecord } from "../../tasks/search/records.ts";
import type { PlannedQuery, PlannedSource } from "./plan.ts";

/** The records of one file. `masked` is its text after the `cuts`, which is what their spans point into. */
export function toRecords(
  { path, language, queries }: PlannedSource,
  cuts: readonly Cut[],
  masked: string,
): QueryRecord[] {
  const offsetInCopy = followCuts(cuts);
  return queries.map((planned): QueryRecord => {
    const [start, end] = [offsetInCopy(planned.range.start), offsetInCopy(planned.range.end)];
    return {
      id: planned.id,
      query: planned.query,
      answerable: true,
      expected_notes: [path],
      expected_spans: [{ note_path: path, start, end, text: masked.slice(start, end) }],
      kind: docstring.name,
      entity: planned.qualifiedName,
      language,
      tags: namesEntity(planned) ? [planned.type, "names-entity"] : [planned.type],
    };
  });
}

/** Gives where an offset that lies in no cut is, once the cuts are made. */
function followCuts(cuts: readonly Cut[]): (offset: number) => number {
  const ends = cuts.map(({ end }) => end);
  let removed = 0;
  const removedBy = cuts.map(({ start, end, filler }) => {
    removed += end - start - filler.length;
    return removed;
  });
  return (offset) => offset - (removedBy[countBelow(ends, offset + 1) - 1] ?? 0);
}

/** Go's doc comments open with the name, and such a query is easy for word matching. */
function namesEntity({ query, name }: PlannedQuery): boolean {
  return query.split(/[^\p{ID_Continue}$]+/u).includes(name);
}
