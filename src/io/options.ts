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

export function mayWrite({ dryRun, strict }: WriteOptions, warnings: readonly unknown[]): boolean {
  return !dryRun && !(strict && warnings.length > 0);
}
