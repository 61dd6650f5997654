import type { Command, Option } from "commander";
import { CONFIG_FILE, type Config, findConfigFile, loadConfig } from "../config/config.ts";
import { GigamindError } from "../io/errors.ts";
import type { Task } from "../tasks/task.ts";

/** The flags that a command may require, and that a config can give in their place. */
const CONFIGURABLE = ["dataset", "notes"];

/**
 * Lets the config file give the flags that the user leaves out, as it has them for `task`. The command then gets the
 * loaded config as its `config` option. Call this after the command's required flags are defined.
 */
export function addConfigFlags(command: Command, task: Task): Command {
  const required = command.options.filter((option) => option.mandatory && CONFIGURABLE.includes(option.name()));
  for (const option of required) option.makeOptionMandatory(false);
  return addConfigChoiceFlags(command).hook("preAction", () => {
    const config = loadConfig(command.getOptionValue("config") ?? findConfigFile());
    command.setOptionValue("config", config);
    if (config) applyDefaults(command, config, task);
    const missing = required.find((option) => command.getOptionValue(option.attributeName()) === undefined);
    if (missing) {
      const place = config?.name ?? CONFIG_FILE;
      throw new GigamindError(
        `required option '${missing.flags}' not specified, and no "${missing.name()}" in ${place}`,
      );
    }
  });
}

/** Only the flags that say which config to read. */
export function addConfigChoiceFlags(command: Command): Command {
  return command
    .optionsGroup("Config:")
    .option("--config <file>", `named systems, and defaults for these flags (default: ${CONFIG_FILE}, if it is there)`)
    .option("--no-config", `ignore ${CONFIG_FILE}`);
}

function applyDefaults(command: Command, config: Config, task: Task): void {
  const values = config.withDefaults(command.opts(), task);
  for (const option of command.options) {
    const value = values[option.attributeName()];
    if (value !== undefined) command.setOptionValue(option.attributeName(), fitTo(option, value, config));
  }
}

/** A flag without a parser keeps one value, where the config may have a list. */
function fitTo(option: Option, value: unknown, config: Config): unknown {
  if (!Array.isArray(value) || option.parseArg) return value;
  if (value.length === 1) return value[0];
  throw new GigamindError(
    `${config.name} lists ${value.length} for ${option.long}, and this command takes one. Name it.`,
  );
}
