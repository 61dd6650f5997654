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
  /** Replace output that was edited, or that this tool has no record of writing. It is saved first. */
  force?: boolean;
  /** Write nothing if there is a warning. */
  strict?: boolean;
}

/** How writing went. Every summary of a command that writes has these. */
export interface Publication {
  /** False after a dry run, or a warning under `strict`. */
  written: boolean;
  /** Where the work that was replaced or dropped has been saved; after a dry run, where it would be. */
  saved: string[];
}

export function failsStrict({ strict }: WriteOptions, warnings: readonly unknown[]): boolean {
  return !!strict && warnings.length > 0;
}
