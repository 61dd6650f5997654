import { GigamindError } from "../io/errors.ts";
import { noteInput } from "../io/inputs.ts";
import { isObject } from "../io/json-values.ts";
import type { Adapter, SystemSpec } from "./adapter.ts";
import { connectFunction } from "./adapters/function.ts";
import { ADAPTERS, canAnswer, listSystemChoices } from "./registry.ts";
import type { Mapping } from "./replies/mapping.ts";
import type { Connection, ConnectionContext, System } from "./system.ts";

const ORIGIN = "--system";

/** A system that ships with this package. `input` is what it searches. */
export interface Baseline<Input> {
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
  /** Where its replies have their results, as far as the user has said. */
  mapping?: Mapping;
  /** Takes the secrets of its description out of a text. */
  redact?(text: string): string;
}

/** A system as a config or `--system` describes it. Its settings have yet to pass through its adapter's schema. */
export interface NamedSystem
  extends Omit<SystemSpec<Record<string, unknown>>, "type">,
    Pick<ChosenSystem<unknown>, "mapping" | "redact"> {
  /** `undefined` for a built-in system, whose name is the target. */
  adapter: Adapter | undefined;
}

/** The systems of a config. */
export interface NamedSystems {
  readonly systemNames: readonly string[];
  systemNamed(name: string): NamedSystem | undefined;
}

/** Works out which system the options mean, and checks its description before any work is done. */
export function chooseSystem<Input>(
  options: SystemOptions,
  baselines: Baselines<Input>,
  named?: NamedSystems,
): ChosenSystem<Input> {
  const builtIns = Object.keys(baselines);
  const system = options.system ?? (builtIns[0] as string);
  if (typeof system === "object")
    throw new GigamindError("system takes a function, or a text as --system does. Describe any other in the config.");
  if (typeof system !== "string") {
    // A function that is written in place takes the option's name.
    const name = system.name === "" || system.name === "system" ? "function" : system.name;
    return { name, connect: (_, { root }) => connectFunction(system, root) };
  }
  const headers = readHeaderLines(options.headers ?? []);
  const described = named?.systemNamed(system) ?? describeSystem(system, builtIns);
  if (!described) {
    const choices = listSystemChoices([...new Set([...(named?.systemNames ?? []), ...builtIns])]);
    throw new GigamindError(`${ORIGIN} takes ${choices}, not "${system}".`);
  }
  const { adapter, mapping, redact, ...written } = described;
  const { name, target, origin } = written;
  if (adapter) {
    const spec = { ...written, type: adapter.type, settings: readSettings(adapter, written.settings, headers) };
    return { name, mapping, redact, connect: (_, context) => connectIfFit(adapter, spec, context) };
  }
  const baseline = baselines[target];
  if (!baseline) throw new GigamindError(`${origin} is ${target}, and this task has only ${builtIns.join(" and ")}.`);
  if (headers) throw misplacedHeaders();
  return { name, connect: baseline.connect };
}

function connectIfFit(adapter: Adapter, spec: SystemSpec, context: ConnectionContext): ReturnType<Adapter["connect"]> {
  if (canAnswer(adapter, context.isRanking)) return adapter.connect(spec, context);
  const cause = adapter.isRanking
    ? "ranks documents, and this task asks for entities"
    : "lists entities, and this task asks for a ranking";
  throw new GigamindError(`${spec.origin} is of the type ${adapter.type}, which ${cause}.`);
}

/** Keeps every output off the files that a system's description names. Anything else that it is given names none. */
export function noteSystemFiles(system: unknown, named?: NamedSystems): void {
  const described = typeof system === "string" ? (named?.systemNamed(system) ?? describeSystem(system, [])) : undefined;
  if (!described?.adapter) return;
  const { adapter, target } = described;
  const files = adapter.isTargetFile ? [target] : adapter.listFiles?.({ ...described, type: adapter.type });
  for (const file of files ?? []) noteInput("the system's file", file);
}

/** Reads a line such as `process:python serve.py`; `undefined` if it is of no adapter's type. */
export function readSystemText(text: string): { adapter: Adapter; target: string } | undefined {
  for (const adapter of ADAPTERS) {
    const afterPrefix = text.startsWith(`${adapter.type}:`) ? text.slice(adapter.type.length + 1) : undefined;
    const target = adapter.readTarget ? adapter.readTarget(text) : afterPrefix;
    if (target !== undefined) return { adapter, target };
  }
  return undefined;
}

export function describeSystem(text: string, builtIns: readonly string[]): NamedSystem | undefined {
  const found = builtIns.includes(text) ? { adapter: undefined, target: text } : readSystemText(text);
  if (!found) return undefined;
  const name = found.adapter?.nameOf?.({ target: found.target, origin: ORIGIN }) ?? text;
  return { ...found, name, settings: {}, origin: ORIGIN };
}

/** `headers` are those of `--header`, which replace a config's of the same name. */
function readSettings(adapter: Adapter, written: Record<string, unknown>, headers: object | undefined): unknown {
  const allHeaders = headers && { headers: { ...(isObject(written.headers) && written.headers), ...headers } };
  const { data, error } = adapter.settings.safeParse({ ...written, ...allHeaders });
  const [issue] = error?.issues ?? [];
  if (issue?.code === "unrecognized_keys") throw misplacedHeaders();
  if (issue)
    throw new GigamindError(`A system of the type ${adapter.type} needs "${issue.path.join(".")}" in a config.`);
  return data;
}

function misplacedHeaders(): GigamindError {
  return new GigamindError("--header goes with an http:// or https:// system.");
}

/** An error names a line by its number, since its text may be a secret. */
function readHeaderLines(lines: readonly string[]): Record<string, string> | undefined {
  if (!Array.isArray(lines)) throw new GigamindError('headers takes a list of lines, as in ["Name: value"].');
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
  return Object.fromEntries(headers);
}
