import type { ZodType } from "zod";
import type { Connection, ConnectionContext } from "./system.ts";

/** A system as the user described it, checked but not yet started. */
export interface SystemSpec<Settings = unknown> {
  /** What a result calls it. It holds no secret. */
  name: string;
  /** Its adapter's type. */
  type: string;
  /** Where the system is: a command, an address or a file. */
  target: string;
  /** The rest of its description, in the form that its adapter asks for. */
  settings: Settings;
  /** Where the user described it, such as a flag. A message about a mistake in the description starts with this. */
  origin: string;
  /** The folder of the config that describes it, where its relative paths start. */
  folder?: string;
}

/** One way to reach a system. */
export interface Adapter<Settings = unknown> {
  type: string;
  /** How a system of this type is written in one line, for help and errors. */
  usage: string;
  /** Whether its replies rank documents. Left out if it can answer any task. */
  isRanking?: boolean;
  /** A strict object of the keys that its entry in a config may have. A message goes on from the key's name. */
  settings: ZodType<Settings>;
  /** Whether the target is a path, which in a config starts from the config's folder. */
  isTargetFile?: boolean;
  /** The target in such a line; `undefined` if the line is of another type. By default, what follows `<type>:`. */
  readTarget?(text: string): string | undefined;
  /** What to call the system, where its target may hold a secret. By default, `<type>:<target>`. */
  nameOf?(spec: Pick<SystemSpec, "target" | "origin">): string;
  /** The files that a target names, if it is not one itself. No output may replace them. */
  listFiles?(spec: SystemSpec): string[];
  connect(spec: SystemSpec<Settings>, context: ConnectionContext): Connection | Promise<Connection>;
}
