import type { Command } from "commander";
import { failsStrict } from "../../io/options.ts";
import type { ReviewOptions } from "../../review/start-review.ts";
import { search } from "../../tasks/search/index.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import { addConfigFlags } from "../config-flags.ts";
import { addCorpusFlags, addVaultFlags } from "../corpus-flags.ts";
import { finishCommand, toNumber, toRepeated } from "../flags.ts";

export function define(command: Command): void {
  addCorpusFlags(command.requiredOption("--dataset <path>", "a search dataset; the page saves each change to it"))
    .option("--result <path>", "a result of search, for its misses and its candidates; can be repeated", toRepeated)
    .option("--port <int>", "on loopback (default: any that is free)", toNumber)
    .optionsGroup("The systems:")
    .option("--system <system>", "asked for candidates besides bm25, named as for search; can be repeated", toRepeated)
    .option("--timeout-ms <int>", "time for one request (default: 15000)", toNumber)
    .option("--startup-timeout-ms <int>", "time to index and answer once (default: 600000)", toNumber)
    .option("--header <line>", '"Name: value" for an HTTP system; can be repeated, and is never saved', toRepeated);
  addConfigFlags(addVaultFlags(command), search)
    .optionsGroup("Output:")
    .option("--dry-run", "check the inputs, and serve no page");

  type Flags = ReviewOptions & { header?: string[] };
  finishCommand<Flags>(
    command,
    "--dataset eval/questions.jsonl --notes ~/vault --result eval/report",
    async (options) => {
      const { startReview } = await import("../../review/start-review.ts");
      const { url, close, ...summary } = await startReview({ ...options, headers: options.header });
      const isServing = !options.dryRun && !failsStrict(options, summary.warnings);
      // Otherwise the server keeps the process alive until Ctrl-C.
      if (!isServing) await close();
      else if (options.quiet && !options.json) process.stdout.write(`${url}\n`);
      const { records, reviewed, unlabelled } = summary;
      return {
        json: { ...(isServing && { url }), ...summary },
        text: () => [
          `${countOf(records, "question")}: ${formatCount(reviewed)} reviewed, ${formatCount(unlabelled)} unlabelled`,
          ...(isServing ? [`Open ${url}`, `Each change is saved to ${options.dataset} at once. Ctrl-C stops.`] : []),
        ],
      };
    },
  );
}
