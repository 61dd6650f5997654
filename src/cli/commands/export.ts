import type { Command } from "commander";
import type { ExportOptions } from "../../datasets/export/export-dataset.ts";
import { countOf } from "../../text/counts.ts";
import { addCorpusFlags, addVaultFlags } from "../corpus-flags.ts";
import { addSkipStaleFlag, addWriteFlags, finishCommand } from "../flags.ts";
import { describeWriting } from "../output.ts";

export function define(command: Command): void {
  addCorpusFlags(command.requiredOption("--dataset <path>", "a search or link dataset"))
    .requiredOption("--format <name>", "beir (which MTEB loads too) or trec")
    .requiredOption("--out <dir>", "the folder to write to");
  addWriteFlags(addVaultFlags(addSkipStaleFlag(command)));

  finishCommand<ExportOptions>(
    command,
    "--dataset eval/queries.jsonl --notes eval/notes --format beir --out eval/beir",
    async (options) => {
      const { exportDataset } = await import("../../datasets/export/export-dataset.ts");
      const summary = await exportDataset(options);
      return {
        json: summary,
        text: () => [
          `${countOf(summary.queries, "query", "queries")} and ${countOf(summary.judgments, "judgment")} in ${summary.files.join(", ")}`,
          ...describeWriting(summary.written, options, options.out),
        ],
      };
    },
  );
}
