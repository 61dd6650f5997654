import { GigamindError } from "../io/errors.ts";
import { noteInput } from "../io/inputs.ts";
import type { Adapter, SystemSpec } from "./adapter.ts";
import { connectFunction } from "./adapters/function.ts";
import { ADAPTERS, listSystemChoices } from "./registry.ts";
import type { Connection, ConnectionContext, System } from "./system.ts";

const ORIGIN = "--system";

/** A system that ships with this package. `input` is what it searches. */
interface Baseline<Input> {
  connect(input: Input, context: ConnectionContext): Connection | Promise<Connection>;
}

/** A task's own systems by name, the default first. */
export type Baselines<Input> = Record<string, Baseline<Input>>;

export interface SystemOptions {
  system?: string | System<never, unknown>;
  /** `Name: value` lines for an HTTP system. They are never saved. */
  headers?: readonly string[];
}

/** A system that is ready to start. */
export interface ChosenSystem<Input> extends Baseline<Input> {
  name: string;
}

/** Works out which system the options mean, and checks its description before any work is done. */
export function chooseSystem<Input>(options: SystemOptions, baselines: Baselines<Input>): ChosenSystem<Input> {
  const system = options.system ?? (Object.keys(baselines)[0] as string);
  if (typeof system !== "string") {
    // A function that is written in place takes the option's name.
    const name = system.name === "" || system.name === "system" ? "function" : system.name;
    return { name, connect: (_, { root }) => connectFunction(system, root) };
  }
  const headers = readHeaderLines(options.headers ?? []);
  const baseline = Object.hasOwn(baselines, system) ? baselines[system] : undefined;
  if (baseline && headers) throw misplacedHeaders();
  if (baseline) return { name: system, connect: baseline.connect };

  for (const adapter of ADAPTERS) {
    const spec = readSpec(adapter, system, headers);
    if (spec) return { name: spec.name, connect: (_, context) => adapter.connect(spec, context) };
  }
  throw new GigamindError(`${ORIGIN} takes ${listSystemChoices(Object.keys(baselines))}, not "${system}".`);
}

/** Keeps every output off the files that a system's description names. Anything else that it is given names none. */
export function noteSystemFiles(system: unknown): void {
  if (typeof system !== "string") return;
  for (const adapter of ADAPTERS) {
    const spec = adapter.listFiles && readSpec(adapter, system, undefined);
    for (const file of (spec && adapter.listFiles?.(spec)) ?? []) noteInput("the system's file", file);
  }
}

function readSpec(adapter: Adapter, text: string, headers: [string, string][] | undefined): SystemSpec | undefined {
  const { type } = adapter;
  const afterPrefix = text.startsWith(`${type}:`) ? text.slice(type.length + 1) : undefined;
  const target = adapter.readTarget ? adapter.readTarget(text) : afterPrefix;
  if (target === undefined) return undefined;
  const { data: settings, error } = adapter.settings.safeParse(headers ? { headers } : {});
  if (error) throw misplacedHeaders();
  return { name: adapter.nameOf?.({ target, origin: ORIGIN }) ?? text, type, target, settings, origin: ORIGIN };
}

function misplacedHeaders(): GigamindError {
  return new GigamindError("--header goes with an http:// or https:// system.");
}

/** An error names a line by its number, since its text may be a secret. */
function readHeaderLines(lines: readonly string[]): [name: string, value: string][] | undefined {
  if (lines.length === 0) return undefined;
  const headers = new Headers();
  for (const [index, line] of lines.entries()) {
    const colon = line.indexOf(":");
    try {
      headers.append(line.slice(0, Math.max(0, colon)).trim(), line.slice(colon + 1).trim());
    } catch {
      throw new GigamindError(`--header number ${index + 1} is not of the form "Name: value".`);
    }
  }
  return [...headers];
}
