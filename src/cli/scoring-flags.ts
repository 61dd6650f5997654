import type { Command } from "commander";
import { ADAPTERS, canAnswer, listSystemChoices } from "../systems/registry.ts";
import type { Task } from "../tasks/task.ts";
import { OFFSET_NAMES } from "../text/offsets.ts";
import { addConfigFlags } from "./config-flags.ts";
import { addVaultFlags } from "./corpus-flags.ts";
import { addGateFlags, addSeedFlag, addSkipStaleFlag, addWriteFlags, toNumber, toRepeated } from "./flags.ts";

/** The flags that `search`, `links` and `entities` share. */
export function addScoringFlags(command: Command, task: Task): Command {
  const [usual, ...others] = Object.keys(task.scoring.baselines);
  const isRanking = task.scoring.checkOptions({}) !== null;
  const builtIns = ["a name from the config", `${usual} (default)`, ...others];
  const adapters = ADAPTERS.filter((adapter) => canAnswer(adapter, isRanking));
  command
    .option("--system <system>", listSystemChoices(builtIns, adapters))
    .option(
      "--out <dir>",
      `write result.json, report.html, summary.md${isRanking ? ", run.trec" : ""} and junit.xml here`,
    )
    .option("--sample <int>", "score only so many records, always the same ones; with --baseline, its own", toNumber);
  addSeedFlag(command);
  addPacingFlags(addSkipStaleFlag(command))
    .option("--header <line>", '"Name: value" for an HTTP system; can be repeated, and is never saved', toRepeated)
    .optionsGroup("The regression gate:")
    .option("--baseline <path>", "compare with this earlier result, and exit 1 on a regression");
  return addConfigFlags(addGateFlags(command), task);
}

export function addPacingFlags(command: Command): Command {
  return command
    .optionsGroup("The system:")
    .option("--concurrency <int>", "requests in flight at once (default: 4)", toNumber)
    .option("--timeout-ms <int>", "time for one request (default: 15000)", toNumber)
    .option(
      "--startup-timeout-ms <int>",
      "time for a process or module to index and answer once (default: 600000)",
      toNumber,
    );
}

/** How a reply that is a ranking is asked for and read. */
export function addReplyFlags(command: Command): Command {
  return command
    .option("--k <int>", "how many results count (default: 10)", toNumber)
    .option("--min-score <number>", "a reply with no score above this is an abstention", toNumber)
    .option(
      "--overfetch <int>",
      "ask for this many times k results, if the system returns chunks (default: 1)",
      toNumber,
    )
    .option("--offsets <unit>", `what a result's start and end count: ${OFFSET_NAMES.join(", ")} (default: utf16)`);
}

export function addRankingFlags(command: Command, task: Task): Command {
  return addWriteFlags(addVaultFlags(addScoringFlags(addReplyFlags(command), task)));
}
