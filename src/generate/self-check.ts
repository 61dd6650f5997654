import { createRecordChecker } from "../datasets/record-checker.ts";
import { GigamindError } from "../io/errors.ts";
import type { Problem } from "../io/warnings.ts";
import type { Task } from "../tasks/task.ts";

/** Puts each record through the checks of `validate`, and returns it if it passes. */
export function createSelfCheck<Rec>(
  rules: Task<string, Rec>["records"],
  findLabelFault?: (record: Rec) => Problem | undefined,
): (record: Rec) => Rec {
  const check = createRecordChecker(rules);
  let line = 0;
  return (record) => {
    const fault = check(record, ++line) ?? findLabelFault?.(record);
    if (!fault) return record;
    throw new GigamindError(
      `The record ${rules.idOf(record)} failed its check, so nothing was written: ${fault.message}.\nIf no file changed during the run, this is a bug. Please report it.`,
    );
  };
}
