// The first thread of the command line. It only waits for signals and passes output on, so that it can answer Ctrl-C
// however busy the command is. It imports little, because the command can't start until it has loaded.
import { MessageChannel, Worker } from "node:worker_threads";
import { describeError, errorCode } from "../io/errors.ts";
import type { Supervisor, SupervisorMessage } from "../io/interruption.ts";
import { clearLeftover, type Leftover } from "../io/leftovers.ts";
import { sharedArray } from "../io/shared-array.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const [EXIT_FAILED, EXIT_INTERRUPTED] = [2, 130];
/** Counted from the signal. With both, it ends the process within a second. */
const STOPPING_MS = 700;
const CLEARING_MS = 750;
/** A run that holds more than this is a large one. Its memory is looked at so often. */
const LARGE_RUN_BYTES = 128 * 2 ** 20;
const WATCHING_MS = 50;

/** What the command's thread is started with. */
export interface CommandData {
  supervisor: Supervisor;
  /** A thread's own streams are never terminals, so it is told what they lead to. */
  terminals: Record<"stdout" | "stderr", { isTTY: boolean; columns: number }>;
}

/** Runs the module `entry` in a second thread, and ends as it does. */
export function supervise(entry: URL): void {
  const { port1: port, port2 } = new MessageChannel();
  const grant = sharedArray(Int32Array, 1);
  const worker = startWorker(entry, { port: port2, grant });
  const leftovers = new Map<number, Leftover>();
  let isHeld = false;
  let signal: NodeJS.Signals | undefined;

  function receive(message: SupervisorMessage): void {
    if (message.type === "remember") leftovers.set(message.key, message.leftover);
    else if (message.type === "forget") leftovers.delete(message.key);
    // A turn later, so that a signal which came first is handled first.
    else if (message.type === "hold") setImmediate(grantHold);
    else {
      isHeld = false;
      if (signal) stop(signal);
    }
  }

  function grantHold(): void {
    if (signal) return;
    isHeld = true;
    Atomics.store(grant, 0, 1);
    Atomics.notify(grant, 0);
  }

  function stop(cause: NodeJS.Signals): void {
    const start = performance.now();
    const end = (exit: () => void): void => {
      for (const leftover of leftovers.values()) clearLeftover(leftover, start + CLEARING_MS);
      exit();
    };
    worker.terminate().then(() => end(() => (cause === "SIGINT" ? process.exit(EXIT_INTERRUPTED) : dieOf(cause))));
    // A thread that waits in a system call, as for a pipe that stays silent, can't be stopped, and `process.exit`
    // would wait for it. Dying of the signal needs no such wait, and a shell reports that as 130 too.
    setTimeout(() => end(() => dieOf(cause)), STOPPING_MS);
  }

  restrainHeapOnceLarge();
  port.on("message", receive);
  for (const name of SIGNALS) {
    process.on(name, () => {
      if (!signal && !isHeld) stop(name);
      signal ??= name;
    });
  }
  worker.on("error", reportCrash);
  worker.on("exit", (status) => {
    process.exitCode ??= status;
  });
  // The port closes after the thread's last message. Only a crash leaves anything to clear by then.
  port.on("close", () => {
    if (!signal) for (const leftover of leftovers.values()) clearLeftover(leftover);
  });
}

function startWorker(entry: URL, supervisor: Supervisor): Worker {
  const { stdout, stderr } = process;
  const terminalOf = ({ isTTY, columns }: NodeJS.WriteStream): CommandData["terminals"]["stdout"] => ({
    isTTY,
    columns,
  });
  const workerData: CommandData = { supervisor, terminals: { stdout: terminalOf(stdout), stderr: terminalOf(stderr) } };
  const worker = new Worker(entry, {
    argv: process.argv.slice(2),
    workerData,
    transferList: [supervisor.port],
    stdout: true,
    stderr: true,
    trackUnmanagedFds: false,
  });
  // Unlike `pipe`, this goes on reading after a write has failed, so that the command can end.
  worker.stdout.on("data", (chunk) => stdout.write(chunk));
  worker.stderr.on("data", (chunk) => stderr.write(chunk));
  return worker;
}

/** Node would crash on a failed write. */
export function watchOutput(): void {
  const { stdout, stderr } = process;
  for (const stream of [stdout, stderr]) {
    stream.on("error", (error) => {
      // A reader that has seen enough, as `head` does, is no failure.
      if (errorCode(error) === "EPIPE") return;
      if (stream === stdout) console.error(`error: Can't write to standard output: ${describeError(error)}.`);
      process.exitCode = EXIT_FAILED;
    });
  }
}

/**
 * Left to itself, V8 lets the heap grow to four times what is in use before it collects garbage. Only a large run is
 * told otherwise, because changing any flag makes V8 distrust the compiled code that Node starts from. V8 heeds the flag
 * from its next collection on, so it has to come while the heap is still small.
 */
function restrainHeapOnceLarge(): void {
  const watch = setInterval(async () => {
    if (process.memoryUsage.rss() < LARGE_RUN_BYTES) return;
    clearInterval(watch);
    (await import("node:v8")).setFlagsFromString("--heap-growing-percent=20");
  }, WATCHING_MS).unref();
}

function reportCrash(error: unknown): void {
  process.exitCode = EXIT_FAILED;
  if (errorCode(error) !== "ERR_WORKER_OUT_OF_MEMORY") console.error("gigamind met a bug. Please report it:\n", error);
  else console.error("error: Out of memory. Allow more, as with NODE_OPTIONS=--max-old-space-size=8192.");
}

function dieOf(signal: NodeJS.Signals): void {
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
}
