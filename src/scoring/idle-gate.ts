// A gate that is set up wrongly passes for ever, and nobody reads the log of a green job.
import type { Config } from "../config/config.ts";
import type { Warning } from "../io/warnings.ts";
import type { Task } from "../tasks/task.ts";
import type { ScoreOptions } from "./options.ts";
import type { Result } from "./result.ts";

const GATE_FLAGS = { maxDrop: "--max-drop", alpha: "--alpha", failOn: "--fail-on" } as const;

type GateOption = keyof typeof GATE_FLAGS;

/** `options` have the config's defaults in them. */
export function warnOfIdleGate(
  task: Task,
  options: ScoreOptions,
  config: Config | undefined,
  { system, comparison }: Result,
): Warning[] {
  if (comparison && options.system === undefined && comparison.baseline.system !== system) {
    const message = `none was given, so ${system} was scored, but the baseline is of ${comparison.baseline.system}. Name the system to guard`;
    return [{ code: "default-system", file: "--system", message }];
  }
  if (options.baseline !== undefined) return [];
  // A config's limits wait for the runs that have a baseline.
  const isConfigured = (key: GateOption): boolean =>
    config?.withDefaults({ ...options, [key]: undefined }, task)[key] !== undefined;
  const idle = (Object.keys(GATE_FLAGS) as GateOption[]).find(
    (key) => options[key] !== undefined && !isConfigured(key),
  );
  const message = "does nothing without --baseline, so nothing was compared";
  return idle ? [{ code: "no-baseline", file: GATE_FLAGS[idle], message }] : [];
}
