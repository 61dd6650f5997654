import { describeError } from "../io/errors.ts";
import { jsonLine } from "../io/write.ts";
import { Child, MAX_REPLY_LENGTH } from "./child.ts";
import type { AnyRequest } from "./system.ts";

type Arguments = [string, ...string[]];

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
