// Puts a person's work into the queries that are generated today.

import type { Documents } from "../../../corpus/corpus.ts";
import { overlapsProse } from "../../../corpus/spans.ts";
import { editedMarkOf, hashRecord, markOf } from "../../../datasets/marks.ts";
import { addTo, Tally } from "../../../io/collections.ts";
import { editJson } from "../../../io/json-values.ts";
import type { Problem } from "../../../io/warnings.ts";
import { isUnlabelled, type QueryRecord, spansOf } from "../../../tasks/search/records.ts";
import type { Entry } from "../../../tasks/task.ts";
import type { Line } from "../publish-queries.ts";
import { type Author, type Authorship, authorOfUnedited } from "./authorship.ts";
import { untagged } from "./history.ts";
import { keepRecord } from "./keep-record.ts";
import { type Lineage, QUERY_REPAIR } from "./lineage.ts";
import type { Previous } from "./previous.ts";

/** What `update` did, in records. */
export interface UpdateSummary {
  /** A person's work: generated queries that were edited, accepted or deleted, and records of their own. */
  kept: Record<"edited" | "accepted" | "deleted" | "own", number>;
  /** Of the generated queries that nobody has edited. */
  added: number;
  refreshed: number;
  unchanged: number;
  dropped: number;
  /** How many accepted queries were dropped or reworded, and so lost their acceptance. Only if there are any. */
  no_longer_accepted?: number;
  /** The notes that were followed to a new path. */
  moved: { from: string; to: string }[];
  /** The dataset's patterns of `exclude` that the ones given have replaced. Only if there are any. */
  no_longer_excluded?: string[];
}

export interface Merge {
  /** By id, what stands in the place of each of the `fresh` queries. A deleted one has nothing. */
  placed: Map<string, Line>;
  /** By id, the records that follow the generated ones, in the order that they had. */
  others: Map<string, Line>;
  /** By id, for the generated records whose mark is not simply that of today's query. `undefined` takes it away. */
  marks: Map<string, string | undefined>;
  /** By the path that a note had, the ids of the records that were left unlabelled when it went. */
  awaited: Map<string, string[]>;
  losses: Problem[];
  /** The queries that were left unlabelled because their answer holds their text. */
  leaked: string[];
  summary: UpdateSummary;
}

interface Sides {
  previous: Previous;
  authorship: Authorship;
  lineage: Lineage;
  /** Today's queries by id, but for those that take the place of an untouched one. */
  fresh: ReadonlyMap<string, QueryRecord>;
  /** What has become of the untouched records. */
  renewals: Pick<UpdateSummary, "refreshed" | "unchanged" | "dropped">;
  /** Whether a record that today's draw lacks stays while it fits, in the place of one that the draw has. */
  keepsPlace(record: QueryRecord): boolean;
  /** Whether the generator would no longer ask this of its answer: what it was made from has gone, or has a rival. */
  isRuledOut(record: QueryRecord): boolean;
  /** As a system will see them. */
  notes: Documents;
}

/** A query in the place of an untouched one needs no merging, and is only counted. The others are `fresh`. */
export function sortQueries(
  queries: Iterable<QueryRecord>,
  { untouched }: Previous,
): Pick<Sides, "fresh" | "renewals"> {
  const fresh = new Map<string, QueryRecord>();
  const renewals = { refreshed: 0, unchanged: 0, dropped: untouched.size };
  for (const record of queries) {
    const hash = untouched.get(record.id);
    if (hash === undefined) fresh.set(record.id, record);
    else {
      renewals[hash === hashRecord(record) ? "unchanged" : "refreshed"]++;
      renewals.dropped--;
    }
  }
  return { fresh, renewals };
}

