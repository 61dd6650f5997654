import type { QueryRecord } from "../../datasets/records.ts";
import { groupBy, lazy, Tally } from "../../io/collections.ts";
import { compareText } from "../../io/paths.ts";
import type { Warning } from "../../io/warnings.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import { nameOfNote } from "../../notes/names.ts";
import type { Vault } from "../../notes/vault.ts";
import { type Locale, localesWith } from "../../text/locales.ts";
import { topicKey } from "../../text/templates.ts";
import { createIdMaker } from "../ids.ts";
import { isDate } from "./date-title.ts";
import type { Candidate, VaultContext } from "./kind.ts";
import { KINDS } from "./kinds.ts";
import type { QuerySettings, QueryTag } from "./options.ts";
import { TermIndex } from "./term-index.ts";
import { Topics } from "./topics.ts";

export interface QueryPlan {
  records: QueryRecord[];
  skipped: Tally;
  warnings: Warning[];
}

export function planQueries(vault: Vault, notes: readonly NoteFacts[], settings: QuerySettings): QueryPlan {
  const context = createContext(vault, notes, settings);
  const plan: QueryPlan = { records: [], skipped: context.skipped, warnings: [] };
  const proposers = settings.kinds.map((kind) => KINDS[kind].prepare(context));
  const proposals = notes.map((note) =>
    note.isReadable ? onePerTopic(proposers.flatMap((propose) => propose(note))) : [],
  );
  const hasTwoAnswers = settings.sharedTopics === "keep" ? new Set() : findRivals(proposals, settings);

  for (const [index, note] of notes.entries()) {
    const noteTags = tagsOfNote(note, vault);
    const tagsOf = (candidate: Candidate): QueryTag[] =>
      isQualified(candidate) ? ["qualified", ...noteTags] : noteTags;
    const eligible = (proposals[index] as Candidate[]).filter((candidate) => {
      const reason = hasTwoAnswers.has(candidate)
        ? "ambiguous"
        : tagsOf(candidate).find((tag) => settings.skip.includes(tag));
      if (reason && candidate.kind === "heading") plan.skipped.add(reason);
      if (reason === "ambiguous" && candidate.kind === "title") plan.warnings.push(sharedTitle(note));
      return !reason;
    });
    const chosen = sample(eligible, settings.maxPerNote);
    for (const candidate of eligible)
      if (candidate.kind === "heading" && !chosen.has(candidate)) plan.skipped.add("max-per-note");
    const inOrder = eligible.filter((candidate) => chosen.has(candidate)).sort((a, b) => placeOf(a) - placeOf(b));
    for (const candidate of inOrder) plan.records.push(toRecord(candidate, note, tagsOf(candidate)));
  }
  return plan;
}

function createContext(vault: Vault, notes: readonly NoteFacts[], settings: QuerySettings): VaultContext {
  const makeId = createIdMaker("q", vault.notes, settings.seed);
  const locales = localesWith(settings.addedLocale);
  const localeOf = (note: NoteFacts): Locale => locales.get(note.language) as Locale;
  return {
    vault,
    notes,
    settings,
    topics: new Topics(notes, vault.dialect, localeOf),
    terms: lazy(() => new TermIndex(notes)),
    skipped: new Tally(),
    localeOf,
    // A note gets one query per topic, so no earlier one has the same.
    idOf: (note, topic) => makeId(note.path, topic, 0),
  };
}

function onePerTopic(candidates: Candidate[]): Candidate[] {
  if (candidates.length < 2) return candidates;
  const seen = new Set<string>();
  return candidates.filter(({ key }) => seen.size < seen.add(key).size);
}

/** The queries that still equal another after qualifying. A title gives way only to another title. */
function findRivals(proposals: readonly Candidate[][], { kinds }: QuerySettings): Set<Candidate> {
  // Only bare search text can spell out another query's template.
  const hasBareText = kinds.some((kind) => kind !== "title" && kind !== "heading");
  const rivals = new Set<Candidate>();
  const claimants = new Map<string, Candidate>();
  const claim = (key: string, candidate: Candidate): void => {
    const earlier = claimants.get(key);
    if (!earlier || (candidate.kind === "title" && earlier.kind !== "title")) claimants.set(key, candidate);
    if (!earlier) return;
    if (earlier.kind !== "title" || candidate.kind === "title") rivals.add(earlier);
    if (candidate.kind !== "title" || earlier.kind === "title") rivals.add(candidate);
  };
  for (const candidates of proposals) {
    for (const candidate of candidates) {
      claim(isQualified(candidate) ? topicKey(candidate.subject) : candidate.key, candidate);
      if (hasBareText) claim(`\0${topicKey(candidate.query)}`, candidate);
    }
  }
  return rivals;
}

/** The title comes first, and the other kinds take turns. Within a kind, qualified topics come last. */
function sample(candidates: readonly Candidate[], limit: number): Set<Candidate> {
  if (candidates.length <= limit) return new Set(candidates);
  const drawOrder = (a: Candidate, b: Candidate): number =>
    Number(isQualified(a)) - Number(isQualified(b)) || compareText(a.id, b.id);
  const turns = [...groupBy(candidates, ({ kind }) => kind).values()].flatMap((ofKind) =>
    ofKind.sort(drawOrder).map((candidate, turn) => ({ candidate, turn: candidate.kind === "title" ? -1 : turn })),
  );
  turns.sort((a, b) => a.turn - b.turn || drawOrder(a.candidate, b.candidate));
  return new Set(turns.slice(0, limit).map(({ candidate }) => candidate));
}

function isQualified({ subject, topic }: Candidate): boolean {
  return subject !== topic;
}

function placeOf({ span }: Candidate): number {
  return span?.start ?? -1;
}

function tagsOfNote(note: NoteFacts, vault: Vault): QueryTag[] {
  const tags: QueryTag[] = note.isBlank ? ["empty-note"] : [];
  if (isDate(note.title) || isDate(nameOfNote(note.path, vault.dialect))) tags.push("date-title");
  return tags;
}

function sharedTitle({ path, title }: NoteFacts): Warning {
  const message = `no title query: another note is called "${title}" too, and its path doesn't tell them apart`;
  return { code: "shared-title", file: path, message };
}

function toRecord(
  { id, query, span, ignoreNotes, kind, topic }: Candidate,
  note: NoteFacts,
  tags: QueryTag[],
): QueryRecord {
  return {
    id,
    query,
    answerable: true,
    expected_notes: [note.path],
    expected_spans: span && [span],
    ignore_notes: ignoreNotes,
    kind,
    topic,
    language: note.language,
    tags,
  };
}
