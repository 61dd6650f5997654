import * as z from "zod";
import { GigamindError } from "../../io/errors.ts";
import { isObject, parseJson } from "../../io/json-values.ts";
import { absolutePath } from "../../io/paths.ts";
import { excerpt } from "../../text/fold.ts";
import type { Adapter, SystemSpec } from "../adapter.ts";
import { listCommandFiles, splitCommand } from "../command-line.ts";
import { runOnce } from "../run-once.ts";
import type { Connection, ConnectionContext } from "../system.ts";

const PLACEHOLDER = /\{(notes|id|k|query|anchor|context|source_note|file|language|module_path)\}/g;
/** Without one of these the command couldn't know what is asked. */
const ASKING_PLACEHOLDER = /\{(?:id|query|anchor|context|file)\}/;

/** A process for each request. The text goes in after the command is split, so it can't add arguments. */
export const commandAdapter: Adapter = {
  type: "command",
  usage: "command:<command>",
  settings: z.strictObject({}),
  listFiles: listCommandFiles,
  connect: connectCommand,
};

function connectCommand(spec: SystemSpec, { root, aliases = {} }: ConnectionContext): Connection {
  const command = spec.target;
  const [program, ...template] = splitCommand(spec);
  const running = new Set<Promise<unknown>>();
  return {
    ask(request, signal): Promise<unknown> {
      const values: Record<string, unknown> = { ...request, notes: root };
      for (const [alias, field] of Object.entries(aliases)) values[alias] = values[field];
      // A command that is told the folder can find the file in it. Any other needs the whole path.
      if (typeof values.file === "string" && !command.includes("{notes}"))
        values.file = absolutePath(root, values.file);
      const fill = (_: string, name: string): string => {
        if (!(name in values))
          throw new GigamindError(`${spec.origin} has {${name}}, which this task's requests don't hold.`);
        return String(values[name]);
      };
      const args = template.map((word) => word.replace(PLACEHOLDER, fill));
      const input = ASKING_PLACEHOLDER.test(command) ? undefined : request;
      const reply = runOnce([program, ...args], root, signal, input).then(parseOutput);
      const settled: Promise<unknown> = reply.catch(() => {}).then(() => running.delete(settled));
      running.add(settled);
      return reply;
    },
    async close(): Promise<void> {
      await Promise.all(running);
    },
  };
}

/** One JSON value, JSON Lines, or a path a line. */
function parseOutput(output: string): unknown {
  const whole = parseJson(output.trim());
  if (Array.isArray(whole) || (isObject(whole) && !("note" in whole || "name" in whole))) return whole;
  const lines = output
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "");
  return lines.map((line) => {
    // A path may start with a bracket too, as `[draft] Kiln.md` does.
    if (!/^(?:\{\s*(?:"|$)|\[\s*(?:["{\]]|$))/.test(line)) return line;
    const value = parseJson(line);
    if (!isObject(value))
      throw new Error(`malformed reply: expected JSON alone, or a path a line, got ${excerpt(output)}`);
    return value;
  });
}
