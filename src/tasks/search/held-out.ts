// Some kinds of query are taken out of a copy of the corpus. Such a label is right only for that copy.
import { type Documents, textOf } from "../../corpus/corpus.ts";
import { memoizeFew } from "../../io/collections.ts";
import type { Problem } from "../../io/warnings.ts";
import { kindNamed } from "../../kinds/registry.ts";
import { DEFAULT_DIALECT } from "../../notes/dialects/registry.ts";
import { readingsOf } from "../../notes/sentences/readings.ts";
import { createPassageTest } from "../../text/passage-finder.ts";
import type { Labels } from "../task.ts";
import type { QueryRecord } from "./records.ts";

/** An answer that still holds its query's text is found by matching words, however poor the engine. */
export function findLeak(
  { kind, query, expected_notes: [answer] }: QueryRecord,
  corpus: Documents,
  holdsQuery = kindNamed(kind)?.holdsQuery ?? noteHolds,
): Problem | undefined {
  const heldOut = kindNamed(kind)?.heldOut;
  const path = answer !== undefined && heldOut ? corpus.find(answer) : undefined;
  const isHeld = path !== undefined && holdsQuery(textOf(corpus, path) ?? "", query);
  return isHeld ? { code: "unmasked", message: `${answer} still holds the query's text` } : undefined;
}

/** A note's records come one after another, so the last note's tests are kept. */
const testsOf = memoizeFew(1, (note: string) => {
  const [typed, seen] = readingsOf(note, DEFAULT_DIALECT);
  return (seen === typed ? [typed] : [typed, seen]).map(createPassageTest);
});

function noteHolds(note: string, query: string): boolean {
  return testsOf(note).some((holds) => holds(query));
}

/** Whether a text is the original of the answer to a held-out query. */
export function showsQuery(text: string, { kind, query }: Pick<QueryRecord, "kind" | "query">): boolean {
  return (kindNamed(kind)?.showsQuery ?? noteHolds)(text, query);
}

/** What was held out, if most of it is still there: then this is the original, and not a copy that someone edited. */
export function findUnmasked({ entries, corpus }: Labels<QueryRecord, Documents>): string | undefined {
  const heldOut = entries.map(({ record }) => record).filter(({ kind }) => kindNamed(kind)?.heldOut);
  const leaked = heldOut.filter((record) => findLeak(record, corpus, kindNamed(record.kind)?.showsQuery));
  return leaked.length * 2 > heldOut.length ? kindNamed(leaked[0]?.kind)?.heldOut : undefined;
}
