import { GigamindError } from "./errors.ts";

/** Something to say about a dataset, or about one record of it. */
export interface Finding {
  /** Names the cause, and never changes between releases. */
  code: string;
  /** The dataset file. */
  file: string;
  /** Where the record starts. Absent if the finding is about no one record. */
  line?: number;
  id?: string;
  message: string;
}

export function describeFinding({ file, line, message }: Finding): string {
  return `${file}${line === undefined ? "" : `:${line}`}: ${message}`;
}

/** Stops at faults, showing the first and saying what to do. */
export function refuseFaults(faults: readonly Finding[], wayOut: string): void {
  const [first] = faults;
  if (!first) return;
  const more = faults.length > 1 ? ` (and ${faults.length - 1} more)` : "";
  throw new GigamindError(`${describeFinding(first)}${more}.\n${wayOut}`);
}