export function mergeRecords(sides: Sides): Merge {
  const { previous, authorship, lineage, fresh, renewals, keepsPlace, isRuledOut, notes } = sides;
  const kept = { edited: 0, accepted: 0, deleted: 0, own: 0 };
  const moved = lineage.moves.map(([from, to]) => ({ from: untagged(from), to })).filter(({ from, to }) => from !== to);
  const summary: UpdateSummary = { kept, added: 0, ...renewals, moved };
  // Each leaves this map once it has found its place among the generated ones.
  const work = new Map<string, Line>();
  const merge: Merge = {
    placed: new Map(),
    others: work,
    marks: new Map(),
    awaited: new Map(),
    losses: [],
    leaked: [],
    summary,
  };
  const rewrite = (entry: Entry<QueryRecord>, record: QueryRecord): Line => ({
    record,
    source: editJson(previous.sources[entry.index]?.source as string, entry.record, record),
  });

  function countRenewal(old: QueryRecord, today: QueryRecord): void {
    summary[hashRecord(old) === hashRecord(today) ? "unchanged" : "refreshed"]++;
  }

  /** A merge can bring generated records without their marks. Nobody types one that is today's to the letter. */
  function authorOf(record: QueryRecord): Author {
    const [author, twin] = [authorship.of(record), fresh.get(record.id)];
    return author === "own" && twin && hashRecord(twin) === hashRecord(record) ? authorOfUnedited(record) : author;
  }

  function keepWork(entry: Entry<QueryRecord>, author: Author): Line {
    const { id, record: old } = entry;
    const { record, losses, hasLeaked } = keepRecord(old, fresh.get(id), lineage, notes);
    merge.losses.push(...losses);
    if (hasLeaked) merge.leaked.push(old.query);
    merge.marks.set(id, author === "edited" ? editedMarkOf(old) : undefined);
    if (isUnlabelled(record)) {
      for (const path of old.expected_notes) if (lineage.lost.has(path)) addTo(merge.awaited, path, id);
    }
    return rewrite(entry, record);
  }

  /** An acceptance holds for the words that were accepted. It also keeps a query that is no longer drawn, while it fits. */
  function keepAcceptance(entry: Entry<QueryRecord>, twin: QueryRecord | undefined): Line | undefined {
    if (twin) return twin.query === entry.record.query ? { record: { ...twin, reviewed: true } } : undefined;
    return keepIfFitting(entry);
  }

  function keepIfFitting(entry: Entry<QueryRecord>): Line | undefined {
    const { record, problem } = QUERY_REPAIR.repairRecord(entry.record, lineage.follow, notes);
    if (problem || isRuledOut(record)) return undefined;
    merge.marks.set(entry.id, markOf(record));
    return rewrite(entry, record);
  }

  const unedited = new Map<string, Entry<QueryRecord>>();
  // Without these, the dataset would grow with each update that keeps queries.
  const placesTaken = new Tally();
  for (const entry of previous.entries) {
    const { id, record } = entry;
    const author = authorOf(record);
    if (author !== "generator") {
      const line = author === "accepted" ? keepAcceptance(entry, fresh.get(id)) : keepWork(entry, author);
      if (line) {
        work.set(id, line);
        kept[author]++;
        if (keepsPlace(record) && !fresh.has(id)) placesTaken.add(placeOf(line.record));
        continue;
      }
      summary.no_longer_accepted = (summary.no_longer_accepted ?? 0) + 1;
    }
    if (fresh.has(id)) {
      unedited.set(id, entry);
      continue;
    }
    const line = author === "generator" && keepsPlace(record) ? keepIfFitting(entry) : undefined;
    if (line && asksProse(line.record, notes)) {
      work.set(id, line);
      placesTaken.add(placeOf(line.record));
      countRenewal(record, line.record);
    } else {
      merge.marks.set(id, undefined);
      summary.dropped++;
    }
  }

  // A record whose id was changed by hand, or by a move before ids were kept, still stands for its query.
  const asked = new Set([...work.values()].map(({ record }) => topicOf(record)));
  for (const [id, record] of fresh) {
    const [line, old] = [work.get(id), unedited.get(id)];
    work.delete(id);
    if (line) merge.placed.set(id, line);
    else if (old) {
      merge.placed.set(id, { record });
      countRenewal(old.record, record);
    } else if (authorship.wasGenerated(record) || asked.has(topicOf(record))) kept.deleted++;
    else if (placesTaken.add(placeOf(record), -1) > 0) merge.marks.set(id, undefined);
    else {
      merge.placed.set(id, { record });
      summary.added++;
    }
  }
  return merge;
}

/** The records of the new dataset. `queries` are all of today's, in order. */
export function* listLines(
  queries: Iterable<QueryRecord>,
  fresh: ReadonlyMap<string, QueryRecord>,
  { placed, others }: Merge,
): Generator<Line> {
  for (const record of queries) {
    const line = fresh.has(record.id) ? placed.get(record.id) : { record };
    if (line) yield line;
  }
  yield* others.values();
}

/** A passage that has been commented out, or made code, still has its text. */
function asksProse(record: QueryRecord, notes: Documents): boolean {
  return spansOf(record).every((span) => {
    const note = notes.read(notes.find(span.note_path) ?? span.note_path);
    return "outline" in note && overlapsProse(span, note);
  });
}

function topicOf({ expected_notes, kind, topic }: QueryRecord): string {
  return JSON.stringify([expected_notes[0], kind, topic]);
}

function placeOf({ expected_notes, kind }: QueryRecord): string {
  return JSON.stringify([expected_notes[0], kind]);
}
