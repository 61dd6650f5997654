import type { Readable } from "node:stream";
import type { Adapter } from "../adapter.ts";
import { listCommandFiles } from "../command-line.ts";
import { LineConnection } from "../line-connection.ts";
import { startProgram } from "../program.ts";
import { type ProgramSettings, programSettings } from "../settings.ts";

/** One long-lived process, which reads requests on its standard input and replies on its standard output. */
export const processAdapter: Adapter<ProgramSettings> = {
  type: "process",
  usage: "process:<command>",
  settings: programSettings,
  listFiles: listCommandFiles,
  connect(spec, context): LineConnection {
    const child = startProgram(spec, context.root);
    return new LineConnection(child, child.process.stdout as Readable, { ...context, origin: spec.origin });
  },
};
