import { groupBy, lazy, Tally } from "../../io/collections.ts";
import { compareText } from "../../io/paths.ts";
import type { Candidate, PlanReport, QueryKind, VaultContext } from "../../kinds/kind.ts";
import { Topics } from "../../kinds/vault/topics.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import type { VaultFacts } from "../../notes/read-vault.ts";
import type { Vault } from "../../notes/vault.ts";
import type { QueryRecord } from "../../tasks/search/records.ts";
import { type Locale, localesWith } from "../../text/locales.ts";
import { createIdMaker, type Origins } from "../ids.ts";
import type { VaultCuts } from "./choose-cuts.ts";
import type { QuerySettings, QueryTag } from "./options.ts";
import { findRivals } from "./rivals.ts";
import { tagsOfNote } from "./tags.ts";
import type { WrittenQueries } from "./write-with-model.ts";

export interface QueryPlan extends PlanReport {
  records: QueryRecord[];
}

/**
 * Decides which queries a vault gets, from its facts alone. Each kind proposes candidates for each note; those that
 * another note could answer too, or that the user skips, are dropped; and of the rest a note keeps as many as it may.
 * What was cut out of the copy is always asked: it has been through these checks, and is missing from its note.
 */
export function planQueries(
  vault: Vault,
  read: VaultFacts,
  settings: QuerySettings,
  cuts: VaultCuts = new Map(),
  written?: WrittenQueries,
  origins: Origins = new Map(),
): QueryPlan {
  const context = createContext(vault, read, settings, cuts, written, origins);
  const proposals = propose(settings.kinds, context);
  const rivals = settings.sharedTopics === "keep" ? new Set() : findRivals(proposals.flat());

  const records: QueryRecord[] = [];
  for (const [index, note] of read.notes.entries()) {
    if (proposals[index]?.length === 0) continue;
    const noteTags = tagsOfNote(note, vault);
    const tagsOf = (candidate: Candidate): QueryTag[] =>
      candidate.isQualified ? ["qualified", ...noteTags] : noteTags;

    const eligible: Candidate[] = [];
    for (const candidate of proposals[index] as Candidate[]) {
      const reason = rivals.has(candidate) ? "ambiguous" : tagsOf(candidate).find((tag) => settings.skip.includes(tag));
      if (reason && !candidate.kind.cutting) candidate.kind.reportDropped?.(reason, note, context.report);
      else eligible.push(candidate);
    }
    // The records take the candidates' place in memory.
    proposals[index] = [];
    const chosen = draw(eligible, settings.maxPerNote);
    for (const candidate of eligible.sort((a, b) => placeOf(a) - placeOf(b))) {
      if (chosen.has(candidate)) records.push(toRecord(candidate, note, tagsOf(candidate)));
      else candidate.kind.reportDropped?.("max-per-note", note, context.report);
    }
  }
  return { records, ...context.report };
}

/** Each note's candidates. What the kinds have prepared is let go afterwards. */
function propose(kinds: readonly QueryKind[], context: VaultContext): Candidate[][] {
  const proposers = kinds.map((kind) => kind.prepare(context));
  return context.notes.map((note) => {
    const candidates: Candidate[] = [];
    if (note.isReadable) for (const proposer of proposers) for (const one of proposer(note)) candidates.push(one);
    // An array that was pushed to has room to spare.
    return candidates.length < 2 ? candidates.slice() : onePerTopic(candidates);
  });
}

function createContext(
  vault: Vault,
  { notes, terms }: VaultFacts,
  settings: QuerySettings,
  cuts: VaultCuts,
  written: WrittenQueries | undefined,
  origins: Origins,
): VaultContext {
  const makeId = createIdMaker("q", vault.notes, settings.seed);
  const locales = localesWith(settings.addedLocale);
  const localeOf = (note: NoteFacts): Locale => locales.get(note.language) as Locale;
  return {
    vault,
    notes,
    settings,
    topics: lazy(() => new Topics(notes, vault.dialect, localeOf)),
    terms,
    report: { skipped: new Tally(), warnings: [] },
    cutsOf: (note) => cuts.get(note.path) ?? [],
    writtenFor: (note) => written?.byNote.get(note.path) ?? [],
    localeOf,
    // A note gets one query per topic, so no earlier one has the same.
    idOf(note, topic): string {
      const origin = origins.get(note.path);
      if (!origin) return makeId(note.path, topic, 0);
      const { path, title = note.title } = origin;
      // The title keeps the id of the old title, so a heading that reads like that one needs another.
      return topic === note.title ? makeId(path, title, 0) : makeId(path, topic, Number(topic === title));
    },
  };
}

/** Keeps the first candidate for each topic: a heading that repeats the title would only ask the same again. */
function onePerTopic(candidates: Candidate[]): Candidate[] {
  const firstByTopic = new Map<string, Candidate>();
  for (const candidate of candidates) if (!firstByTopic.has(candidate.key)) firstByTopic.set(candidate.key, candidate);
  return [...firstByTopic.values()];
}

/** What was cut or written comes first, then the primary kind, and the others take turns. Within a kind, qualified topics come last. */
function draw(candidates: readonly Candidate[], limit: number): Set<Candidate> {
  if (candidates.length <= limit) return new Set(candidates);
  const drawOrder = (a: Candidate, b: Candidate): number =>
    Number(a.isQualified) - Number(b.isQualified) || compareText(a.id, b.id);
  const turns = [...groupBy(candidates, ({ kind }) => kind)].flatMap(([kind, ofKind]) =>
    ofKind.sort(drawOrder).map((candidate, turn) => ({ candidate, turn: fixedTurnOf(kind) ?? turn })),
  );
  turns.sort((a, b) => a.turn - b.turn || drawOrder(a.candidate, b.candidate));
  return new Set(turns.slice(0, limit).map(({ candidate }) => candidate));
}

function fixedTurnOf({ cutting, writing, isPrimary }: QueryKind): number | undefined {
  if (cutting || writing) return -2;
  return isPrimary ? -1 : undefined;
}

/** A note's records are written in the order of their spans, after those that have none. */
function placeOf({ span }: Candidate): number {
  return span?.start ?? -1;
}

function toRecord(
  { id, query, span, ignoreNotes, kind, topic, wordingTag, model }: Candidate,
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
    kind: kind.name,
    topic,
    model,
    language: note.language,
    tags: wordingTag ? [...tags, wordingTag] : tags,
  };
}
