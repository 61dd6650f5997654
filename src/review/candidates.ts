// Pools the notes that any system takes for an answer. Judging those finds right answers that the dataset lacks.
import { setTimeout as sleep } from "node:timers/promises";
import { addTo } from "../io/collections.ts";
import type { RankingResult } from "../scoring/result.ts";
import type { QueryRecord } from "../tasks/search/records.ts";
import { toNfc } from "../text/fold.ts";
import type { LiveSystem } from "./live-system.ts";
import { snippetOf } from "./note-view.ts";
import type { Notes } from "./notes.ts";
import type { Candidate, Pool } from "./protocol.ts";

/** As many as there are digits to pick them with. */
export const MAX_CANDIDATES = 9;
const DEPTH = 10;
const NEAR_NAMES = 3;
const BUILT_IN = "bm25";
/** After this, the page gets what there is, and asks again for the rest. */
const PATIENCE_MS = 500;
/** Of reciprocal rank fusion. It is small, so that each system's first choice is shown. */
const RANK_DAMPING = 2;

interface Ranking {
  system: string;
  notes: readonly string[];
}

export class Candidates {
  private readonly systems: readonly LiveSystem[];
  private readonly saved = new Map<string, (Ranking & { query: string })[]>();

  constructor(results: readonly RankingResult[], systems: readonly LiveSystem[]) {
    this.systems = systems;
    for (const { system, items } of results) {
      for (const { id, query, results: notes, error } of items) {
        if (error === undefined) addTo(this.saved, id, { system, notes, query });
      }
    }
  }

  /** What saved results have for a record. A ranking for another wording says nothing about this one. */
  savedRankings({ id, query }: QueryRecord): Ranking[] {
    return this.saved.get(id)?.filter((ranking) => toNfc(ranking.query) === toNfc(query)) ?? [];
  }

  /** The record's `answers` come first, then the best of the rest. */
  async pool(
    record: QueryRecord,
    answers: readonly string[],
    notes: Notes,
    ids: () => ReadonlySet<string>,
  ): Promise<Pool> {
    const { corpus } = notes;
    const [{ engine }, { rankings, ...rest }] = await Promise.all([notes.index(), this.askSystems(record, notes, ids)]);
    const builtIn = { system: BUILT_IN, notes: engine(record.query, DEPTH).map(({ note }) => note) };
    const bySystem = new Map(
      [builtIn, ...this.savedRankings(record), ...rankings].map((one) => [one.system, one.notes]),
    );

    const ranks = new Map<string, Candidate["ranks"]>();
    for (const [system, ranked] of bySystem) {
      for (const [index, written] of ranked.slice(0, DEPTH).entries()) {
        const path = corpus.find(written);
        if (path !== undefined) addTo(ranks, path, { system, rank: index + 1 });
      }
    }
    const scoreOf = (path: string): number =>
      (ranks.get(path) ?? []).reduce((sum, { rank }) => sum + 1 / (RANK_DAMPING + rank), 0);
    const fused = [...ranks.keys()].sort((a, b) => scoreOf(b) - scoreOf(a));
    const all = new Set([...answers, ...(await findGiven(record, notes)), ...fused]);
    const paths = [...all].slice(0, Math.max(MAX_CANDIDATES, answers.length + NEAR_NAMES));
    const described = await describeNotes(paths, record.query, notes);
    return { candidates: described.map((note) => ({ ...note, ranks: ranks.get(note.path) ?? [] })), ...rest };
  }

  async close(): Promise<void> {
    await Promise.all(this.systems.map((system) => system.close()));
  }

  private async askSystems(
    { id, query }: QueryRecord,
    { corpus }: Notes,
    ids: () => ReadonlySet<string>,
  ): Promise<Omit<Pool, "candidates"> & { rankings: Ranking[] }> {
    const request = { id, query, k: DEPTH };
    const patience = sleep(PATIENCE_MS, undefined, { ref: false });
    const answers = await Promise.all(
      this.systems.map((system) => Promise.race([system.ask(request, corpus, ids), patience])),
    );
    const outcome = { rankings: [] as Ranking[], waiting: [] as string[], errors: [] as string[] };
    for (const [index, system] of this.systems.entries()) {
      const answer = answers[index];
      if (!answer) outcome.waiting.push(system.name);
      else if ("notes" in answer) outcome.rankings.push({ system: system.name, notes: answer.notes });
      else {
        outcome.errors.push(`${system.name}: ${answer.error}`);
        system.forget(request);
      }
    }
    return outcome;
  }
}

export async function describeNotes(
  paths: readonly string[],
  query: string,
  { corpus, index }: Notes,
): Promise<Candidate[]> {
  const { documents } = await index();
  return paths.map((path) => {
    const title = documents.get(path)?.title;
    return {
      path,
      title: title ?? path,
      snippet: title === undefined ? [] : snippetOf(corpus, path, query),
      ranks: [],
    };
  });
}

/** The notes that an imported answer may have meant. */
async function findGiven({ given_answers = [] }: QueryRecord, { corpus, index }: Notes): Promise<string[]> {
  const { findNear } = await index();
  return given_answers.flatMap((given) => {
    const fits = corpus.findNamed(given);
    return (fits.length > 0 ? fits : findNear(given)).slice(0, NEAR_NAMES);
  });
}
