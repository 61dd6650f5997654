import type { Command } from "commander";
import { addGateFlags, addSkipStaleFlag, addVaultFlags, addWriteFlags, toNumber, toRepeated } from "./flags.ts";

const ADAPTERS = "module:<file>, process:<command>, command:<command>, run:<file> or an http(s) address";

/** The flags that `search`, `links` and `entities` share. */
export function addScoringFlags(command: Command, builtIns: string): Command {
  command
    .option("--system <system>", `${builtIns}, ${ADAPTERS}`)
    .option("--out <dir>", "write result.json, report.html, summary.md and junit.xml here")
    .option("--sample <int>", "score only so many records, always the same ones", toNumber);
  addSkipStaleFlag(command)
    .optionsGroup("The system:")
    .option("--concurrency <int>", "requests in flight at once (default: 4)", toNumber)
    .option("--timeout-ms <int>", "time for one request (default: 15000)", toNumber)
    .option(
      "--startup-timeout-ms <int>",
      "time for a process or module to index and answer once (default: 600000)",
      toNumber,
    )
    .option("--header <line>", '"Name: value" for an HTTP system; can be repeated, and is never saved', toRepeated)
    .optionsGroup("The regression gate:")
    .option("--baseline <path>", "compare with this earlier result, and exit 1 on a regression");
  return addGateFlags(command);
}

export function addRankingFlags(command: Command, builtIns: string): Command {
  command
    .option("--k <int>", "how many results count (default: 10)", toNumber)
    .option("--min-score <number>", "a reply with no score above this is an abstention", toNumber);
  return addWriteFlags(addVaultFlags(addScoringFlags(command, builtIns)));
}
