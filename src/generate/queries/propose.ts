// The first half of planning, which needs the notes' facts: every query that each note could get.
import { MAX_LOOSE_VALUES } from "../../io/limits.ts";
import { Shelf } from "../../io/shelf.ts";
import type { Candidate, QueryKind, VaultContext } from "../../kinds/kind.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import type { QueryRecord } from "../../tasks/search/records.ts";
import type { QueryTag } from "./options.ts";
import { Rivalry } from "./rivals.ts";
import { tagsOfNote } from "./tags.ts";

/** A large run needs most memory well after these have gone to disk, so more of them than of other values may stay. */
const TIMES_THE_USUAL_ROOM = 2;

/** A candidate as the record that it would be. */
export type Proposal = QueryRecord & { kind: string; topic: string; expected_notes: [string]; tags: string[] };

export interface Proposals {
  /** In the order of the notes. A note's proposals are numbered from `first`. */
  byNote: { first: number; proposals: Iterable<Proposal> }[];
  /** The numbers of those that another note could answer too. */
  rivals: ReadonlySet<number>;
}

export function propose(kinds: readonly QueryKind[], context: VaultContext): Proposals {
  const proposers = kinds.map((kind) => kind.prepare(context));
  const shelf = new Shelf<Proposal>(MAX_LOOSE_VALUES * TIMES_THE_USUAL_ROOM);
  const rivalry = new Rivalry();
  const byNote = context.notes.map((note) => {
    const first = rivalry.count;
    const candidates = note.isReadable ? onePerTopic(proposers.map((proposer) => proposer(note))) : [];
    if (context.settings.sharedTopics !== "keep") for (const candidate of candidates) rivalry.add(candidate);
    const tags = candidates.length > 0 ? tagsOfNote(note, context.vault) : [];
    const proposals = candidates.map((candidate) => toRecord(candidate, note, tags));
    return { first, proposals: shelf.put(proposals) };
  });
  return { byNote, rivals: rivalry.findRivals() };
}

/** Whether the note at an index could get this query, however few it is allowed. */
export function isProposed({ byNote, rivals }: Proposals, index: number, query: string): boolean {
  const { first, proposals } = byNote[index] as Proposals["byNote"][number];
  return [...proposals].some((proposal, place) => proposal.query === query && !rivals.has(first + place));
}

/** Keeps the first candidate for each topic: a heading that repeats the title would only ask the same again. */
function onePerTopic(byKind: readonly Candidate[][]): Candidate[] {
  const firstByTopic = new Map<string, Candidate>();
  for (const candidates of byKind)
    for (const candidate of candidates)
      if (!firstByTopic.has(candidate.key)) firstByTopic.set(candidate.key, candidate);
  return [...firstByTopic.values()];
}

function toRecord(
  { id, query, span, ignoreNotes, kind, topic, isQualified, wordingTag, model }: Candidate,
  note: NoteFacts,
  noteTags: QueryTag[],
): Proposal {
  const tags: QueryTag[] = isQualified ? ["qualified", ...noteTags] : noteTags;
  return {
    id,
    query,
    answerable: true,
    expected_notes: [note.path],
    expected_spans: span && [span],
    ignore_notes: ignoreNotes,
    kind: kind.name,
    topic,
    model,
    language: note.language,
    tags: wordingTag ? [...tags, wordingTag] : tags,
  };
}
