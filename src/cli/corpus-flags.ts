import type { Command } from "commander";
import { DIALECT_NAMES } from "../notes/dialects/registry.ts";
import { toRepeated } from "./flags.ts";

export function addWalkFlags(command: Command): Command {
  return command
    .optionsGroup("Input:")
    .option("--exclude <pattern>", "also leave out these paths, in gitignore syntax; can be repeated", toRepeated)
    .option("--follow-symlinks", "follow symbolic links instead of skipping them");
}

export function addVaultFlags(command: Command): Command {
  return addWalkFlags(command)
    .option("--dialect <name>", `${DIALECT_NAMES.join(", ")} (default: detected)`)
    .option("--titles <source>", "auto, heading or name: what gives a title if front matter doesn't (default: auto)");
}

/** For a command that takes datasets of notes and of source code. */
export function addCorpusFlags(command: Command): Command {
  return command
    .option("--notes <dir>", "the notes that it labels: the vault, or its masked copy")
    .option("--source <dir>", "the source folder that it labels, in place of --notes");
}
