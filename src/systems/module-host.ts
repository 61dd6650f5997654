// The process in which a `module:` system runs. Replies go to descriptor 3, which leaves the module its console.
import { createWriteStream } from "node:fs";
import { createInterface } from "node:readline";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { describeError } from "../io/errors.ts";
import { isObject } from "../io/json-values.ts";
import { jsonLine } from "../io/write.ts";
import { startResponder } from "./adapters/function.ts";
import type { AnyRequest, Responder } from "./system.ts";

const replies = createWriteStream("", { fd: 3 });

async function load(file: string): Promise<Responder<AnyRequest, unknown>> {
  try {
    const { default: system } = await import(pathToFileURL(file).href);
    return await startResponder(system, process.env.GIGAMIND_NOTES as string);
  } catch (error) {
    console.error(`Error: can't start ${file}: ${describeError(error)}`);
    return process.exit(1);
  }
}

async function answer(respond: Responder<AnyRequest, unknown>, request: AnyRequest): Promise<void> {
  const { id } = request;
  try {
    const reply = await respond(request);
    replies.write(jsonLine(isObject(reply) ? { ...reply, id } : { id, results: reply ?? null }));
  } catch (error) {
    replies.write(jsonLine({ id, error: describeError(error) || "the module threw" }));
  }
}

const respond = await load(process.argv[2] as string);
for await (const line of createInterface({ input: process.stdin })) {
  void answer(respond, JSON.parse(line));
  // A module that never waits would otherwise work through every request before its first reply was written.
  await nextTurn();
}
await respond.close?.();
process.exit(0);
