import { Tally } from "../../io/collections.ts";
import { compareText } from "../../io/paths.ts";
import { createIdMaker } from "../ids.ts";
import type { Candidate } from "./candidates.ts";
import type { CodeQuerySettings } from "./options.ts";
import type { SourceFacts } from "./read-sources.ts";
import type { Repeats } from "./repeats.ts";

export interface PlannedQuery extends Candidate {
  id: string;
}

/** A source file, and the queries that it gets, in the order of its entities. */
export interface PlannedSource extends SourceFacts {
  queries: PlannedQuery[];
}

/**
 * Keeps the candidates whose text stands nowhere but in their own comment. That it stands in another comment which is
 * taken out too is no help: the query would then describe that entity as well. The files among `declarations` give none.
 */
export function planCodeQueries(
  sources: readonly SourceFacts[],
  repeats: Repeats,
  declarations: ReadonlySet<string>,
  { seed, maxPerFile }: CodeQuerySettings,
): { planned: PlannedSource[]; skipped: Tally } {
  const idOf = createIdMaker(
    "q",
    sources.map(({ path }) => path),
    seed,
  );
  const skipped = new Tally();

  const planned = sources.map((source): PlannedSource => {
    for (const reason of source.skipped) skipped.add(reason);
    const eligible: PlannedQuery[] = [];
    for (const candidate of source.candidates) {
      const reason = repeats.get(candidate) ?? (declarations.has(source.path) && "declaration");
      if (reason) skipped.add(reason);
      else eligible.push({ id: idOf(source.path, candidate.query, 0), ...candidate });
    }
    const drawn = new Set(eligible.toSorted((a, b) => compareText(a.id, b.id)).slice(0, maxPerFile));
    for (const query of eligible) if (!drawn.has(query)) skipped.add("over-limit");
    return { ...source, queries: eligible.filter((query) => drawn.has(query)) };
  });
  return { planned, skipped };
}
