import { cpSync } from "node:fs";
import { join } from "node:path";
import { gigamind, type Job, runOnce } from "../measure.ts";
import { type Bench, printScaled, type Suite } from "../suite.ts";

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

export const commandsScale: Suite = (bench) => {
  const [small, large] = [
    listJobs(bench, "usual", bench.notes()),
    listJobs(bench, "tenfold", bench.tenTimesTheNotes()),
  ];
  for (const [name, job] of Object.entries(small))
    printScaled(bench, `\`${name}\``, { small: job, large: large[name] as Job });
};
