// No input is ever an output. Whatever reads a file that the user named notes it here, and whatever replaces a file
// asks here first, so a command has nothing to declare. `readRequiredText` and `openLines` do the noting, and
// `publishDataset` and `writeOutputFolder` the asking.
import { AsyncLocalStorage } from "node:async_hooks";
import path from "node:path";
import { GigamindError } from "./errors.ts";
import { resolveRealPath } from "./paths.ts";

/** What the job that is running has read: each file as the user knows it, by its real path. */
const inputsOfJob = new AsyncLocalStorage<Map<string, string>>();

/**
 * Runs a job that may not write over what it reads. Every command is one. A library function that reads and writes
 * calls this too, and within a command becomes a part of that command's job.
 */
export function protectingInputs<T>(job: () => T): T {
  return inputsOfJob.getStore() ? job() : inputsOfJob.run(new Map(), job);
}

/** `what` is a flag, or a phrase such as "the run". */
export function noteInput(what: string, file: string): void {
  inputsOfJob.getStore()?.set(resolveRealPath(file), `${what} ${file}`);
}

/** For a file that the job was asked to bring up to date, and that it writes back with all that it read from it. */
export function allowRewriting(file: string): void {
  inputsOfJob.getStore()?.delete(resolveRealPath(file));
}

/** Refuses a file or folder that is or holds an input, by whatever links either is reached. */
export function refuseInputAsOutput(output: string): void {
  const real = resolveRealPath(output);
  for (const [input, name] of inputsOfJob.getStore() ?? []) {
    if (input !== real && !input.startsWith(real + path.sep)) continue;
    throw new GigamindError(
      `Writing ${output} would overwrite ${name}, which is only read, even with --force.\nName another place for the output.`,
    );
  }
}
