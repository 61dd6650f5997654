import { existsSync } from "node:fs";
import path from "node:path";
import type { Readable } from "node:stream";
import { GigamindError } from "../io/errors.ts";
import { packagePath } from "../io/package.ts";
import { Child } from "./child.ts";
import { LineConnection } from "./process.ts";
import type { Connection, ConnectionContext } from "./system.ts";

const HOST = packagePath("dist/systems/module-host.js");
/** Time for the module's own `close()`. */
const CLOSE_MS = 15_000;

/** `module:`: runs in a process of its own, so that its logs, crashes and endless loops can't take the run with them. */
export function connectModule(file: string, context: ConnectionContext): Connection {
  if (file === "" || !existsSync(file))
    throw new GigamindError(`--system module:${file}: no such file. For example: module:./mine.mjs`);
  const child = new Child([process.execPath, HOST, path.resolve(file)], context.root, ["pipe", "pipe", "pipe", "pipe"]);
  child.logFrom(child.process.stdout);
  return new LineConnection(child, child.process.stdio[3] as Readable, context, CLOSE_MS);
}
