import { join } from "node:path";
import { copyTimes, countNotes } from "../inputs.ts";
import { isInstalled, type Job, measure, node, printRow } from "../measure.ts";
import type { Bench, Suite } from "../suite.ts";

const CTAGS_FLAGS = "--options=NONE -R --output-format=json --languages=Python,Java,Go,TypeScript,JavaScript -o -";

function generators(bench: Bench, notes: string): Record<"titles" | "headings" | "kinds" | "links", Job> {
  const queries = ["generate-queries", "--notes", notes, "--out", join(bench.out, "q.jsonl")];
  const links = ["--out-notes", join(bench.out, "notes"), "--dataset", join(bench.out, "l.jsonl")];
  return {
    titles: bench.writing(...queries),
    headings: bench.writing(...queries, "--include-headers"),
    kinds: bench.writing(...queries, "--kinds", "all"),
    links: bench.writing("generate-links", "--notes", notes, ...links),
  };
}

export const notes: Suite = (bench) => {
  const read = node(join(import.meta.dirname, "../read-notes.mjs"), bench.notes());
  const times = measure({ read, ...generators(bench, bench.notes()) }, bench.runs);
  const baseline = `read, hash and decode ${countNotes(bench.notes())} notes`;
  printRow("title queries", times.titles, [baseline, times.read, 3]);
  printRow("`--include-headers`", times.headings, ["the same", times.read, 6]);
  printRow("`generate-links`", times.links, ["the same", times.read, 8]);
  printRow("`--kinds all`", times.kinds, ["`--include-headers`", times.headings, 3]);
};

export const scale: Suite = (bench) => {
  const [small, large] = [generators(bench, bench.notes()), generators(bench, bench.tenTimesTheNotes())];
  const count = countNotes(bench.tenTimesTheNotes());
  for (const name of ["titles", "headings", "links", "kinds"] as const) {
    const times = measure({ small: small[name], large: large[name] }, bench.fewRuns);
    printRow(`${name}, ${count} notes`, times.large, ["a tenth of them", times.small, 12], 600);
  }
};

export const code: Suite = (bench) => {
  const source = bench.code ?? copyTimes(join(import.meta.dirname, "../../src"), bench.scratch("code"), 20);
  const entities = bench.writing("generate-entities", "--source", source, "--out", join(bench.out, "e.jsonl"));
  if (isInstalled("ctags", "--list-features")) {
    const ctags = { program: "ctags", args: [...CTAGS_FLAGS.split(" "), source] };
    const times = measure({ entities, ctags }, bench.runs);
    printRow("`generate-entities`", times.entities, ["Universal Ctags, JSON", times.ctags, 1.5]);
  } else printRow("`generate-entities` (no `ctags` to compare with)", measure({ entities }, bench.runs).entities);
};
