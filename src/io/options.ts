import { availableParallelism } from "node:os";
import { GigamindError } from "./errors.ts";

export interface Progress {
  stage: string;
  done: number;
  total: number;
}

export interface RunOptions {
  /** Threads to use. Defaults to at most the number of cores, and never changes the output. */
  jobs?: number;
  onProgress?: (progress: Progress) => void;
}

export interface WriteOptions {
  /** Do everything but write. */
  dryRun?: boolean;
  /** Replace output that was edited, or that this tool has no record of writing. */
  force?: boolean;
  /** Write nothing if there is a warning. */
  strict?: boolean;
}

const DEFAULT_SEED = 42;

interface NumberRange {
  min?: number;
  max?: number;
  whole?: boolean;
}

/** Returns `value` if it is in range. Errors name the flag, of which each library option is the camel-case form. */
export function checkNumber(flag: string, value: number, { min, max, whole }: NumberRange): number {
  const isNumber = whole ? Number.isSafeInteger(value) : Number.isFinite(value);
  if (isNumber && value >= (min ?? -Infinity) && value <= (max ?? Infinity)) return value;
  const range = min === undefined ? "" : max === undefined ? ` of at least ${min}` : ` from ${min} to ${max}`;
  throw new GigamindError(`${flag} takes a ${whole ? "whole " : ""}number${range}, not ${String(value)}.`);
}

export function checkCount(flag: string, value: number): number {
  return checkNumber(flag, value, { min: 1, whole: true });
}

export function checkSeed(seed: number = DEFAULT_SEED): number {
  return checkNumber("--seed", seed, { min: 0, whole: true });
}

export function checkJobs(jobs: number = availableParallelism()): number {
  return checkCount("--jobs", jobs);
}

export function checkChoice<T extends string>(flag: string, value: string, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw new GigamindError(`${flag} takes one of ${choices.join(", ")}, not "${value}".`);
}

/** The chosen values, once each and in the order of `choices`, so that their spelling can't shape the output. */
export function checkChoices<T extends string>(flag: string, values: readonly string[], choices: readonly T[]): T[] {
  if (!Array.isArray(values)) throw new GigamindError(`${flag} takes a list of ${choices.join(", ")}.`);
  for (const value of values) checkChoice(flag, value, choices);
  return choices.filter((choice) => values.includes(choice));
}

export function checkPath(flag: string, value: string | undefined): string {
  if (typeof value === "string" && value !== "" && !value.includes("\0")) return value;
  throw new GigamindError(`${flag} needs a path.`);
}

export function mayWrite({ dryRun, strict }: WriteOptions, warnings: readonly unknown[]): boolean {
  return !dryRun && !(strict && warnings.length > 0);
}
