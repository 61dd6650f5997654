import { isObject, parseJson } from "../../io/json-values.ts";
import { absolutePath } from "../../io/paths.ts";
import { excerpt } from "../../text/fold.ts";
import type { Adapter, SystemSpec } from "../adapter.ts";
import { listCommandFiles, splitCommand } from "../command-line.ts";
import { surroundingsOf } from "../program.ts";
import { runOnce } from "../run-once.ts";
import { type ProgramSettings, programSettings } from "../settings.ts";
import type { Connection, ConnectionContext } from "../system.ts";
import { valuesOf } from "../template.ts";

const PLACEHOLDER = /\{(notes|id|k|query|anchor|context|source_note|file|language|module_path)\}/g;
/** Without one of these the command couldn't know what is asked. */
const ASKING_PLACEHOLDER = /\{(?:id|query|anchor|context|file)\}/;

/** A process for each request. The text goes in after the command is split, so it can't add arguments. */
export const commandAdapter: Adapter<ProgramSettings> = {
  type: "command",
  usage: "command:<command>",
  settings: programSettings,
  listFiles: listCommandFiles,
  connect: connectCommand,
};

function connectCommand(spec: SystemSpec<ProgramSettings>, context: ConnectionContext): Connection {
  const { root } = context;
  const command = spec.target;
  const [program, ...template] = splitCommand(spec);
  const running = new Set<Promise<unknown>>();
  return {
    ask(request, signal): Promise<unknown> {
      const values = valuesOf(request, context, spec.origin);
      const fill = (_: string, name: string): string => {
        const value = String(values(name));
        // A command that is told the folder can find the file in it. Any other needs the whole path.
        return name === "file" && !command.includes("{notes}") ? absolutePath(root, value) : value;
      };
      const args = template.map((word) => word.replace(PLACEHOLDER, fill));
      const input = ASKING_PLACEHOLDER.test(command) ? undefined : request;
      const reply = runOnce([program, ...args], root, signal, { input, ...surroundingsOf(spec) }).then(parseOutput);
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
