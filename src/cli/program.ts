import { Command, CommanderError } from "commander";
import { describeError, GigamindError } from "../io/errors.ts";
import { protectingInputs } from "../io/inputs.ts";
import { reportTo } from "../io/interruption.ts";
import { VERSION } from "../io/package.ts";
import { EXIT, printError } from "./output.ts";
import type { CommandData } from "./supervise.ts";

interface CommandEntry {
  description: string;
  /** Called only when the command is named. */
  load: () => Promise<{ define: (command: Command) => void }>;
}

const COMMANDS: Record<string, CommandEntry> = {
  init: {
    description: "start here: write a config, make datasets from your notes, and score a baseline",
    load: () => import("./commands/init.ts"),
  },
  "generate-queries": {
    description: "make a search dataset from a Markdown vault",
    load: () => import("./commands/generate-queries.ts"),
  },
  "generate-links": {
    description: "make a link dataset, and a copy of the vault without those links",
    load: () => import("./commands/generate-links.ts"),
  },
  "generate-code-queries": {
    description: "make a search dataset from doc comments, and a copy of the source without them",
    load: () => import("./commands/generate-code-queries.ts"),
  },
  "generate-entities": {
    description: "make ground truth for code extractors from source files",
    load: () => import("./commands/generate-entities.ts"),
  },
  import: {
    description: "make a search dataset from people's questions, or from a BEIR collection",
    load: () => import("./commands/import.ts"),
  },
  review: {
    description: "check and change a search dataset's labels in a page",
    load: () => import("./commands/review.ts"),
  },
  search: { description: "score a search engine", load: () => import("./commands/search.ts") },
  links: { description: "score a link suggester", load: () => import("./commands/links.ts") },
  entities: { description: "score a code entity extractor", load: () => import("./commands/entities.ts") },
  compare: {
    description: "compare two results, and fail on a regression",
    load: () => import("./commands/compare.ts"),
  },
  rank: {
    description: "order several systems, and say which are tied with the best",
    load: () => import("./commands/rank.ts"),
  },
  validate: {
    description: "check a dataset against its files, or repair it",
    load: () => import("./commands/validate.ts"),
  },
  audit: {
    description: "find the faults that a search dataset can't catch",
    load: () => import("./commands/audit.ts"),
  },
  export: { description: "write a dataset in BEIR's or TREC's format", load: () => import("./commands/export.ts") },
};

const EXAMPLE = `
Example:
  gigamind eval init --notes ~/vault
  gigamind eval rank --out eval/ranking

Exit status: 0 done, 1 findings, 2 could not do the job.`;

async function createProgram(args: readonly string[]): Promise<Command> {
  const program = new Command("gigamind")
    .description("Make test sets from your own notes and code, and score any tool against them.")
    .version(VERSION)
    .addHelpText("after", EXAMPLE)
    .exitOverride();
  const evaluate = program
    .command("eval")
    .description("make datasets, score systems and compare results")
    .addHelpText("after", EXAMPLE);
  const named = args.find((arg) => Object.hasOwn(COMMANDS, arg));
  for (const [name, { description, load }] of Object.entries(COMMANDS)) {
    const command = evaluate.command(name).description(description);
    if (name === named) (await load()).define(command);
  }
  return program;
}

/** Runs the command that the arguments name. `supervised` is given in the thread that `supervise` started. */
export async function runProgram(supervised: CommandData | undefined): Promise<void> {
  if (supervised) {
    reportTo(supervised.supervisor);
    Object.assign(process.stdout, supervised.terminals.stdout);
    Object.assign(process.stderr, supervised.terminals.stderr);
  }
  try {
    const program = await createProgram(process.argv.slice(2));
    await protectingInputs(() => program.parseAsync());
  } catch (error) {
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.failed;
    if (error instanceof GigamindError) printError(error.message);
    else if ((error as NodeJS.ErrnoException).syscall)
      printError(`${(error as NodeJS.ErrnoException).path ?? "A system call failed"}: ${describeError(error)}.`);
    else if (!(error instanceof CommanderError)) console.error("gigamind met a bug. Please report it:\n", error);
  }
}
