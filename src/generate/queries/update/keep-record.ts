// Brings a person's record up to date. Its query always stays, and a label that has no place any more is taken off.
import type { Documents } from "../../../corpus/corpus.ts";
import type { Problem } from "../../../io/warnings.ts";
import { findLeak } from "../../../tasks/search/held-out.ts";
import { findQueryFault, hasAnswer, markLabelled, type QueryRecord, spansOf } from "../../../tasks/search/records.ts";
import { excerpt } from "../../../text/fold.ts";
import { type Lineage, QUERY_REPAIR } from "./lineage.ts";

export interface KeptRecord {
  record: QueryRecord;
  /** What was taken off, or may no longer be right. */
  losses: Problem[];
  /** Whether that was because its answer holds the query's text. */
  hasLeaked?: true;
}

/** `twin` is what the generator makes today under the record's id. */
export function keepRecord(
  old: QueryRecord,
  twin: QueryRecord | undefined,
  { follow, isGuessed, returnedTo }: Lineage,
  notes: Documents,
): KeptRecord {
  const losses: Problem[] = [];
  const report = (code: string, what: string): void => {
    losses.push({ code, message: `"${excerpt(old.query)}" (${old.id}) ${what}` });
  };

  const isPresent = (path: string): boolean => follow(path) !== undefined;
  let record = keepLabels(old, isPresent);
  const gone = [...new Set([...old.expected_notes, ...Object.keys(old.relevance ?? {})])].filter(
    (path) => !isPresent(path),
  );
  if (gone.length > 0) {
    const isLeftOpen = hasAnswer(old) && !hasAnswer(record);
    if (isLeftOpen) record = unlabel(record, gone);
    report(
      "lost-answer",
      `${isLeftOpen ? "is unlabelled" : "has lost a label"}: no note has taken the place of ${gone.join(", ")}`,
    );
  }

  for (const path of record.expected_notes.filter(isGuessed))
    report("guessed-answer", `went from ${path} to ${follow(path)} by the title alone. Check that it still answers`);

  record = QUERY_REPAIR.repairRecord(record, follow, notes).record;
  const returned = returnedTo(old);
  if (returned.length > 0) record = markLabelled({ ...record, expected_notes: returned });
  const leak = findLeak(record, notes);
  if (leak) {
    report("lost-answer", `is unlabelled: ${leak.message}`);
    return { record: unlabel(record, record.expected_notes), losses, hasLeaked: true };
  }

  const spans = spansOf(record);
  const fitting = spans.filter((span) => !findQueryFault({ ...record, expected_spans: [span] }, notes));
  if (fitting.length === spans.length) return { record, losses };
  const generated = twin?.expected_spans?.filter(({ note_path }) => record.expected_notes.includes(note_path)) ?? [];
  const left = fitting.length > 0 ? fitting : generated;
  report(
    "lost-span",
    `had a passage that is gone from its note${left === generated && left.length > 0 ? ", and has the generated one" : ""}`,
  );
  return { record: { ...record, expected_spans: left.length > 0 ? left : undefined }, losses };
}

function keepLabels(record: QueryRecord, isKept: (path: string) => boolean): QueryRecord {
  const { expected_notes, expected_spans, relevance } = record;
  const spans = expected_spans?.filter(({ note_path }) => isKept(note_path));
  return {
    ...record,
    expected_notes: expected_notes.filter(isKept),
    expected_spans: spans?.length === 0 && expected_spans?.length !== 0 ? undefined : spans,
    relevance: relevance && Object.fromEntries(Object.entries(relevance).filter(([path]) => isKept(path))),
  };
}

/** As an imported question whose note is unknown: scoring leaves it out, and the review page asks for its answer. */
function unlabel(record: QueryRecord, answers: string[]): QueryRecord {
  const labels = { expected_notes: [], expected_spans: undefined, relevance: undefined, reviewed: undefined };
  return { ...record, ...labels, unlabelled: true, given_answers: answers };
}
