import type { Problem } from "../../io/warnings.ts";

/** A run file that has been read. Only what it says about the dataset's queries is kept. */
export interface Run {
  /** Every query that it names, in the file's order. */
  ids: ReadonlySet<string>;
  /** The reply to one of the dataset's queries that it names. */
  replyTo(id: string): unknown;
  /** What looks wrong in the replies that were asked for. */
  findProblems?(): Problem[];
}
