// A long text is read in pieces, which must make no difference.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { datasetOf, queriesOf, sentencesOf } from "../support/vaults.ts";

const REST = "then the lid comes up and the pots come out one by one onto the long shelf by the door";
const numbers = (count) => Array.from({ length: count }, (_, n) => n);
const sentenceOf = (n) => `The kiln with the number ${n} must cool for a whole day.`;
/** Every line ends inside a sentence, and so does every piece. */
const wrapped = (sentences) =>
  sentences.map((text) => text.replace(" must", `${" -".repeat(150)}\nmust`).replaceAll("o", "<b>o</b>")).join(" ");

test("a sentence is found wherever a long text has it, and a long answer that holds it is not scored", async () => {
  const all = numbers(500);
  const files = Object.fromEntries(all.map((n) => [`n${n}.md`, `${sentenceOf(n)}\n\n${REST}\n`]));
  const long = wrapped(all.slice(1).map(sentenceOf));
  expect(long.length).toBeGreaterThan(2 * 65_536);
  const { texts, dataset, copy } = await sentencesOf({ ...files, "all.txt": long });
  expect(texts).toEqual([sentenceOf(0)]);

  writeFileSync(join(copy, "n0.md"), `${long}\n${wrapped([sentenceOf(0)])}\n${long}`);
  await expect(scoreSearch({ notes: copy, dataset })).rejects.toThrow("sentences");
});

test("every word of a long note counts, for keywords and for bm25", async () => {
  const filler = "and so on\n".repeat(20_000);
  const files = { "a.md": `${filler}\nporcelain stoneware celadon\n\n${filler}`, "b.md": "clay", "c.md": "ash" };
  const { texts } = await queriesOf(files, { kinds: ["keywords"] });
  expect(texts.map((text) => text.split(" ").sort())).toEqual([["celadon", "porcelain", "stoneware"]]);
  const dataset = datasetOf([{ id: "q", query: "celadon", expected_notes: ["a.md"] }]);
  expect((await scoreSearch({ notes: scratch(files), dataset })).metrics.mrr.mean).toBe(1);
});
