// The same queries put to one engine after another. A trial keeps only what the gate reads, which is a small part of
// the work of `search`.
import type { Corpus } from "../../corpus/corpus.ts";
import type { LoadedCases } from "../../datasets/load-cases.ts";
import { lazy } from "../../io/collections.ts";
import { judgeAnswers } from "../../metrics/ranking/judged-ranking.ts";
import { rankingMetrics } from "../../metrics/ranking/registry.ts";
import { toItem } from "../../tasks/ranking/judge.ts";
import type { Judgment } from "../../tasks/ranking/judgment.ts";
import type { RankingFields, RankingItem } from "../../tasks/ranking/results.ts";
import type { ObservedItem, Pair } from "../../tasks/results.ts";
import { search } from "../../tasks/search/index.ts";
import { type Gate, measureOverall } from "../gate/changes.ts";
import { judgePairs } from "../gate/verdict.ts";
import { observeItem } from "../grouping.ts";
import type { Comparison } from "../result.ts";
import type { EngineSetup } from "./engines.ts";

const K = 10;
export const METRIC = `ndcg@${K}`;

/** One engine's answer to one query. */
export interface Answered {
  results: string[];
  /** Its `results` may be those of another engine that scored alike. */
  item: RankingItem;
  observed: ObservedItem;
}

/** What the gate makes of a broken engine, on some of the queries. */
export interface Outcome {
  /** In the mean of the metric. */
  change: number;
  hasLosses(): boolean;
  verdict(): Comparison["verdict"];
}

export class Trials {
  readonly requests: EngineSetup["requests"];
  readonly unanswered: readonly RankingItem[];
  private readonly cases: readonly Judgment[];
  private readonly metrics = rankingMetrics(K).filter(({ name }) =>
    [METRIC, ...search.results.guardMetrics].includes(name),
  );

  constructor({ cases, datasetOf }: Pick<LoadedCases<Judgment>, "cases" | "datasetOf">, corpus: Corpus) {
    this.cases = cases;
    this.requests = cases.map(({ query, ignored }) => ({ query, k: K + ignored.size }));
    this.unanswered = cases.map((judgment) => ({ dataset: datasetOf.get(judgment.id), ...toItem(judgment, corpus) }));
  }

  /** Most faults change few scores, so what they leave as it was is taken from the `sound` engine's answers. */
  judge(rankings: readonly string[][], sound: readonly Answered[]): Answered[] {
    return rankings.map((found, index) => this.judgeOne(found, index, sound[index]));
  }

  private judgeOne(found: string[], index: number, sound: Answered | undefined): Answered {
    const { ignored, grades } = this.cases[index] as Judgment;
    const results = ignored.size === 0 ? found : found.filter((note) => !ignored.has(note)).slice(0, K);
    if (sound && scoresAlike(results, sound.item.results, grades))
      return { results, item: sound.item, observed: sound.observed };

    const answers = grades.size > 0 ? judgeAnswers(results, grades) : undefined;
    const metrics: RankingItem["metrics"] = {};
    for (const metric of this.metrics) {
      const value = metric.valueFor({ answers, hasAbstained: results.length === 0 });
      if (value !== undefined) metrics[metric.name] = value;
    }
    const item = { ...(this.unanswered[index] as RankingItem), results, rank: answers?.hits[0] ?? null, metrics };
    return { results, item, observed: observeItem(search, item) };
  }
}

/** Whether two rankings differ in wrong notes only. Returning nothing counts for a query that has no answer. */
function scoresAlike(one: readonly string[], other: readonly string[], grades: Judgment["grades"]): boolean {
  if (grades.size === 0) return (one.length === 0) === (other.length === 0);
  for (const note of grades.keys()) if (one.indexOf(note) !== other.indexOf(note)) return false;
  return true;
}

/** The whole gate is slow, so it is asked only where the change in the mean leaves its verdict open. */
export function compareTrials(runs: Pair<readonly Answered[]>, indices: readonly number[], gate: Gate): Outcome {
  const pairsOf = <Part>(partOf: (answered: Answered) => Part, some = indices): Pair<Part>[] =>
    some.map((index) => ({
      baseline: partOf(runs.baseline[index] as Answered),
      candidate: partOf(runs.candidate[index] as Answered),
    }));
  const observedPairs = lazy(() => pairsOf(({ observed }) => observed));
  const changed = indices.filter((index) => runs.baseline[index]?.observed !== runs.candidate[index]?.observed);
  const overall = changed.length > 0 ? measureOverall(observedPairs(), gate)?.figures : undefined;
  const hasLosses = lazy(() =>
    pairsOf(wholeItemOf, changed).some(({ baseline, candidate }) =>
      search.results.compareItems(baseline, candidate, METRIC).some(({ direction }) => direction === "worse"),
    ),
  );
  function verdict(): Comparison["verdict"] {
    if (overall?.regressed) return "regressed";
    if (!hasLosses()) return "passed";
    const pairs = pairsOf(wholeItemOf);
    const fieldsOf = (run: keyof Pair): RankingFields => ({ k: K, items: pairs.map((pair) => pair[run]) });
    const fields = { baseline: fieldsOf("baseline"), candidate: fieldsOf("candidate") };
    return judgePairs(search, fields, pairs, gate, { observed: observedPairs() }).verdict;
  }
  return { change: overall?.change.mean ?? 0, hasLosses, verdict };
}

function wholeItemOf({ item, results }: Answered): RankingItem {
  return item.results === results ? item : { ...item, results };
}
