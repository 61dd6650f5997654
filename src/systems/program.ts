// What the adapters that run a program of the user's have in common.
import type { SystemSpec } from "./adapter.ts";
import { Child, type Surroundings } from "./child.ts";
import { splitCommand } from "./command-line.ts";
import type { ProgramSettings } from "./settings.ts";

/** A program of a config runs in the config's folder, so that its relative paths hold from any working directory. */
export function surroundingsOf({ folder, settings }: SystemSpec<ProgramSettings>): Surroundings {
  return { cwd: folder, env: settings.env };
}

/** Starts a long-lived program with its three streams piped. `{notes}` in its command stands for `root`. */
export function startProgram(spec: SystemSpec<ProgramSettings>, root: string): Child {
  const [program, ...args] = splitCommand(spec);
  const filled = args.map((word) => word.replaceAll("{notes}", () => root));
  return new Child([program, ...filled], root, "pipe", surroundingsOf(spec));
}
