import type { Readable } from "node:stream";
import * as z from "zod";
import type { Adapter } from "../adapter.ts";
import { Child } from "../child.ts";
import { listCommandFiles, splitCommand } from "../command-line.ts";
import { LineConnection } from "../line-connection.ts";

/** One long-lived process, which reads requests on its standard input and replies on its standard output. */
export const processAdapter: Adapter = {
  type: "process",
  usage: "process:<command>",
  settings: z.strictObject({}),
  listFiles: listCommandFiles,
  connect(spec, context): LineConnection {
    const child = new Child(splitCommand(spec), context.root, "pipe");
    return new LineConnection(child, child.process.stdout as Readable, { ...context, origin: spec.origin });
  },
};
