import path from "node:path";
import type { Command } from "commander";
import { CONFIG_FILE } from "../../config/config.ts";
import type { InitOptions, InitSummary, StartedDataset } from "../../init/init-project.ts";
import { describeFinding } from "../../io/findings.ts";
import { pathInside } from "../../io/paths.ts";
import { formatScore } from "../../reports/format.ts";
import { paragraphs } from "../../reports/terminal-table.ts";
import { joinCommand } from "../../systems/command-line.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import { addVaultFlags } from "../corpus-flags.ts";
import { describeReading } from "../describe-reading.ts";
import { describeRepeats } from "../describe-repeats.ts";
import { addJobsFlag, addSeedFlag, finishCommand, toNumber } from "../flags.ts";

const ENOUGH_SENTENCES = 100;
const PURPOSES = {
  sentences: "sentences from your notes, which tell which engine is best",
  lookup: "titles, headings and keywords, which tell whether something broke",
};

export function define(command: Command): void {
  command
    .requiredOption("--notes <dir>", "your Markdown notes or site; it is only read")
    .option("--out <dir>", "the folder for datasets and reports (default: eval)")
    .option("--config <file>", `the config to write (default: ${CONFIG_FILE})`)
    .option("--sample <int>", "score only so many queries, to save time; the datasets stay whole", toNumber);
  addVaultFlags(addJobsFlag(addSeedFlag(command)))
    .optionsGroup("Output:")
    .option("--dry-run", "count the queries, and write nothing");

  finishCommand<InitOptions>(command, "--notes docs", async (options) => {
    const { initProject } = await import("../../init/init-project.ts");
    const summary = await initProject(options);
    return { json: summary, text: () => describe(summary, options) };
  });
}

function describe(summary: InitSummary, { notes, out = "eval", dryRun, sample }: InitOptions): string[] {
  const { config, kept, written } = summary;
  const found = [
    `${countOf(summary.notes_found, "note")} in ${notes} (${summary.dialect})`,
    ...(summary.reading ? describeReading(summary.reading) : []),
  ];
  const remedy = written ? "remove what init wrote and run it with --exclude" : "leave them out with --exclude";
  const made = summary.datasets
    .filter(({ queries }) => queries !== null)
    .map((own) => [...describeDataset(own, remedy, sample), ...adviseMore(own, summary, notes)]);
  const keeping =
    kept.length > 0
      ? [
          `Kept what was there: ${kept.join(", ")}`,
          ...summary.notices.map(describeFinding),
          ...describeRefresh(summary, notes),
        ]
      : [];
  if (dryRun) return paragraphs(found, ...made, [...keeping, "Dry run: nothing was written."]);
  if (!written) return paragraphs(found, ...made, keeping);
  if (kept.includes(config))
    return paragraphs(found, ...made, [...keeping, `To use what is new, name it in ${config}.`]);
  return paragraphs(found, ...made, [...keeping, `Wrote ${config}`], describeNextSteps(summary, out, notes));
}

function describeDataset(started: StartedDataset, remedy: string, sample = Infinity): string[] {
  const { name, dataset, queries, baseline } = started;
  const lines = [`${dataset}: ${countOf(queries ?? 0, "query", "queries")}`, `  ${PURPOSES[name]}`];
  const ndcg = baseline?.metrics["ndcg@10"];
  const repeats = describeRepeats(started.repeated_notes, remedy);
  lines.push(...repeats.map((line) => `  ${line}`));
  if (queries === 0 && repeats.length === 0)
    lines.push("  Your notes have too few whole sentences, or too little text around them.");
  const part = sample < (queries ?? 0) ? ` on ${formatCount(sample)} of them` : "";
  if (ndcg)
    lines.push(`  The built-in bm25 scores ${formatScore(ndcg.mean)} of 1 (nDCG@10)${part}: ${baseline.report}`);
  return lines;
}

/** A few long documents reach the cap on each note's queries, and still give too few to tell engines apart. */
function adviseMore(started: StartedDataset, { notes_found }: InitSummary, notes: string): string[] {
  const queries = started.queries ?? 0;
  if (started.name !== "sentences" || queries >= ENOUGH_SENTENCES || queries <= notes_found * 2) return [];
  const more = ["--max-per-note", String(ENOUGH_SENTENCES)];
  return [
    "  These are few to rank engines by. Long notes give more with",
    showCommand([...refreshing(started, notes), ...more]),
  ];
}

function refreshing({ name, dataset, notes: searched }: StartedDataset, notes: string): string[] {
  return [
    ...["generate-queries", "--update", "--notes", notes, "--out", dataset],
    ...(name === "sentences" ? ["--out-notes", searched] : []),
  ];
}

function showCommand(words: string[]): string {
  return `       gigamind eval ${joinCommand(words)}`;
}

function describeRefresh({ datasets, kept }: InitSummary, notes: string): string[] {
  const commands = datasets
    .filter(({ dataset }) => kept.includes(dataset))
    .map((started) => refreshing(started, notes));
  if (commands.length === 0) return [];
  return ["If your notes have changed since, bring that up to date with", ...commands.map(showCommand)];
}

function describeNextSteps({ config, datasets }: InitSummary, out: string, notes: string): string[] {
  const command = (...words: string[]): string =>
    showCommand(config === CONFIG_FILE ? words : [...words, "--config", config]);
  const [sentences] = datasets as [StartedDataset];
  const baseline = path.join(out, "baseline");
  const choosing = [
    `  -  To find the best one, let each of them index ${sentences.notes}, and run`,
    command("rank", "--out", path.join(out, "ranking")),
  ];
  return [
    `Next, add your systems to ${config}, which has examples.`,
    ...(sentences.queries === 0 ? [] : choosing),
    "  -  To catch regressions, save a good run, and compare later ones with it",
    command("search", "--system", "NAME", "--out", baseline),
    command("search", "--system", "NAME", "--baseline", baseline),
    ...(pathInside(path.resolve(notes), path.resolve(out)) === undefined
      ? []
      : [`${out} lies among your notes and holds a copy of them, so keep it out of your own index.`]),
  ];
}
