// Scores engines and compares them as the commands do, but reads each dataset and its vault only once.
import type { Corpus, SearchDocument } from "../../src/corpus/corpus.ts";
import { loadCases } from "../../src/datasets/load-cases.ts";
import { judgePairs } from "../../src/scoring/gate/verdict.ts";
import type { Comparison } from "../../src/scoring/result.ts";
import { createIndexer, engineOf } from "../../src/systems/baselines/bm25.ts";
import { tokenizerFor } from "../../src/systems/baselines/term-bags.ts";
import type { LinkRequest, SearchRequest } from "../../src/systems/system.ts";
import type { RankingFields, RankingItem } from "../../src/tasks/ranking/results.ts";
import type { TaskName } from "../../src/tasks/registry.ts";
import type { Task } from "../../src/tasks/task.ts";
import type { Tokenizer } from "../../src/text/tokenizer.ts";

/** Deep enough that noise can bring a note up into the first ten. */
const DEPTH = 40;
const GATE = { metric: "ndcg@10", maxDrop: 0.02, alpha: 0.05 };

export type Ranking = { note: string; score: number }[];

export interface Bench {
  documents: readonly SearchDocument[];
  /** What the built-in engine returns for each case, with these documents in its index. */
  rank(documents: readonly SearchDocument[], tokenize?: Tokenizer): Promise<Ranking[]>;
  score(rankings: readonly Ranking[]): RankingFields;
  /** On the items that `keep` chooses, or on all. */
  compare(baseline: RankingFields, candidate: RankingFields, keep?: Keep): Comparison["verdict"];
}

export type Keep = (item: RankingItem) => boolean;

export async function openBench(task: Task<TaskName>, dataset: string, notes: string): Promise<Bench> {
  const { corpus, cases } = await loadCases([task], { dataset, notes });
  // Excerpts play no part in a verdict, and reading them would be most of the work.
  const unread: Corpus = Object.create(corpus, { read: { value: () => ({ problem: {} }) } });
  const createJudge = (): ReturnType<Task["scoring"]["createJudge"]> => task.scoring.createJudge(cases, unread, {});
  const questions = createJudge();
  const texts = cases.map((_, index) => {
    const request = questions.requestAt(index) as SearchRequest | LinkRequest;
    return "query" in request ? request.query : request.anchor;
  });
  return {
    documents: [...corpus.searchDocuments([])],
    async rank(documents, tokenize): Promise<Ranking[]> {
      const engine = engineOf(await createIndexer(tokenize ?? tokenizerFor(undefined))(documents));
      return texts.map((text) => engine(text, DEPTH));
    },
    score(rankings): RankingFields {
      const judge = createJudge();
      for (const [index, results] of rankings.entries()) judge.accept(index, { results });
      return judge.finish(rankings.map(() => ({}))).fields as RankingFields;
    },
    compare(baseline, candidate, keep = () => true): Comparison["verdict"] {
      const pairs = baseline.items.flatMap((item, index) =>
        keep(item) ? [{ baseline: item, candidate: candidate.items[index] as RankingItem }] : [],
      );
      return judgePairs(task, { baseline, candidate }, pairs, GATE).verdict;
    },
  };
}
