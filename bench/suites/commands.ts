import { cpSync } from "node:fs";
import { join } from "node:path";
import { generateSource } from "../inputs.ts";
import { gigamind, type Job, runOnce } from "../measure.ts";
import { type Bench, printScaled, type Suite } from "../suite.ts";

const GENERATED_MODULES = 3000;

/** The commands that no other suite times, each with the files that it needs. */
function listJobs(bench: Bench, name: string, notes: string): Record<string, Job> {
  const [input, output] = [
    (file: string): string => join(bench.scratch(name), file),
    (file: string): string => join(bench.out, file),
  ];
  const queries = ["--dataset", input("q.jsonl"), "--notes", notes];
  runOnce(gigamind("generate-queries", "--notes", notes, "--out", input("q.jsonl"), "--include-headers"));
  runOnce(gigamind("generate-links", "--notes", notes, "--dataset", input("l.jsonl"), "--out-notes", input("masked")));
  runOnce(gigamind("export", ...queries, "--format", "beir", "--out", input("beir")));
  runOnce(gigamind("search", ...queries, "--out", input("a")));
  cpSync(input("a"), input("b"), { recursive: true });
  return {
    validate: gigamind("validate", ...queries),
    export: bench.writing("export", ...queries, "--format", "beir", "--out", bench.out),
    import: bench.writing("import", input("beir"), "--out", output("q.jsonl"), "--out-notes", output("notes")),
    links: bench.writing("links", "--dataset", input("l.jsonl"), "--notes", input("masked"), "--out", bench.out),
    compare: gigamind("compare", input("a"), input("b")),
    rank: bench.writing("rank", input("a"), input("b"), "--out", bench.out),
    init: bench.writing("init", "--notes", notes, "--out", output("eval"), "--config", output("gigamind.yaml")),
  };
}

function listCodeJobs(bench: Bench, modules: number): Record<string, Job> {
  const inputs = bench.scratch(`${modules} modules`);
  const source = ["--source", generateSource(join(inputs, "source"), modules)];
  const makeEntities = (folder: string): string[] => ["generate-entities", ...source, "--out", join(folder, "e.jsonl")];
  const makeQueries = (folder: string): string[] => [
    "generate-code-queries",
    ...source,
    ...["--out", join(folder, "q.jsonl"), "--out-source", join(folder, "masked")],
  ];
  runOnce(gigamind(...makeEntities(inputs)));
  runOnce(gigamind(...makeQueries(inputs)));
  const queries = ["--dataset", join(inputs, "q.jsonl"), "--source", join(inputs, "masked")];
  return {
    "generate-entities": bench.writing(...makeEntities(bench.out)),
    entities: bench.writing("entities", "--dataset", join(inputs, "e.jsonl"), ...source, "--out", bench.out),
    "generate-code-queries": bench.writing(...makeQueries(bench.out)),
    "search --source": bench.writing("search", ...queries, "--out", bench.out),
  };
}

function printAllScaled(bench: Bench, small: Record<string, Job>, large: Record<string, Job>): void {
  for (const [name, job] of Object.entries(small))
    printScaled(bench, `\`${name}\``, { small: job, large: large[name] as Job });
}

export const commandsScale: Suite = (bench) =>
  printAllScaled(bench, listJobs(bench, "usual", bench.notes()), listJobs(bench, "tenfold", bench.tenTimesTheNotes()));

export const codeScale: Suite = (bench) =>
  printAllScaled(bench, listCodeJobs(bench, GENERATED_MODULES), listCodeJobs(bench, 10 * GENERATED_MODULES));
