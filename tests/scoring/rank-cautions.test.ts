import { rankSystems, writeRanking } from "gigamind-eval";
import { expect, test } from "vitest";
import { read } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { numberedSet } from "../support/vaults.ts";

const right =
  () =>
  ({ query }) => [`${query}.md`];
const rightFor =
  (count, otherwise) =>
  () =>
  ({ query }) =>
    Number(query.slice(1)) < count ? [`${query}.md`] : otherwise;

test.each([
  ["sentence", [], ["other returned nothing for 16 of 20 generated queries"]],
  ["sentence", ["n0.md"], []],
  [undefined, [], []],
])("for the kind %s, a system whose misses are %j gets the notices %j", async (kind, miss, notices) => {
  const ranking = await rankSystems({
    ...numberedSet(20, () => ({ kind })),
    systems: { right, other: rightFor(4, miss) },
  });
  expect(ranking.notices.map((notice) => notice.split(".")[0])).toEqual(notices);
});

test("systems that return passages are told what a metric of files leaves out", async () => {
  const set = numberedSet(20, (n) => ({ expected_spans: [{ note_path: `n${n}.md`, start: 0, end: 4 }] }));
  const from = (start) => () => (request) => [{ note: request.query, start, end: start + 2 }];
  const noticesBy = async (metric) =>
    (await rankSystems({ ...set, metric, systems: { a: from(0), b: from(5) } })).notices;
  expect([await noticesBy("mrr"), await noticesBy("span_iou")]).toEqual([[expect.stringContaining("which parts")], []]);
  const large = () => (request) => [{ note: request.query, start: 0, end: 6 }];
  const { notices } = await rankSystems({ ...set, metric: "passage_recall", systems: { small: from(0), large } });
  expect(notices).toEqual([expect.stringContaining("large returns 3.0 times as much text as small")]);
});

test.each([
  [4, 1, true],
  [40, 39, false],
  [40, 10, false],
])("of %i queries, %i right ones are a tie that is not to be trusted: %s", async (count, found, isLoose) => {
  const out = scratch();
  await writeRanking(
    await rankSystems({ ...numberedSet(count), systems: { right, other: rightFor(found, ["n0.md"]) } }),
    { out },
  );
  expect(/too few to confirm even a large gap.*other/.test(read(out, "summary.md"))).toBe(isLoose);
});
