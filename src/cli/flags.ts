import { type Command, InvalidArgumentError } from "commander";
import { GigamindError } from "../io/errors.ts";
import type { RunOptions } from "../io/options.ts";
import { type Outcome, type OutputFlags, printOutcome } from "./output.ts";
import { withProgress } from "./progress.ts";

/** The library checks ranges; this only refuses what is no number, which `Number` would take for 0 or hex. */
export function toNumber(value: string): number {
  if (/^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i.test(value)) return Number(value);
  throw new InvalidArgumentError("It is not a number.");
}

/** For a list with commas, which may also be given more than once. */
export function toList(value: string, earlier: string[] = []): string[] {
  return [
    ...earlier,
    ...value
      .split(",")
      .map((item) => item.trim())
      .filter((item) => item !== ""),
  ];
}

export function toRepeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addSkipStaleFlag(command: Command): Command {
  return command.option("--skip-stale", "leave out records that no longer fit their files, instead of stopping");
}

export function addSeedFlag(command: Command): Command {
  return command.option("--seed <int>", "seed of everything that is drawn (default: 42)", toNumber);
}

export function addJobsFlag(command: Command): Command {
  return command.option(
    "--jobs <int>",
    "threads to use; never changes the output (default: up to all cores)",
    toNumber,
  );
}

/** `what` says what one dataset is. */
export function addDatasetsFlag(command: Command, what: string): Command {
  return command.requiredOption("--dataset <path>", `${what}; can be repeated`, toRepeated);
}

/** How large and how certain a drop has to be. */
export function addLimitFlags(command: Command): Command {
  return command
    .option("--max-drop <number>", "the largest drop that passes (default: 0.02)", toNumber)
    .option("--alpha <number>", "how often luck alone may be taken for a drop (default: 0.05)", toNumber);
}

export function addGateFlags(command: Command): Command {
  command
    .option(
      "--metric <name>",
      "the metric that is compared, at any cut-off up to k (default: ndcg@10, or f1 for entities)",
    )
    .option("--fail-on <verdict>", "regressed, or inconclusive to fail on that too (default: regressed)");
  return addLimitFlags(command);
}

export function addWriteFlags(command: Command): Command {
  return command
    .optionsGroup("Output:")
    .option("--dry-run", "do everything but write")
    .option("--force", "replace output that was edited, or that gigamind has no record of writing");
}

/** Adds the flags that every command has, its example, and what it does. Flags are the library's options by name. */
export function finishCommand<Options>(
  command: Command,
  example: string,
  run: (options: Options & OutputFlags & RunOptions, ...operands: string[]) => Promise<Outcome>,
): void {
  command
    .optionsGroup("Output:")
    .option("--strict", "on any warning, write nothing and exit 1")
    .option("--json", "print one JSON object and nothing else")
    .option("--quiet", "print nothing unless there are errors or findings")
    .addHelpText("after", `\nExample:\n  gigamind eval ${command.name()} ${example}`)
    .action(async () => {
      const flags = command.opts() as Options & OutputFlags;
      printOutcome(
        await withProgress(!!flags.quiet, (onProgress) => run({ ...flags, onProgress }, ...command.args)),
        flags,
      );
    });
  refuseRepeatedFlags(command);
}

/** A second value would silently replace the first, unless the flag gathers its values in a list. */
function refuseRepeatedFlags(command: Command): void {
  for (const option of command.options.filter(({ required, optional }) => required || optional)) {
    let times = 0;
    command.on(`option:${option.name()}`, () => {
      if (++times > 1 && !Array.isArray(command.getOptionValue(option.attributeName())))
        throw new GigamindError(`${option.long} is given twice, and takes one value.`);
    });
  }
}
