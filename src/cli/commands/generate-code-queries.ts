import type { Command } from "commander";
import type { CodeQueriesSummary } from "../../generate/code-queries/generate-code-queries.ts";
import type { GenerateCodeQueriesOptions } from "../../generate/code-queries/options.ts";
import { countOf } from "../../text/counts.ts";
import { addWalkFlags } from "../corpus-flags.ts";
import { addJobsFlag, addSeedFlag, addWriteFlags, finishCommand, toNumber } from "../flags.ts";
import { describeCounts, describeWriting } from "../output.ts";
import { tuneForParsing } from "../tune-parsing.ts";

export function define(command: Command): void {
  command
    .requiredOption("--source <dir>", "a folder of source code; it is only read")
    .requiredOption("--out-source <dir>", "where to put the copy without the doc comments that became queries")
    .requiredOption("--out <path>", "the dataset to write, as JSON Lines")
    .option("--language <name>", "only python, java, go, typescript or javascript (default: all)")
    .option("--max-per-file <int>", "the most queries from one file (default: no limit)", toNumber);
  addWriteFlags(addWalkFlags(addJobsFlag(addSeedFlag(command))));

  finishCommand<GenerateCodeQueriesOptions>(
    command,
    "--source src --out-source eval/source --out eval/code-queries.jsonl",
    async (options) => {
      const { generateCodeQueries } = await import("../../generate/code-queries/generate-code-queries.ts");
      tuneForParsing();
      const summary = await generateCodeQueries(options);
      return {
        json: summary,
        text: () => [
          `${countOf(summary.queries, "query", "queries")} from ${countOf(summary.files_processed, "file")}`,
          ...describeCounts("languages", summary.by_language),
          ...describeCounts("tags", summary.by_tag),
          ...describeCounts("doc comments skipped", summary.skipped),
          ...describeWriting(summary.written, options, `${options.out} and ${options.outSource}`),
          ...adviseOn(summary),
        ],
      };
    },
  );
}

function adviseOn({ queries, skipped, repeat_example: example }: CodeQueriesSummary): string[] {
  if ((skipped.shared ?? 0) + (skipped["text-remains"] ?? 0) > queries) {
    return [
      "More doc comments stand twice than make a query. If --source holds a build or generated docs, --exclude them.",
      ...(example ? [`For example, a comment of ${example.file} is also in ${example.also_in}.`] : []),
    ];
  }
  if ((skipped.declaration ?? 0) > queries)
    return ["Most doc comments are in declaration files. To ask those, --exclude the files that implement them."];
  if (queries > 0) return [];
  return Object.keys(skipped).length > 0
    ? ["No function, method or class has a doc comment that makes a query."]
    : ["No function, method or class with a doc comment was found. One inside another function doesn't count."];
}
