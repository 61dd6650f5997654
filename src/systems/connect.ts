import { GigamindError } from "../io/errors.ts";
import { connectCommand } from "./command.ts";
import { connectFunction } from "./function.ts";
import { connectHttp, redactUrl } from "./http.ts";
import { connectModule } from "./module.ts";
import { connectProcess } from "./process.ts";
import { connectRunFile } from "./run-file.ts";
import type { AnyRequest, Connection, ConnectionContext, System } from "./system.ts";

const HTTP = /^https?:\/\//i;

/** By the prefix of `--system`. A new adapter is one file and one line here. */
const ADAPTERS: Record<string, (rest: string, context: ConnectionContext) => Connection> = {
  module: connectModule,
  process: connectProcess,
  command: connectCommand,
  run: connectRunFile,
};

/** A task's own systems by name, the default first. */
export type BuiltInSystems<Request> = Record<string, (context: ConnectionContext) => Promise<Connection<Request>>>;

export type SystemChoice<Request> = string | System<Request, unknown>;

export async function connect<Request extends AnyRequest>(
  system: SystemChoice<Request>,
  builtIns: BuiltInSystems<Request>,
  context: ConnectionContext,
): Promise<Connection<Request>> {
  if (typeof system !== "string") return connectFunction(system, context.root);
  if (HTTP.test(system)) return connectHttp(system, context);
  if (context.headers.length > 0) throw new GigamindError("--header goes with an http:// or https:// system.");
  const builtIn = Object.entries(builtIns).find(([name]) => name === system);
  if (builtIn) return builtIn[1](context);
  const adapter = Object.entries(ADAPTERS).find(([prefix]) => system.startsWith(`${prefix}:`));
  if (adapter) return adapter[1](system.slice(adapter[0].length + 1), context);
  const choices = [...Object.keys(builtIns), "module:<file>", "process:<command>", "command:<command>", "run:<file>"];
  throw new GigamindError(`--system takes ${choices.join(", ")} or an http(s) address, not "${system}".`);
}

/** What a result calls the system. */
export function nameOfSystem(system: SystemChoice<never>): string {
  if (typeof system !== "string") return system.name === "" || system.name === "system" ? "function" : system.name;
  return HTTP.test(system) ? redactUrl(system) : system;
}
