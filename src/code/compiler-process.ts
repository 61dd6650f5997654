import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import path from "node:path";
import { describeError } from "../io/errors.ts";
import type { Command } from "./language.ts";

const GREETING = "ready ";
const KEPT_ERROR_LENGTH = 2000;
/** Lines on standard error that give no cause: the heading of a failed `go run`, and Java's echo of its options. */
const NOISE = /^(?:#|Picked up )/;
/** How long a program may take to end by itself once its input is closed. */
const GRACE_MILLISECONDS = 2000;

/**
 * A running referee: a program that asks a language's own parser for entities.
 *
 * It first prints `ready` and its version, as in `ready Python 3.12.1`. It then reads requests until its input ends,
 * each a line `<bytes> <extension>` and that many bytes of UTF-8 source. It answers each with one line of JSON:
 * `{"entities": […]}`, with qualified names that have no module path, or `{"problem": {"code": …, "message": …}}`.
 */
export class CompilerProcess {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #lines: AsyncGenerator<string>;
  readonly #ended: Promise<void>;
  #errorOutput = "";

  /** It runs in `projectDir`, where a version manager finds files such as `.python-version` and `.tool-versions`. */
  constructor({ program, args, env }: Command, projectDir: string) {
    const cwd = path.resolve(projectDir);
    const child = spawn(program, args, { cwd, env: { ...process.env, PWD: cwd, ...env }, windowsHide: true });
    this.#child = child;
    this.#lines = linesOf(child.stdout.setEncoding("utf8"));
    this.#ended = new Promise((resolve) => child.once("close", () => resolve()));
    child.on("error", (error) => {
      this.#errorOutput = describeError(error);
    });
    // A program that died shows in its missing answer.
    child.stdin.on("error", () => {});
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
      if (this.#errorOutput.length < KEPT_ERROR_LENGTH) this.#errorOutput += chunk;
    });
  }

  /** `undefined` if the program gave up. A launcher may print lines of its own first. */
  async awaitVersion(): Promise<string | undefined> {
    for (let line = await this.nextLine(); line !== undefined; line = await this.nextLine()) {
      if (line.startsWith(GREETING)) return line.slice(GREETING.length).trim();
    }
    return undefined;
  }

  send(source: Buffer, extension: string): void {
    this.#child.stdin.write(`${source.length} ${extension}\n`);
    this.#child.stdin.write(source);
  }

  /** `undefined` once the program has ended. */
  async nextLine(): Promise<string | undefined> {
    return (await this.#lines.next()).value;
  }

  /** Ends the program, and gives the first line that it wrote to standard error. */
  async stop(): Promise<string> {
    const child = this.#child;
    // Closing the pipes also ends the process that `go run` starts, which a signal would not reach.
    child.stdin.destroy();
    child.stdout.destroy();
    const timer = setTimeout(() => {
      child.kill("SIGKILL");
      child.stderr.destroy();
    }, GRACE_MILLISECONDS);
    await this.#ended;
    clearTimeout(timer);
    const lines = this.#errorOutput.split("\n").map((line) => line.trim());
    return lines.find((line) => line !== "" && !NOISE.test(line)) ?? "";
  }
}

/**
 * The file that the user's shell would run. Left to `spawn`, a relative entry of the PATH would be taken from the
 * project's folder, and Windows would look in that folder first.
 */
export function findProgram(program: string): string | undefined {
  if (path.isAbsolute(program)) return program;
  const name = process.platform === "win32" ? `${program}.exe` : program;
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((folder) => path.resolve(folder, name))
    .find(canBeRun);
}

function canBeRun(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** Reads only as fast as lines are asked for. An unfinished last line is dropped. */
async function* linesOf(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let unfinished = "";
  for await (const chunk of chunks) {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    yield* lines;
  }
}
