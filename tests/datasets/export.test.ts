import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { exportDataset, scoreSearch, writeReports } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, EXAMPLE_VAULT, read, readRecords } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { testWith } from "../support/tools.ts";
import { datasetOf, linksOf, queriesOf } from "../support/vaults.ts";

const notes = scratch({ "가마 100%.md": "---\ntitle: Kiln\n---\nHot.\n", "b.md": "Cold.\n" });
const dataset = datasetOf([
  { id: "q 1", query: "hot\tand\ncold", expected_notes: ["가마 100%.md"], relevance: { "b.md": 2 } },
  { id: "q2", query: "none", answerable: false, expected_notes: [] },
]);

test("TREC ids are percent-encoded, and what the format can't hold is counted", () => {
  const out = scratch();
  const { json } = cli(["export", "--dataset", dataset, "--notes", notes, "--format", "trec", "--out", out, "--json"]);
  expect(read(out, "qrels.txt")).toBe("q%201 0 가마%20100%25.md 1\nq%201 0 b.md 2\n");
  expect(read(out, "topics.tsv")).toBe("q%201\thot and cold\n");
  expect(json.warnings).toMatchObject([{ code: "not-exported", message: "unanswerable queries left out: 1" }]);
});

test("BEIR has the corpus, the queries, both forms of qrels and a card", async () => {
  const out = scratch();
  await exportDataset({ dataset, notes, format: "beir", out });
  expect(readRecords(out, "corpus.jsonl")[1]).toEqual({ _id: "가마 100%.md", title: "Kiln", text: "Hot.\n" });
  expect(readRecords(out, "queries.jsonl")).toEqual([{ _id: "q 1", text: "hot\tand\ncold" }]);
  expect(read(out, "qrels/test.tsv")).toBe("query-id\tcorpus-id\tscore\nq 1\t가마 100%.md\t1\nq 1\tb.md\t2\n");
  expect(readRecords(out, "qrels/test.jsonl")[1]).toEqual({ "query-id": "q 1", "corpus-id": "b.md", score: 2 });
  expect(read(out, "README.md").match(/config_name: \w+/g)).toEqual([
    "config_name: default",
    "config_name: corpus",
    "config_name: queries",
  ]);
});

test("the card's configs change with the data, since Hugging Face caches a folder by them", async () => {
  const configsOf = async (text) => {
    const [out, own] = [scratch(), scratch({ "가마 100%.md": text, "b.md": "" })];
    await exportDataset({ dataset, notes: own, format: "beir", out });
    return read(out, "README.md").match(/config_name: .*\n.*/g);
  };
  const [hot, again, cold] = [await configsOf("Hot."), await configsOf("Hot."), await configsOf("Cold.")];
  expect([again, hot.filter((config) => cold.includes(config))]).toEqual([hot, []]);
});

test("a link is exported as its anchor in context, and a dangling one not at all", async () => {
  const [made, out] = [await linksOf({ "a.md": "See [[b]] or [[c]].", "b.md": "" }), scratch()];
  expect(await exportDataset({ dataset: made.dataset, notes: made.copy, format: "trec", out })).toMatchObject({
    queries: 1,
  });
  expect(read(out, "topics.tsv")).toBe(`${made.records[0].id}\tSee b or c.\n`);
});

const THEIR_NAMES = {
  "hit@1": "Success@1",
  "hit@5": "Success@5",
  "hit@10": "Success@10",
  mrr: "RR",
  "precision@5": "P@5",
  "precision@10": "P@10",
  "recall@5": "R@5",
  "recall@10": "R@10",
  map: "AP",
  "ndcg@5": "nDCG@5",
  "ndcg@10": "nDCG@10",
};

testWith("ir_measures", ["--help"])(
  "ir_measures gives our figures to four decimals from our export and run",
  async () => {
    const [made, out] = [await queriesOf(EXAMPLE_VAULT, { kinds: "all" }), scratch()];
    const result = await scoreSearch(made);
    await writeReports(result, { out });
    await exportDataset({ ...made, format: "trec", out });
    const printed = execFileSync(
      "ir_measures",
      [join(out, "qrels.txt"), join(out, "run.trec"), Object.values(THEIR_NAMES).join(" "), "--places", "8"],
      { encoding: "utf8" },
    );
    const theirs = Object.fromEntries(
      printed
        .trim()
        .split("\n")
        .map((line) => line.split("\t")),
    );
    expect(read(out, "qrels.txt")).toMatch(/%20.*고려청자/s);
    for (const [ours, name] of Object.entries(THEIR_NAMES))
      expect(result.metrics[ours].mean).toBeCloseTo(Number(theirs[name]), 6);
  },
);
