// Puts a person's work into the queries that are generated today.
import type { Documents } from "../../../corpus/corpus.ts";
import { editedMarkOf, markOf } from "../../../datasets/marks.ts";
import { addTo } from "../../../io/collections.ts";
import { editJson } from "../../../io/json-values.ts";
import type { Problem } from "../../../io/warnings.ts";
import { isUnlabelled, type QueryRecord } from "../../../tasks/search/records.ts";
import type { Entry } from "../../../tasks/task.ts";
import type { Author, Authorship } from "./authorship.ts";
import { keepRecord, relabel } from "./keep-record.ts";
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
  /** The notes that were followed to a new path. */
  moved: { from: string; to: string }[];
}

/** A record of the new dataset, with its text if that is known. */
export interface Line {
  record: QueryRecord;
  source?: string;
}

export interface Merge {
  /** In the order of the generated queries. The others follow, in the order that they had. */
  lines: Line[];
  /** By id, for the generated records whose mark is not simply that of today's query. `undefined` takes it away. */
  marks: Map<string, string | undefined>;
  /** By the path that a note had, the ids of the records that were left unlabelled when it went. */
  awaited: Map<string, string[]>;
  losses: Problem[];
  summary: UpdateSummary;
}

interface Sides {
  previous: Previous;
  authorship: Authorship;
  lineage: Lineage;
  /** Today's queries by id, in order. */
  fresh: ReadonlyMap<string, QueryRecord>;
  /** As a system will see them. */
  notes: Documents;
}

export function mergeRecords({ previous, authorship, lineage, fresh, notes }: Sides): Merge {
  const kept = { edited: 0, accepted: 0, deleted: 0, own: 0 };
  const moved = lineage.moves.map(([from, to]) => ({ from, to }));
  const summary: UpdateSummary = { kept, added: 0, refreshed: 0, unchanged: 0, dropped: 0, moved };
  const merge: Merge = { lines: [], marks: new Map(), awaited: new Map(), losses: [], summary };
  const returned = listReturnedAnswers(lineage);
  const sourceOf = ({ index }: Entry<QueryRecord>): string => previous.sources[index]?.source as string;
  const rewrite = (entry: Entry<QueryRecord>, record: QueryRecord): Line => ({
    record,
    source: editJson(sourceOf(entry), entry.record, record),
  });

  function keepWork(entry: Entry<QueryRecord>, author: Author): Line {
    const { id, record: old } = entry;
    const { record, losses } = keepRecord(old, fresh.get(id), lineage.follow, notes);
    merge.losses.push(...losses);
    merge.marks.set(id, author === "edited" ? editedMarkOf(old) : undefined);
    if (isUnlabelled(record)) {
      for (const path of old.expected_notes) if (lineage.lost.has(path)) addTo(merge.awaited, path, id);
    }
    const answers = isUnlabelled(old) && returned.get(id);
    return rewrite(entry, answers ? relabel(record, answers) : record);
  }

  /** An acceptance holds for the words that were accepted. It also keeps a query that is no longer drawn, while it fits. */
  function keepAcceptance(entry: Entry<QueryRecord>, twin: QueryRecord | undefined): Line | undefined {
    if (twin) return twin.query === entry.record.query ? { record: { ...twin, reviewed: true } } : undefined;
    const { record, problem } = QUERY_REPAIR.repairRecord(entry.record, lineage.follow, notes);
    if (problem) return undefined;
    merge.marks.set(entry.id, markOf(record));
    return rewrite(entry, record);
  }

  const work = new Map<string, Line>();
  const unedited = new Map<string, Entry<QueryRecord>>();
  for (const entry of previous.entries) {
    const { id, record } = entry;
    const author = authorship.of(record);
    if (author !== "generator") {
      const line = author === "accepted" ? keepAcceptance(entry, fresh.get(id)) : keepWork(entry, author);
      if (line) {
        work.set(id, line);
        kept[author]++;
        continue;
      }
    }
    if (fresh.has(id)) unedited.set(id, entry);
    else {
      merge.marks.set(id, undefined);
      summary.dropped++;
    }
  }

  // A record whose id was changed by hand, or by a move before ids were kept, still stands for its query.
  const asked = new Set([...work.values()].map(({ record }) => topicOf(record)));
  for (const [id, record] of fresh) {
    const [line, old] = [work.get(id), unedited.get(id)];
    work.delete(id);
    if (line) merge.lines.push(line);
    else if (old) {
      const [source, oldSource] = [JSON.stringify(record), sourceOf(old)];
      const isSame = source === oldSource || markOf(old.record) === markOf(record);
      // An equal line is held once.
      merge.lines.push({ record, source: source === oldSource ? oldSource : source });
      summary[isSame ? "unchanged" : "refreshed"]++;
    } else if (authorship.wasGenerated(record) || asked.has(topicOf(record))) kept.deleted++;
    else {
      merge.lines.push({ record });
      summary.added++;
    }
  }
  for (const line of work.values()) merge.lines.push(line);
  return merge;
}

function topicOf({ expected_notes, kind, topic }: QueryRecord): string {
  return JSON.stringify([expected_notes[0], kind, topic]);
}

/** By a record's id, the notes that it lost and that are back. */
function listReturnedAnswers({ notes }: Lineage): Map<string, string[]> {
  const answers = new Map<string, string[]>();
  for (const [path, { entry }] of notes) for (const id of entry?.awaited_by ?? []) addTo(answers, id, path);
  return answers;
}
