import type { Command } from "commander";
import type { ModelOptions } from "../generate/queries/model-options.ts";
import type { ModelSummary } from "../generate/queries/write-with-model.ts";
import { countOf, formatCount } from "../text/counts.ts";
import { toNumber } from "./flags.ts";
import { describeCounts } from "./output.ts";

export function addModelFlags(command: Command): Command {
  return command
    .option(
      "--model-url <url>",
      "for the kind question: an OpenAI-compatible API; its key is read from GIGAMIND_MODEL_KEY",
    )
    .option("--model <name>", "the model that writes the questions")
    .option("--max-questions <int>", "the most passages that the model is asked about (default: 200)", toNumber)
    .option("--concurrency <int>", "requests to the model in flight at once (default: 4)", toNumber)
    .option("--timeout-ms <int>", "how long the model's server may go without answering (default: 300000)", toNumber);
}

export function describeModel(summary: ModelSummary | undefined, { model, modelUrl }: ModelOptions): string[] {
  if (!summary) return (model ?? modelUrl) ? ["  No model was asked. To ask one, add question to --kinds."] : [];
  const { name, passages, cached, sent, dropped } = summary;
  const unsent = passages - cached - sent;
  const sending = unsent > 0 ? `${formatCount(unsent)} still to be sent` : `${formatCount(sent)} sent`;
  return [
    `  ${name}: ${countOf(passages, "passage")}, ${formatCount(cached)} from the cache, ${sending}`,
    ...describeCounts("replies dropped", dropped),
  ];
}
