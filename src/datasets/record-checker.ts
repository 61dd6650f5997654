import { normalizeWrittenPath } from "../io/paths.ts";
import { findSchemaFault } from "../io/schema-faults.ts";
import type { Problem } from "../io/warnings.ts";
import { type GroundTruth, groundTruthSchema } from "./ground-truth-schema.ts";
import type { Task } from "./manifest.ts";
import { type LinkRecord, linkRecordSchema, type QueryRecord, queryRecordSchema } from "./records.ts";

export interface RecordOf {
  search: QueryRecord;
  links: LinkRecord;
  entities: GroundTruth;
}

const SCHEMAS = { search: queryRecordSchema, links: linkRecordSchema, entities: groundTruthSchema };

export function idOf<T extends Task>(task: T, record: RecordOf[T]): string {
  return task === "entities" ? normalizeWrittenPath((record as GroundTruth).file) : (record.id as string);
}

/** Checks each record of a dataset against the schema and the ids before it. Readers and generators share it. */
export function createRecordChecker(task: Task): (value: unknown, line: number) => Problem | undefined {
  const lineOfId = new Map<string, number>();
  return (value, line) => {
    const fault =
      findSchemaFault(SCHEMAS[task], value) ?? (task === "search" ? findAnswerFault(value as QueryRecord) : undefined);
    if (fault) return { code: "bad-record", message: fault };
    const id = idOf(task, value as RecordOf[Task]);
    const earlier = lineOfId.get(id);
    if (earlier !== undefined) return { code: "duplicate-id", message: `"${id}" is a duplicate of line ${earlier}` };
    lineOfId.set(id, line);
    return undefined;
  };
}

function findAnswerFault({ answerable = true, expected_notes, relevance = {} }: QueryRecord): string | undefined {
  const hasAnswer =
    expected_notes.some((note) => (relevance[note] ?? 1) > 0) || Object.values(relevance).some((grade) => grade > 0);
  if (answerable === hasAnswer) return undefined;
  return answerable
    ? 'no note is expected: fill "expected_notes", or set "answerable" to false'
    : '"answerable" is false, yet a note is expected';
}
