import { join } from "node:path";
import { generateLinks, generateQueries } from "gigamind-eval";
import { jsonLines, read, readRecords } from "./cli.ts";
import { scratch } from "./scratch.ts";

/** Generates queries from a folder, or from a map of files. */
export async function queriesOf(vault, options = {}) {
  const notes = typeof vault === "string" ? vault : scratch(vault);
  const dataset = join(scratch(), "queries.jsonl");
  const summary = await generateQueries({ notes, out: dataset, ...options });
  const records = readRecords(dataset);
  return { notes, dataset, summary, records, texts: records.map(({ query }) => query) };
}

/** Generates sentence queries, and the copy that lacks them. */
export async function sentencesOf(vault, options = {}) {
  const copy = join(scratch(), "notes");
  const made = await queriesOf(vault, { kinds: ["sentence"], outNotes: copy, ...options });
  return { ...made, copy, masked: (note) => read(copy, note) };
}

/** Removes every link unless told otherwise. */
export async function linksOf(vault, options = {}) {
  const notes = typeof vault === "string" ? vault : scratch(vault);
  const out = scratch();
  const [dataset, copy] = [join(out, "links.jsonl"), join(out, "notes")];
  const summary = await generateLinks({ notes, outNotes: copy, dataset, removeRatio: 1, ...options });
  return { notes, dataset, copy, summary, records: readRecords(dataset), masked: (note) => read(copy, note) };
}

export const datasetOf = (records) => join(scratch({ "dataset.jsonl": jsonLines(records) }), "dataset.jsonl");

/** `count` notes `n0.md`, `n1.md`, …, and a query `q0`, `q1`, … for each. */
export function numberedSet(count, fields = () => ({})) {
  const numbers = Array.from({ length: count }, (_, n) => n);
  return {
    notes: scratch(Object.fromEntries(numbers.map((n) => [`n${n}.md`, `Note ${n}.\n`]))),
    dataset: datasetOf(
      numbers.map((n) => ({ id: `q${n}`, query: `n${n}`, expected_notes: [`n${n}.md`], ...fields(n) })),
    ),
  };
}

/** A repeatable stream of numbers from 0 to 1. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  };
}
