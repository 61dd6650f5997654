// npm run bench -- [--notes <dir>] [--code <dir>] [--only notes,scale,code,scoring,help] [--runs 5]
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { lazy } from "../src/io/collections.ts";
import { copyTimes, countNotes, generateVault, writeRun } from "./inputs.ts";
import { gigamind, isInstalled, type Job, measure, node, printRow, runOnce, TABLE_HEAD } from "./measure.ts";

const NOTES = 10_000;
const SCORED = { notes: 6000, queries: 10_000, depth: 100 };
const TREC_MEASURES = "Success@1 Success@5 Success@10 RR P@5 P@10 R@5 R@10 AP nDCG@5 nDCG@10";

const text = { type: "string" } as const;
const { values: flags } = parseArgs({ options: { notes: text, code: text, only: text, runs: text } });
const runs = Number(flags.runs ?? 5);
const work = mkdtempSync(join(tmpdir(), "gigamind-bench-"));
const vault = lazy(() => flags.notes ?? generateVault(join(work, "vault"), NOTES));
const out = join(work, "out");

/** Each run starts without the last one's output. */
function writing(...args: string[]): Job {
  return { ...gigamind(...args), prepare: () => rmSync(out, { recursive: true, force: true }) };
}

function generators(notes: string): Record<"titles" | "headings" | "kinds" | "links", Job> {
  const queries = ["generate-queries", "--notes", notes, "--out", join(out, "q.jsonl")];
  return {
    titles: writing(...queries),
    headings: writing(...queries, "--include-headers"),
    kinds: writing(...queries, "--kinds", "all"),
    links: writing(
      "generate-links",
      "--notes",
      notes,
      "--out-notes",
      join(out, "notes"),
      "--dataset",
      join(out, "l.jsonl"),
    ),
  };
}

const SUITES: Record<string, () => void> = {
  notes(): void {
    const times = measure(
      { read: node(join(import.meta.dirname, "read-notes.mjs"), vault()), ...generators(vault()) },
      runs,
    );
    const baseline = `read, hash and decode ${countNotes(vault())} notes`;
    printRow("title queries", times.titles, [baseline, times.read, 3]);
    printRow("`--include-headers`", times.headings, ["the same", times.read, 6]);
    printRow("`generate-links`", times.links, ["the same", times.read, 8]);
    printRow("`--kinds all`", times.kinds, ["`--include-headers`", times.headings, 3]);
  },

  scale(): void {
    const large = flags.notes
      ? copyTimes(flags.notes, join(work, "large"), 10)
      : generateVault(join(work, "large"), 10 * NOTES);
    const [smallJobs, largeJobs] = [generators(vault()), generators(large)];
    const count = countNotes(large);
    for (const name of ["titles", "headings", "links", "kinds"] as const) {
      const times = measure({ small: smallJobs[name], large: largeJobs[name] }, Math.min(runs, 3));
      printRow(`${name}, ${count} notes`, times.large, ["a tenth of them", times.small, 12]);
    }
  },

  code(): void {
    const source = flags.code ?? copyTimes(join(import.meta.dirname, "../src"), join(work, "code"), 20);
    const entities = writing("generate-entities", "--source", source, "--out", join(out, "e.jsonl"));
    const args = [
      "--options=NONE",
      "-R",
      "--output-format=json",
      "--languages=Python,Java,Go,TypeScript,JavaScript",
      "-o",
      "-",
      source,
    ];
    if (isInstalled("ctags", "--list-features")) {
      const times = measure({ entities, ctags: { program: "ctags", args } }, runs);
      printRow("`generate-entities`", times.entities, ["Universal Ctags, JSON", times.ctags, 3]);
    } else printRow("`generate-entities` (no `ctags` to compare with)", measure({ entities }, runs).entities);
  },

  scoring(): void {
    const notes = flags.notes ?? generateVault(join(work, "scored"), SCORED.notes);
    const [all, dataset, trec, run] = ["all.jsonl", "scored.jsonl", "trec", "run.trec"].map((name) =>
      join(work, name),
    ) as [string, string, string, string];
    runOnce(gigamind("generate-queries", "--notes", notes, "--out", all, "--include-headers", "--max-per-note", "10"));
    // The lowest ids are a fair sample.
    const records = readFileSync(all, "utf8").trim().split("\n").sort().slice(0, SCORED.queries);
    writeFileSync(dataset, records.join("\n"));
    runOnce(gigamind("export", "--dataset", dataset, "--notes", notes, "--format", "trec", "--out", trec));
    const qrels = join(trec, "qrels.txt");
    writeRun(
      run,
      readFileSync(qrels, "utf8")
        .trim()
        .split("\n")
        .map((line) => line.split(" ")),
      SCORED.depth,
    );

    const search = ["search", "--dataset", dataset, "--notes", notes];
    printRow(
      `\`bm25\`, ${records.length} queries over ${countNotes(notes)} notes`,
      measure({ bm25: gigamind(...search) }, Math.min(runs, 3)).bm25,
    );
    const ours = gigamind(...search, "--system", `run:${run}`, "--k", String(SCORED.depth));
    const job = `a run file of ${records.length} × ${SCORED.depth}`;
    if (isInstalled("ir_measures", "--help")) {
      const times = measure({ ours, theirs: { program: "ir_measures", args: [qrels, run, TREC_MEASURES] } }, runs);
      printRow(job, times.ours, ["`ir_measures`", times.theirs, 1]);
    } else printRow(`${job} (no \`ir_measures\` to compare with)`, measure({ ours }, runs).ours);
  },

  help(): void {
    const times = measure({ help: gigamind("--help"), empty: node("-e", "") }, runs * 4 + 1);
    printRow("`--help`", times.help, ["an empty Node process", times.empty, 2]);
  },
};

try {
  console.log(
    `Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}, median of ${runs} runs\n\n${TABLE_HEAD}`,
  );
  for (const name of flags.only?.split(",") ?? Object.keys(SUITES)) {
    const suite = SUITES[name];
    if (!suite) throw new Error(`--only takes some of ${Object.keys(SUITES).join(", ")}, not "${name}".`);
    suite();
  }
} finally {
  rmSync(work, { recursive: true, force: true });
}
