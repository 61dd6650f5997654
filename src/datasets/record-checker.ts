import { findSchemaFault } from "../io/schema-faults.ts";
import type { Problem } from "../io/warnings.ts";
import type { Task } from "../tasks/task.ts";

/** Checks each record of a dataset against the schema and the ids before it. Readers and generators share it. */
export function createRecordChecker(records: Task["records"]): (value: unknown, line: number) => Problem | undefined {
  const lineOfId = new Map<string, number>();
  return (value, line) => {
    const fault = findSchemaFault(records.schema, value) ?? records.findContradiction?.(value);
    if (fault) return { code: "bad-record", message: fault };
    const id = records.idOf(value);
    const earlier = lineOfId.get(id);
    if (earlier !== undefined) return { code: "duplicate-id", message: `"${id}" is a duplicate of line ${earlier}` };
    lineOfId.set(id, line);
    return undefined;
  };
}
