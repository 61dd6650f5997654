import { describeError } from "../io/errors.ts";
import { MAX_REPLY_BYTES } from "../io/limits.ts";
import { jsonLine } from "../io/write.ts";
import { Child, type Surroundings } from "./child.ts";
import { OVER_THE_LIMIT } from "./reply.ts";
import type { AnyRequest } from "./system.ts";

type Arguments = [string, ...string[]];

/** The command's standard output. As with grep, exit status 1 with nothing on either stream means no results. */
export async function runOnce(
  args: Arguments,
  root: string,
  signal: AbortSignal,
  { input, ...surroundings }: Surroundings & { input?: AnyRequest } = {},
): Promise<string> {
  let child: Child;
  try {
    child = new Child(args, root, [input ? "pipe" : "ignore", "pipe", "pipe"], surroundings);
  } catch (error) {
    throw new Error(`can't start ${args[0]}: ${describeError(error)}`);
  }
  let output = "";
  let size = 0;
  signal.addEventListener("abort", () => child.kill());
  child.process.stdin?.end(jsonLine(input));
  child.process.stdout?.setEncoding("utf8").on("data", (chunk: string) => {
    size += Buffer.byteLength(chunk);
    if (size > MAX_REPLY_BYTES) child.kill();
    else output += chunk;
  });
  const { status, description } = await child.ended;
  if (size > MAX_REPLY_BYTES) throw new Error(OVER_THE_LIMIT);
  if (status === 0 || (status === 1 && output.trim() === "" && child.lastWords() === undefined)) return output;
  throw new Error(`the command ${description}`);
}
