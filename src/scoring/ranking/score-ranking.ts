import { type Judgment, type LabelledVault, loadLabelledVault } from "../../datasets/judgments.ts";
import type { NoteTask } from "../../datasets/labels.ts";
import { GigamindError } from "../../io/errors.ts";
import { checkCount, checkNumber } from "../../io/options.ts";
import type { VaultOptions } from "../../notes/vault.ts";
import { linkBaselines, searchBaselines } from "../../systems/baselines/note-baselines.ts";
import { type BuiltInSystems, connect, nameOfSystem, type SystemChoice } from "../../systems/connect.ts";
import type { Connection, LinkRequest, LinkSystem, SearchRequest, SearchSystem } from "../../systems/system.ts";
import { finishResult } from "../finish-result.ts";
import { resolveScoreSettings, type ScoreOptions, takeSample } from "../options.ts";
import type { RankingItem, RankingResult } from "../result.ts";
import { type Pacing, runSystem } from "../run-system.ts";
import { toExcerpt, toItem, toLinkRequest, toSearchRequest } from "./items.ts";
import {
  ABSTENTION_METRICS,
  rankingMetricNames,
  SPAN_METRICS,
  scoreAbstention,
  scoreRanking,
  scoreSpans,
} from "./metrics.ts";
import { Ranker, type Ranking } from "./ranker.ts";

export const DEFAULT_K = 10;

interface RankingOptions extends ScoreOptions, VaultOptions {
  /** How many results count. Defaults to 10. */
  k?: number;
  /** A reply with no result above this score is an abstention. */
  minScore?: number;
}

export interface ScoreSearchOptions extends RankingOptions {
  /** A function, or anything that `--system` takes. Defaults to `bm25`. */
  system?: SearchSystem | string;
}

export interface ScoreLinksOptions extends RankingOptions {
  /** A function, or anything that `--system` takes. Defaults to `mention`. */
  system?: LinkSystem | string;
}

interface RankingTask<Request> {
  name: NoteTask;
  baselines: (vault: LabelledVault["store"]["vault"]) => BuiltInSystems<Request>;
  toRequest: (judgment: Judgment, k: number, store: LabelledVault["store"]) => Request;
}

/** Scores a search engine. A system that fails gives a result with `errors`; bad input throws. */
export function scoreSearch(options: ScoreSearchOptions): Promise<RankingResult> {
  return score(
    { name: "search", baselines: searchBaselines, toRequest: toSearchRequest },
    options.system ?? "bm25",
    options,
  );
}

/** Scores a link suggester against the masked copy of a vault. */
export function scoreLinks(options: ScoreLinksOptions): Promise<RankingResult> {
  return score(
    { name: "links", baselines: linkBaselines, toRequest: toLinkRequest },
    options.system ?? "mention",
    options,
  );
}

async function score<Request extends SearchRequest | LinkRequest>(
  task: RankingTask<Request>,
  system: SystemChoice<Request>,
  options: RankingOptions,
): Promise<RankingResult> {
  const k = checkCount("--k", options.k ?? DEFAULT_K);
  const minScore = options.minScore === undefined ? undefined : checkNumber("--min-score", options.minScore, {});
  const settings = resolveScoreSettings(options, { task: task.name, k });
  const { dataset, store, warnings, ...labelled } = await loadLabelledVault(options, [task.name]);
  const judgments = takeSample(labelled.judgments, settings);
  if (judgments.length === 0)
    throw new GigamindError(`${dataset.file} has nothing to score: every link in it dangles.`);

  const context = {
    root: store.vault.root,
    ids: new Set(dataset.entries.map(({ id }) => id)),
    headers: options.headers ?? [],
    warnings,
  };
  const connection = await connect(system, task.baselines(store.vault), context);
  const ranker = new Ranker(store);
  const toRequest = (judgment: Judgment): Request => task.toRequest(judgment, k, store);
  const items = await rankAll(connection, judgments, toRequest, { ranker, k, minScore, pacing: settings });
  if (items.every(({ error }) => error === undefined)) warnings.push(...ranker.checkPaths());
  for (const [index, item] of items.entries()) {
    if (item.rank !== 1) item.excerpt = toExcerpt(judgments[index] as Judgment, store);
  }

  const unanswerable = items.filter(
    ({ expected_notes, error }) => expected_notes.length === 0 && error === undefined,
  ).length;
  return finishResult<RankingResult>(
    { task: task.name, system: nameOfSystem(system), k, dataset_sha256: dataset.sha256, warnings, items },
    {
      metrics: [...rankingMetricNames(k), ...SPAN_METRICS, ...ABSTENTION_METRICS],
      counts: { stale: labelled.staleCount, dangling: labelled.danglingCount, unanswerable },
      settings,
      options,
    },
  );
}

/** Asks a started system for each judgment's ranking, and scores it. */
export async function rankAll<Request extends SearchRequest | LinkRequest>(
  connection: Connection<Request>,
  judgments: readonly Judgment[],
  toRequest: (judgment: Judgment) => Request,
  { ranker, k, minScore = -Infinity, pacing }: { ranker: Ranker; k: number; minScore?: number; pacing: Pacing },
): Promise<RankingItem[]> {
  const rankings: (Ranking | undefined)[] = [];
  const outcomes = await runSystem(
    connection,
    {
      count: judgments.length,
      requestAt: (index) => toRequest(judgments[index] as Judgment),
      accept(index, { results }): void {
        rankings[index] = ranker.rank(results, (judgments[index] as Judgment).ignored, k);
      },
    },
    pacing,
  );
  const names = rankingMetricNames(k);
  const hasRanges = rankings.some((ranking) => ranking?.ranges.length);
  const hasUnanswerable = judgments.some(({ grades }) => grades.size === 0);

  return judgments.map((judgment, index) => {
    const { grades, spans } = judgment;
    const item = Object.assign(toItem(judgment), outcomes[index]);
    const ranking = rankings[index];
    if (!ranking) return item;
    item.results = ranking.notes;
    item.rank = ranking.notes.findIndex((note) => grades.has(note)) + 1 || null;
    if (grades.size > 0) item.metrics = scoreRanking(ranking.notes, grades, names);
    if (grades.size > 0 && hasRanges && spans.length > 0)
      Object.assign(item.metrics, scoreSpans(spans, ranking.ranges));
    if (hasUnanswerable) Object.assign(item.metrics, scoreAbstention(ranking.confidence <= minScore, grades.size > 0));
    return item;
  });
}
