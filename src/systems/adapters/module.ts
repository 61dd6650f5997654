import { existsSync } from "node:fs";
import path from "node:path";
import type { Readable } from "node:stream";
import { GigamindError } from "../../io/errors.ts";
import { packagePath } from "../../io/package.ts";
import type { Adapter, SystemSpec } from "../adapter.ts";
import { Child } from "../child.ts";
import { LineConnection } from "../line-connection.ts";
import { surroundingsOf } from "../program.ts";
import { type ProgramSettings, programSettings } from "../settings.ts";
import type { Connection, ConnectionContext } from "../system.ts";

const HOST = packagePath("dist/systems/module-host.js");
/** Time for the module's own `close()`. */
const CLOSE_MS = 15_000;

/** Runs in a process of its own, so that its logs, crashes and endless loops can't take the run with them. */
export const moduleAdapter: Adapter<ProgramSettings> = {
  type: "module",
  usage: "module:<file>",
  settings: programSettings,
  isTargetFile: true,
  connect: connectModule,
};

function connectModule(spec: SystemSpec<ProgramSettings>, context: ConnectionContext): Connection {
  const { target: file, origin } = spec;
  if (file === "" || !existsSync(file))
    throw new GigamindError(`${origin} module:${file}: no such file. For example: module:./mine.mjs`);
  const child = new Child(
    [process.execPath, HOST, path.resolve(file)],
    context.root,
    ["pipe", "pipe", "pipe", "pipe"],
    surroundingsOf(spec),
  );
  child.logFrom(child.process.stdout);
  return new LineConnection(child, child.process.stdio[3] as Readable, { ...context, origin }, CLOSE_MS);
}
