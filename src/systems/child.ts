import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import type { Readable } from "node:stream";
import { describeError, errorCode } from "../io/errors.ts";
import { clearOnExit, withoutInterruption } from "../io/interruption.ts";
import { IS_WINDOWS, killProcessGroup } from "../io/leftovers.ts";
import { excerpt } from "../text/fold.ts";
import { SystemGoneError } from "./system.ts";

const LOG_TAIL_LENGTH = 4000;
/** How long output may take to drain after the process has gone. */
const DRAIN_MS = 500;
/** How long a process has to end by itself once its input is closed, and again after SIGTERM. */
const GRACE_MS = 2000;

export interface Surroundings {
  cwd?: string;
  /** Added to this process's environment. */
  env?: Record<string, string>;
}

export interface Ending {
  status: number | null;
  /** Completes "the system …". */
  description: string;
}

/** A system's process. It and whatever it starts are killed when it ends, and when this process does. */
export class Child {
  readonly process: ChildProcess;
  /** Rejects if the program can't be started. */
  readonly ended: Promise<Ending>;
  private log = "";

  constructor(
    [program, ...args]: readonly [string, ...string[]],
    root: string,
    stdio: StdioOptions,
    { cwd, env }: Surroundings = {},
  ) {
    const { child, forgetExitHook } = withoutInterruption(() => {
      // A process group of its own is what lets its children be killed too.
      const child = spawn(program, args, {
        stdio,
        cwd,
        detached: !IS_WINDOWS,
        windowsHide: true,
        env: { ...process.env, ...env, GIGAMIND_NOTES: root },
      });
      return { child, forgetExitHook: child.pid === undefined ? undefined : clearOnExit({ processGroup: child.pid }) };
    });
    this.process = child;
    // A process that has stopped reading is reported when it ends.
    child.stdin?.on("error", () => {});
    this.logFrom(child.stderr);
    this.ended = new Promise<Ending>((resolve, reject) => {
      child.once("error", (error) => {
        const cause = errorCode(error) === "ENOENT" ? "there is no such program on PATH" : describeError(error);
        reject(new SystemGoneError(`can't start ${program}: ${cause}`));
      });
      child.once("exit", () => {
        this.kill();
        setTimeout(() => child.stdio.forEach((stream) => void stream?.destroy()), DRAIN_MS).unref();
      });
      child.once("close", (status, signal) => {
        const said = this.lastWords();
        const how = signal ? `was killed by ${signal}` : `exited with status ${status}`;
        resolve({ status, description: said ? `${how}: ${said}` : how });
      });
    }).finally(forgetExitHook);
  }

  logFrom(stream: Readable | null): void {
    stream?.setEncoding("utf8").on("data", (chunk: string) => {
      this.log = (this.log + chunk).slice(-LOG_TAIL_LENGTH);
    });
  }

  /** The line of its log that most likely names a cause: the last that speaks of an error, or else the last. */
  lastWords(): string | undefined {
    const lines = this.log.split("\n").filter((line) => line.trim() !== "");
    const line = lines.findLast((text) => /^\S*(?:error|exception|panic|fatal)\b/i.test(text)) ?? lines.at(-1);
    return line && excerpt(line, 300);
  }

  /** Closes its input, and kills it if it hasn't ended after `patienceMs`. */
  async stop(patienceMs = GRACE_MS): Promise<void> {
    this.process.stdin?.end();
    const timers = [
      setTimeout(() => this.kill("SIGTERM"), patienceMs),
      setTimeout(() => this.kill(), patienceMs + GRACE_MS),
    ];
    await this.ended.catch(() => {});
    for (const timer of timers) clearTimeout(timer);
  }

  kill(signal: NodeJS.Signals = "SIGKILL"): void {
    const { pid, exitCode } = this.process;
    // Windows may have given the id of a process that has ended to another.
    if (pid !== undefined && (!IS_WINDOWS || exitCode === null)) killProcessGroup(pid, signal);
  }
}
