// What a program without types gets wrong.
import { compareResults, GigamindError, rankResults, scoreSearch, writeReports } from "gigamind-eval";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { numberedSet } from "../support/vaults.ts";

const inputs = numberedSet(3);

test.each([
  [/Await it/, (result) => scoreSearch({ ...inputs, baseline: Promise.resolve(result) })],
  [/--json prints lacks/, ({ items, ...printed }) => compareResults(printed, { items, ...printed })],
  [/Expected a result/, () => writeReports("eval/report", { out: scratch() })],
  [/Expected a result/, (result) => rankResults([result, undefined])],
  [/takes a list/, (result) => rankResults(result, result)],
  [/system takes a function/, () => scoreSearch({ ...inputs, system: { builtin: "titles" } })],
  [/not the text "5"/, () => scoreSearch({ ...inputs, k: "5" })],
])("a slip is a GigamindError that matches %s", async (message, call) => {
  const error = await scoreSearch(inputs)
    .then(call)
    .catch((thrown) => thrown);
  expect([error instanceof GigamindError, error.message]).toEqual([true, expect.stringMatching(message)]);
});

test("null is no baseline", async () => {
  expect((await scoreSearch({ ...inputs, baseline: null })).comparison).toBeUndefined();
});

test("a system that fails to close keeps its score", async () => {
  const close = () => Promise.reject(new Error("busy"));
  const system = () => Object.assign(({ query }) => [`${query}.md`], { close });
  expect((await scoreSearch({ ...inputs, system })).metrics.mrr.mean).toBe(1);
});

test.each([
  ["a thrown object", () => Promise.reject({ status: 500, message: "index is down" })],
  ["a returned error", () => ({ error: new Error("index is down") })],
])("%s shows its message", async (_, respond) => {
  expect((await scoreSearch({ ...inputs, system: () => respond })).errors[0].message).toContain("index is down");
});
