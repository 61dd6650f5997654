import { join } from "node:path";
import { compareResults, scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { EXAMPLE_VAULT, ROOT } from "../support/cli.ts";
import { queriesOf } from "../support/vaults.ts";

async function scoreSpans(span) {
  const made = await queriesOf(EXAMPLE_VAULT, { kinds: ["heading"], span });
  const answers = new Map(made.records.map(({ id, expected_notes }) => [id, expected_notes[0]]));
  return scoreSearch({ ...made, system: () => (request) => [{ note: answers.get(request.id), start: 0, end: 200 }] });
}
const [headings, sections] = [await scoreSpans("heading"), await scoreSpans("section")];

test("results with different expected spans are refused for a span metric, and pair for the others", () => {
  for (const metric of ["span_iou", "span_recall"]) {
    expect(() => compareResults(headings, sections, { metric })).toThrow(/expected spans of \d+ of \d+ items differ/);
    expect(compareResults(headings, headings, { metric }).verdict).toBe("passed");
  }
  expect(compareResults(headings, sections)).toMatchObject({ verdict: "passed", pairs: headings.items.length });
});

test("a baseline that doesn't record its spans still pairs, with a notice if its dataset was another", () => {
  const stored = { ...headings, items: headings.items.map(({ span_fingerprint, ...item }) => item) };
  const options = { metric: "span_iou" };
  expect(compareResults(stored, headings, options)).toMatchObject({ pairs: stored.items.length, notices: [] });
  expect(compareResults(stored, sections, options).notices).toEqual([expect.stringContaining("expected spans")]);
});

test("a baseline of the first release fails a dead engine", async () => {
  const stored = join(ROOT, "tests/fixtures/format-v1");
  const { comparison } = await scoreSearch({
    dataset: join(stored, "queries.jsonl"),
    notes: join(stored, "vault"),
    baseline: join(stored, "search.result.json"),
    system: () => () => [],
  });
  expect(comparison).toMatchObject({ verdict: "regressed", unpaired: { baseline: 0, candidate: 0 } });
});
