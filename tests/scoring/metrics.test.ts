import { join } from "node:path";
import { scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { ROOT, read } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { datasetOf } from "../support/vaults.ts";

// expected.tsv is what trec_eval 10.0 prints with -q -c; cases.tsv says what is awkward about each query.
const FIXTURES = join(ROOT, "tests/fixtures/metrics");
const OUR_NAMES = {
  success_1: "hit@1",
  success_5: "hit@5",
  success_10: "hit@10",
  recip_rank: "mrr",
  P_5: "precision@5",
  P_10: "precision@10",
  recall_5: "recall@5",
  recall_10: "recall@10",
  map: "map",
  ndcg_cut_5: "ndcg@5",
  ndcg_cut_10: "ndcg@10",
};
const table = (name) =>
  read(FIXTURES, name)
    .trim()
    .split("\n")
    .map((line) => line.split(/\s+/));
const noteOf = (id) => (id.endsWith(".md") ? id : `${id}.md`);

const grades = new Map();
for (const [query, , id, grade] of table("qrels.txt"))
  if (grade > 0) grades.set(query, { ...grades.get(query), [noteOf(id)]: Number(grade) });
const result = await scoreSearch({
  dataset: datasetOf(
    [...grades].map(([id, relevance]) => ({ id, query: id, expected_notes: Object.keys(relevance), relevance })),
  ),
  notes: scratch(
    Object.fromEntries([...table("qrels.txt"), ...table("run.txt")].map((row) => [noteOf(row[2]), "Text.\n"])),
  ),
  system: `run:${join(FIXTURES, "run.txt")}`,
  k: 1000,
});

test.each(table("cases.tsv").filter(([id]) => grades.has(id)))("%s (%s) scores as in trec_eval", (query) => {
  const { metrics } = result.items.find(({ id }) => id === query);
  const expected = table("expected.tsv").filter(([name, id]) => id === query && name in OUR_NAMES);
  expect(expected).toHaveLength(11);
  for (const [name, , value] of expected)
    expect(Math.abs(metrics[OUR_NAMES[name]] - value), name).toBeLessThan(0.000051);
});

test("a run's queries that the dataset lacks are ignored, with a warning", () => {
  expect(result.warnings.map(({ code }) => code)).toEqual(["unknown-query", "rank-order", "missing-query"]);
});
