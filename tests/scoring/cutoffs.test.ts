import { join } from "node:path";
import { compareResults, rankResults, rankSystems, scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { ROOT } from "../support/cli.ts";
import { numberedSet } from "../support/vaults.ts";

/** Query n has its answer at rank n + 1. */
const inOrder = () => () => Array.from({ length: 40 }, (_, n) => `n${n}.md`);
const plain = numberedSet(40);
const graded = numberedSet(40, (n) => ({ relevance: { [`n${n}.md`]: 3, [`n${(n + 2) % 40}.md`]: 1 } }));
const score = (set, options = {}) => scoreSearch({ ...set, system: inOrder, k: 30, ...options });
const withoutGrades = (result) => ({ ...result, items: result.items.map(({ grades, ...item }) => item) });

test("a result has each metric at k, and at the cut-off that is asked for", async () => {
  const { metrics } = await score(plain, { metric: "recall@7" });
  expect(Object.keys(metrics).filter((name) => /^recall|@30$/.test(name))).toEqual([
    "hit@30",
    "precision@30",
    "recall@5",
    "recall@7",
    "recall@10",
    "recall@30",
    "ndcg@30",
  ]);
  expect([metrics["recall@7"].mean, metrics["recall@30"].mean]).toEqual([7 / 40, 30 / 40]);
});

test.each([
  ["hit@7", "hit@7"],
  ["precision@7", "precision@7"],
  ["recall@7", "recall@7"],
  ["ndcg@7", "ndcg@7"],
  ["mrr@7", "mrr"],
  ["map@7", "map"],
])("%s of a stored result is %s of a run with that k", async (metric, atK) => {
  const [deep, shallow] = [await score(graded), await score(graded, { k: 7 })];
  expect(compareResults(deep, deep, { metric }).overall.baseline).toBeCloseTo(shallow.metrics[atK].mean, 12);
});

test("systems and stored results are ranked at any cut-off", async () => {
  const systems = { inOrder, onlyFirst: () => () => ["n0.md"] };
  const live = await rankSystems({ ...plain, systems, metric: "recall@7" });
  const stored = rankResults(live.results, { metric: "recall@3" });
  expect([live, stored].map(({ ranking }) => ranking.map(({ mean }) => mean * 40))).toEqual([
    [7, 1],
    [3, 1],
  ]);
});

test("a cut-off above k is refused before the system starts, and one that is no number is no metric", async () => {
  const baseline = await score(plain);
  const system = () => expect.unreachable();
  await expect(score(plain, { baseline, system, metric: "recall@31" })).rejects.toThrow(/--k is 30/);
  for (const metric of ["recall@0", "recall@07", "recall@2.5", "passage_mrr@3"])
    expect(() => compareResults(baseline, baseline, { metric })).toThrow(/--metric takes one of/);
});

test("a baseline without grades takes them from the candidate, and none are made up", async () => {
  const result = await score(graded);
  const [stored, metric] = [withoutGrades(result), "ndcg@7"];
  expect(compareResults(stored, result, { metric })).toEqual(compareResults(result, result, { metric }));
  expect(() => compareResults(stored, stored, { metric })).toThrow(/needs the grades of q0/);
  expect(compareResults(stored, stored, { metric: "recall@7" }).verdict).toBe("passed");
});

test.each(["search", "links"])("a %s result of the first release is compared at any cut-off", (task) => {
  const stored = join(ROOT, `tests/fixtures/format-v1/${task}.result.json`);
  expect(compareResults(stored, stored, { metric: "ndcg@3" })).toMatchObject({ metric: "ndcg@3", verdict: "passed" });
});
