// A signal's handler only runs when its thread is idle. So the command line does its work in a second thread, which
// the first can stop at any point (`cli/supervise.ts`). This file is the working thread's side of that. In a program
// that uses the library there is no such supervisor, and signals are that program's own affair.
import { createRequire } from "node:module";
import type { MessagePort } from "node:worker_threads";
import type * as SignalExit from "signal-exit";
import { clearLeftover, type Leftover } from "./leftovers.ts";

export interface Supervisor {
  port: MessagePort;
  /** One shared number, which the supervisor sets to 1 to grant a `hold`. */
  grant: Int32Array;
}

export type SupervisorMessage =
  | { type: "hold" | "release" }
  | { type: "remember"; key: number; leftover: Leftover }
  | { type: "forget"; key: number };

let supervisor: Supervisor | undefined;
let leftoverCount = 0;

export function reportTo(newSupervisor: Supervisor): void {
  supervisor = newSupervisor;
}

/**
 * Runs a short step that must not be cut in two. After Ctrl-C it doesn't begin, and a Ctrl-C during it waits for its
 * end. Such steps can't be nested.
 */
export function withoutInterruption<T>(step: () => T): T {
  if (!supervisor) return step();
  Atomics.store(supervisor.grant, 0, 0);
  tell({ type: "hold" });
  Atomics.wait(supervisor.grant, 0, 0);
  try {
    return step();
  } finally {
    tell({ type: "release" });
  }
}

/**
 * Has a leftover cleared if this process ends before the returned function is called. Make the leftover and call this
 * within one `withoutInterruption`, or Ctrl-C could come between the two.
 */
export function clearOnExit(leftover: Leftover): () => void {
  if (!supervisor) {
    const { onExit }: typeof SignalExit = createRequire(import.meta.url)("signal-exit");
    return onExit(() => clearLeftover(leftover));
  }
  const key = leftoverCount++;
  tell({ type: "remember", key, leftover });
  return () => tell({ type: "forget", key });
}

function tell(message: SupervisorMessage): void {
  supervisor?.port.postMessage(message);
}
