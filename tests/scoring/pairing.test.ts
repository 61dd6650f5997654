import { join } from "node:path";
import { compareResults, scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { EXAMPLE_VAULT, ROOT } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { datasetOf, numberedSet, queriesOf } from "../support/vaults.ts";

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

test("a kind whose queries were drawn anew is a doubt if they do worse, and else is mentioned", async () => {
  const score = (draw, missed) => {
    const set = numberedSet(60, (n) => (n < 12 ? { id: `${draw}${n}`, kind: "keywords" } : { kind: "title" }));
    const answer = ({ query }) => (Number(query.slice(1)) < missed ? [] : [`${query}.md`]);
    return scoreSearch({ ...set, system: () => answer });
  };
  const baseline = await score("old", 0);
  expect(compareResults(baseline, await score("new", 6))).toMatchObject({
    verdict: "inconclusive",
    doubts: [expect.stringMatching(/1\.000 to 0\.500 for kind keywords, but only 0 of the baseline's 12 queries/)],
  });
  expect(compareResults(baseline, await score("new", 0))).toMatchObject({
    verdict: "passed",
    notices: [expect.stringContaining("0 of the baseline's 12 queries of the kind keywords")],
  });
});

test("a note that no result holds any more is a doubt, even if its queries were drawn anew", async () => {
  const score = (draw, lost) => {
    const set = numberedSet(60, (n) => (n < 3 ? { id: `${draw}${n}`, query: "n0", expected_notes: ["n0.md"] } : {}));
    const answer = ({ query }) => (query === lost ? [] : [`${query}.md`]);
    return scoreSearch({ ...set, system: () => answer });
  };
  const baseline = await score("old");
  expect(compareResults(baseline, await score("new")).verdict).toBe("passed");
  expect(compareResults(baseline, await score("new", "n0")).doubts).toEqual([
    expect.stringMatching(/holds n0\.md any/),
  ]);
  const { vanished, doubts } = compareResults(baseline, await score("old", "n0"));
  expect([vanished, doubts.join()]).toEqual([["n0.md"], expect.not.stringContaining("n0.md")]);
});

test("names in another Unicode form neither vanish nor hide a note that does", async () => {
  const names = ["Café.md", "Crème.md", "가마.md", ...Array.from({ length: 60 }, (_, n) => `n${n}.md`)];
  const dataset = datasetOf(
    names.flatMap((name) => [1, 2, 3].map((n) => ({ id: name + n, query: `${name} ${n}`, expected_notes: [name] }))),
  );
  const score = (form, lost) => {
    const notes = scratch(Object.fromEntries(names.map((name) => [name.normalize(form), "Text."])));
    const answer = ({ query }) => [query.split(" ")[0]].filter((name) => name !== lost);
    return scoreSearch({ dataset, notes, system: () => answer });
  };
  const baseline = await score("NFC");
  expect(compareResults(baseline, await score("NFD")).verdict).toBe("passed");
  expect(compareResults(baseline, await score("NFD", "n0.md"))).toMatchObject({
    verdict: "regressed",
    vanished: ["n0.md"],
  });
});

test("new notes that never come back are a doubt, unless as many of the old ones didn't", async () => {
  const score = (count, isIndexed) => {
    const answer = ({ query }) => (isIndexed(Number(query.slice(1))) ? [`${query}.md`] : []);
    return scoreSearch({ ...numberedSet(count), system: () => answer });
  };
  const baseline = await score(30, () => true);
  expect(compareResults(baseline, await score(36, () => true)).verdict).toBe("passed");
  expect(compareResults(baseline, await score(36, (n) => n !== 33)).verdict).toBe("passed");
  expect(compareResults(baseline, await score(36, (n) => n < 30))).toMatchObject({
    verdict: "inconclusive",
    doubts: [expect.stringContaining("no result holds 6 of the 6 files that the baseline didn't ask for")],
  });
  const isEven = (n) => n % 2 === 0;
  expect(compareResults(await score(30, isEven), await score(36, isEven)).verdict).toBe("passed");
});

test.each([
  ["that are empty", (n) => ({ path: `new${n}.md`, tags: ["empty-note"] }), false],
  ["below a folder that never came back", (n) => ({ path: `drafts/2031/${n}.md` }), false],
  ["in one folder, among many that do", (n) => ({ path: n < 6 ? `ovens/${n}.md` : `found${n}.md` }), true],
])("missed new notes are a doubt only if nothing explains them: those %s", async (_, added, isDoubted) => {
  const old = Array.from({ length: 40 }, (_, n) => ({ path: n < 8 ? `drafts/${n}.md` : `found/${n}.md` }));
  const score = (notes) =>
    scoreSearch({
      notes: scratch(Object.fromEntries(notes.map(({ path }) => [path, "Text."]))),
      dataset: datasetOf(notes.map(({ path, tags }) => ({ id: path, query: path, expected_notes: [path], tags }))),
      system: () => (request) => [request.query].filter((path) => path.startsWith("found")),
    });
  const { doubts } = compareResults(
    await score(old),
    await score([...old, ...Array.from({ length: 30 }, (_, n) => added(n))]),
  );
  expect(doubts).toEqual(isDoubted ? [expect.stringContaining("6 of the 6 files in ovens/")] : []);
});
