import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { countNotes, writeRun } from "../inputs.ts";
import { gigamind, isInstalled, type Job, measure, printRow, runOnce } from "../measure.ts";
import { type Bench, printScaled, type Suite } from "../suite.ts";

const RUN = { queries: 10_000, depth: 100, megabytes: 369 };
/** More than fits in one of V8's strings. */
const HUGE_RUN_BYTES = 552e6;
const TREC_MEASURES = "Success@1 Success@5 Success@10 RR P@5 P@10 R@5 R@10 AP nDCG@5 nDCG@10";

const readLines = (file: string): string[] => readFileSync(file, "utf8").trim().split("\n");

/** Makes a dataset, and gives the flags that name it and its notes. */
function generate(bench: Bench, name: string, notes: string, ...flags: string[]): [string, string, string, string] {
  const dataset = bench.scratch(`${name}.jsonl`);
  runOnce(gigamind("generate-queries", "--notes", notes, "--out", dataset, ...flags));
  return ["--dataset", dataset, "--notes", notes];
}

function engineJobs(bench: Bench, name: string, notes: string): Record<"search" | "audit" | "bm25s", Job> {
  const lookups = generate(bench, `${name}-lookups`, notes, "--include-headers");
  return {
    search: gigamind("search", ...lookups),
    audit: gigamind("audit", ...generate(bench, `${name}-all`, notes, "--kinds", "all")),
    bm25s: { program: "python3", args: [join(import.meta.dirname, "../bm25s_peer.py"), notes, lookups[1]] },
  };
}

export const search: Suite = (bench) => {
  const { bm25s, ...ours } = engineJobs(bench, "usual", bench.notes());
  const [searching, auditing] = [
    `\`search\` with \`bm25\`, ${countNotes(bench.notes())} notes`,
    "`audit` of `--kinds all`",
  ];
  if (isInstalled("python3", "-c", "import bm25s")) {
    const times = measure({ bm25s, ...ours }, bench.runs);
    printRow(searching, times.search, ["`bm25s`", times.bm25s, 0.7]);
    printRow(auditing, times.audit, ["the same", times.bm25s, 3]);
  } else {
    const times = measure(ours, bench.runs);
    printRow(`${searching} (no \`bm25s\` to compare with)`, times.search);
    printRow(auditing, times.audit);
  }
};

export const searchScale: Suite = (bench) => {
  const small = engineJobs(bench, "usual", bench.notes());
  const large = engineJobs(bench, "large", bench.tenTimesTheNotes());
  for (const name of ["search", "audit"] as const)
    printScaled(bench, `\`${name}\``, { small: small[name], large: large[name] });
};

export const runFiles: Suite = (bench) => {
  const [dataset, trec, run] = [bench.scratch("scored.jsonl"), bench.scratch("trec"), bench.scratch("run.trec")];
  const [, all] = generate(bench, "plenty", bench.notes(), "--include-headers", "--max-per-note", "10");
  // A record starts with its id, which is a hash, so the first in this order are a fair sample.
  const records = readLines(all).sort().slice(0, RUN.queries);
  writeFileSync(dataset, records.join("\n"));
  const set = ["--dataset", dataset, "--notes", bench.notes()];
  runOnce(gigamind("export", ...set, "--format", "trec", "--out", trec));
  const qrels = join(trec, "qrels.txt");
  const judgments = readLines(qrels).map((line) => line.split(" "));
  writeRun(run, judgments, RUN.depth);

  const ours = gigamind("search", ...set, "--system", `run:${run}`, "--k", String(RUN.depth));
  const job = `a run file of ${records.length} × ${RUN.depth}`;
  if (isInstalled("ir_measures", "--help")) {
    const times = measure({ ours, theirs: { program: "ir_measures", args: [qrels, run, TREC_MEASURES] } }, bench.runs);
    printRow(job, times.ours, ["`ir_measures`", times.theirs, 1], RUN.megabytes);
  } else
    printRow(
      `${job} (no \`ir_measures\` to compare with)`,
      measure({ ours }, bench.runs).ours,
      undefined,
      RUN.megabytes,
    );

  writeRun(run, judgments, Math.ceil((RUN.depth * HUGE_RUN_BYTES) / statSync(run).size));
  printRow(`a run file of ${Math.round(statSync(run).size / 1e6)} MB`, runOnce(ours));
};
