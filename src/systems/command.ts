import { describeError, GigamindError } from "../io/errors.ts";
import { isObject, parseJson } from "../io/json-values.ts";
import { absolutePath } from "../io/paths.ts";
import { jsonLine } from "../io/write.ts";
import { excerpt } from "../text/fold.ts";
import { Child, MAX_REPLY_LENGTH } from "./child.ts";
import { splitCommand } from "./command-line.ts";
import type { AnyRequest, Connection, ConnectionContext } from "./system.ts";

const PLACEHOLDER = /\{(notes|id|k|query|anchor|context|source_note|file|language|module_path)\}/g;
/** Without one of these the command couldn't know what is asked. */
const ASKING_PLACEHOLDER = /\{(?:id|query|anchor|context|file)\}/;

type Arguments = [string, ...string[]];

/** `command:`: a process for each request. The text goes in after the command is split, so it can't add arguments. */
export function connectCommand(command: string, { root }: ConnectionContext): Connection {
  const [program, ...template] = splitCommand(command);
  const running = new Set<Promise<unknown>>();
  return {
    ask(request, signal): Promise<unknown> {
      const values: Record<string, unknown> = { ...request, notes: root };
      if ("anchor" in request) values.query = request.anchor;
      if ("file" in request && !command.includes("{notes}")) values.file = absolutePath(root, request.file);
      const fill = (_: string, name: string): string => {
        if (!(name in values))
          throw new GigamindError(`--system has {${name}}, which this task's requests don't hold.`);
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

/** The command's standard output. As with grep, exit status 1 with nothing on either stream means no results. */
export async function runOnce(args: Arguments, root: string, signal: AbortSignal, input?: AnyRequest): Promise<string> {
  let child: Child;
  try {
    child = new Child(args, root, [input ? "pipe" : "ignore", "pipe", "pipe"]);
  } catch (error) {
    throw new Error(`can't start ${args[0]}: ${describeError(error)}`);
  }
  let output = "";
  signal.addEventListener("abort", () => child.kill());
  child.process.stdin?.end(jsonLine(input));
  child.process.stdout?.setEncoding("utf8").on("data", (chunk: string) => {
    if (output.length > MAX_REPLY_LENGTH) child.kill();
    else output += chunk;
  });
  const { status, description } = await child.ended;
  if (output.length > MAX_REPLY_LENGTH) throw new Error("the command printed without end");
  if (status === 0 || (status === 1 && output.trim() === "" && child.lastWords() === undefined)) return output;
  throw new Error(`the command ${description}`);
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
