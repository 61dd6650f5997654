import { rmSync } from "node:fs";
import { join } from "node:path";
import { lazy } from "../src/io/collections.ts";
import { copyTimes, generateVault } from "./inputs.ts";
import { gigamind, type Job, measure, printRow } from "./measure.ts";

const GENERATED_NOTES = 10_000;
/** How many times as long a job may take on ten times the notes. */
const MAX_GROWTH = 12;

/** Measures some jobs, and prints a row for each. */
export type Suite = (bench: Bench) => void;

/** What the suites of one run share. */
export class Bench {
  /** How often each job is measured. */
  readonly runs: number;
  /** The folder of source code that was given, if any. */
  readonly code: string | undefined;
  /** Where jobs that are made with `writing` put their output. */
  readonly out: string;
  /** The notes that were given, or else generated ones. */
  readonly notes: () => string;
  readonly tenTimesTheNotes: () => string;
  private readonly work: string;

  constructor(work: string, given: { notes?: string; code?: string; runs?: string }) {
    this.work = work;
    this.runs = Number(given.runs ?? 5);
    this.code = given.code;
    this.out = this.scratch("out");
    this.notes = lazy(() => given.notes ?? generateVault(this.scratch("vault"), GENERATED_NOTES));
    this.tenTimesTheNotes = lazy(() =>
      given.notes
        ? copyTimes(given.notes, this.scratch("large"), 10)
        : generateVault(this.scratch("large"), 10 * GENERATED_NOTES),
    );
  }

  /** For jobs that take long. */
  get fewRuns(): number {
    return Math.min(this.runs, 3);
  }

  /** A path in a folder that is removed when the run ends. */
  scratch(name: string): string {
    return join(this.work, name);
  }

  /** A command that starts each time without the last run's output. */
  writing(...args: string[]): Job {
    return { ...gigamind(...args), prepare: () => rmSync(this.out, { recursive: true, force: true }) };
  }
}

/** Prints a job's row for ten times the input, beside the same job on the usual one. */
export function printScaled(
  bench: Bench,
  name: string,
  jobs: Record<"small" | "large", Job>,
  mostMegabytes?: number,
): void {
  const { small, large } = measure(jobs, bench.fewRuns);
  printRow(`${name}, at ten times the size`, large, ["the usual size", small, MAX_GROWTH], mostMegabytes);
}
