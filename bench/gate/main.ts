// npm run bench:gate -- [--notes <dir>]… [--only breaks,noise,edits,growth,links,coverage] [--trials 100]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { memoize } from "../../src/io/collections.ts";
import { links } from "../../src/tasks/links/index.ts";
import { search } from "../../src/tasks/search/index.ts";
import { gigamind, runOnce } from "../measure.ts";
import { measureCoverage } from "./coverage.ts";
import { tryEdits } from "./edits.ts";
import { tryGrowth } from "./growth.ts";
import { type Outcomes, tryBreaks, tryNoise } from "./rates.ts";
import { type Bench, openBench } from "./trials.ts";

const text = { type: "string" } as const;
const { values: flags } = parseArgs({ options: { notes: { ...text, multiple: true }, only: text, trials: text } });
const vaults = flags.notes ?? [join(import.meta.dirname, "../../examples/vault")];
const trials = Number(flags.trials ?? 100);
const work = mkdtempSync(join(tmpdir(), "gigamind-bench-"));

const queriesOf = memoize((notes: string): string => {
  const dataset = join(work, `${vaults.indexOf(notes)}-queries.jsonl`);
  runOnce(gigamind("generate-queries", "--notes", notes, "--out", dataset, "--kinds", "all"));
  return dataset;
});
const searchBench = memoize((notes: string) => openBench(search, queriesOf(notes), notes));

function linkBench(notes: string): Promise<Bench> {
  const copy = join(work, `${vaults.indexOf(notes)}-masked`);
  runOnce(gigamind("generate-links", "--notes", notes, "--out-notes", copy, "--dataset", `${copy}.jsonl`));
  return openBench(links, `${copy}.jsonl`, copy);
}

async function forEachVault<T>(measure: (notes: string) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (const notes of vaults) results.push(await measure(notes));
  return results;
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

function printTable(header: readonly string[], rows: readonly string[][]): void {
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`${lines.join("\n")}\n`);
}

/** How often the gate failed the candidate: a column for each vault, and one for them all. */
function printRates(title: string, byVault: readonly Outcomes[]): void {
  const failed = (outcomes: readonly boolean[]): number => outcomes.filter(Boolean).length;
  const toRow = (name: string, cells: boolean[][]): string[] => [
    name,
    ...cells.map((cell) => (cell.length > 0 ? `${failed(cell)} of ${cell.length}` : "")),
    percent(failed(cells.flat()) / cells.flat().length),
  ];
  const names = [...new Set(byVault.flatMap((outcomes) => [...outcomes.keys()]))];
  const rows = names.map((name) =>
    toRow(
      name,
      byVault.map((outcomes) => outcomes.get(name) ?? []),
    ),
  );
  const total = toRow(
    "all",
    byVault.map((outcomes) => [...outcomes.values()].flat()),
  );
  printTable([title, ...vaults.map((notes) => basename(notes)), "failed"], [...rows, total]);
}

async function printNoise(what: string, open: (notes: string) => Promise<Bench>): Promise<void> {
  const byVault = await forEachVault(async (notes) => tryNoise(await open(notes), trials));
  printRates(
    `noise, ${what}`,
    byVault.map(({ whole }) => whole),
  );
  printRates(
    `noise, a few ${what}`,
    byVault.map(({ small }) => small),
  );
}

const SUITES: Record<string, () => Promise<void> | void> = {
  breaks: async () =>
    printRates("break", await forEachVault(async (notes) => tryBreaks(await searchBench(notes), trials))),
  noise: () => printNoise("queries", searchBench),
  async edits(): Promise<void> {
    const tryIn = (notes: string): Promise<Outcomes> =>
      tryEdits(notes, queriesOf(notes), mkdtempSync(join(work, "edits-")), trials / 5);
    printRates("edit to one note", await forEachVault(tryIn));
  },
  async growth(): Promise<void> {
    for (const system of ["bm25", "titles"]) {
      const tryIn = (notes: string): Promise<Outcomes> =>
        tryGrowth(notes, system, mkdtempSync(join(work, "growth-")), trials / 5);
      printRates(`${system} against bm25`, await forEachVault(tryIn));
    }
  },
  links: () => printNoise("links", linkBench),
  coverage(): void {
    const rows = [3, 5, 9, 20, 39, 100].map((notes) => {
      const { mean, change } = measureCoverage(notes);
      return [String(notes), percent(mean), percent(change)];
    });
    printTable(["notes", "lowest coverage of a mean", "of a change"], rows);
  },
};

try {
  for (const name of flags.only?.split(",") ?? Object.keys(SUITES)) {
    const suite = SUITES[name];
    if (!suite) throw new Error(`--only takes some of ${Object.keys(SUITES).join(", ")}, not "${name}".`);
    await suite();
  }
} finally {
  rmSync(work, { recursive: true, force: true });
}
