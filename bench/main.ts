// npm run bench -- [--notes <dir>] [--code <dir>] [--only <suites>] [--runs 5]
// To add a row, measure its job in a suite of `suites/` and print it. To add a suite, list it here.
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gigamind, measure, node, printRow, TABLE_HEAD } from "./measure.ts";
import { Bench, type Suite } from "./suite.ts";
import { codeScale, commandsScale } from "./suites/commands.ts";
import * as generators from "./suites/generators.ts";
import * as scoring from "./suites/scoring.ts";

const SUITES: Record<string, Suite> = {
  notes: generators.notes,
  update: generators.update,
  scale: generators.scale,
  "large-notes": generators.largeNotes,
  code: generators.code,
  search: scoring.search,
  "search-scale": scoring.searchScale,
  "commands-scale": commandsScale,
  "code-scale": codeScale,
  "run-files": scoring.runFiles,
  help({ runs }): void {
    const times = measure({ help: gigamind("--help"), empty: node("-e", "") }, runs * 4 + 1);
    printRow("`--help`", times.help, ["an empty Node process", times.empty, 2]);
  },
};

// Node reads these certificates as it starts. That time would be added to both sides of a ratio, and bring it closer to 1.
delete process.env.NODE_EXTRA_CA_CERTS;

const text = { type: "string" } as const;
const { values: flags } = parseArgs({ options: { notes: text, code: text, only: text, runs: text } });
const suites = (flags.only?.split(",") ?? Object.keys(SUITES)).map((name) => {
  const suite = SUITES[name];
  if (!suite) throw new Error(`--only takes some of ${Object.keys(SUITES).join(", ")}, not "${name}".`);
  return suite;
});

const work = mkdtempSync(join(tmpdir(), "gigamind-bench-"));
try {
  const bench = new Bench(work, flags);
  const machine = `Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}`;
  console.log(`${machine}, median of ${bench.runs} runs\n\n${TABLE_HEAD}`);
  for (const suite of suites) suite(bench);
} finally {
  rmSync(work, { recursive: true, force: true });
}
