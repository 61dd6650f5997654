import { explainBadJson } from "../io/json-syntax.ts";
import { isObject, type JsonSource, parseJson } from "../io/json-values.ts";
import { TASKS, type TaskName } from "../tasks/registry.ts";
import type { Task } from "../tasks/task.ts";

/** Enough that one faulty record can't decide. */
const RECORDS_TO_WEIGH = 20;
const JSON_START = /^\s*[[{]/;

/**
 * The task whose telling fields the first records have most completely. Records may have fields of their own, so one
 * field of another task means nothing beside all of this one's. In a tie, or where nothing tells, `likely` wins.
 */
export function detectTask(
  sources: readonly JsonSource[],
  likely: Task<TaskName> | undefined,
): Task<TaskName> | undefined {
  const records: object[] = [];
  for (const { source } of sources) {
    const value = parseJson(source) ?? guessFields(source);
    if (isObject(value) && TASKS.some((task) => countFields(task, value) > 0)) records.push(value);
    if (records.length === RECORDS_TO_WEIGH) break;
  }
  if (records.length === 0) return likely;
  const fits = TASKS.map((task) => {
    const count = records.reduce((sum, record) => sum + countFields(task, record), 0);
    return { task, count, share: count / task.records.tellingFields.length, isLikely: Number(task === likely) };
  });
  return fits.sort((a, b) => b.share - a.share || b.isLikely - a.isLikely || b.count - a.count)[0]?.task;
}

/** A syntax error doesn't hide what a record is for, since the names of its fields still show. */
function guessFields(source: string): object {
  const fields = TASKS.flatMap(({ records }) => records.tellingFields);
  const named = JSON_START.test(source) ? fields.filter((field) => source.includes(`"${field}"`)) : [];
  return Object.fromEntries(named.map((field) => [field, undefined]));
}

function countFields({ records }: Task, record: object): number {
  return records.tellingFields.filter((field) => field in record).length;
}

export function explainNoTask([first]: readonly JsonSource[]): string {
  if (!first) return "it is empty.";
  const isJson = parseJson(first.source) !== undefined;
  if (!isJson && JSON_START.test(first.source)) return `${explainBadJson(first.source, first.line)}.`;
  const example = '{"id": "q1", "query": "What is raku?", "expected_notes": ["Raku.md"]}';
  const fields = TASKS.map(({ records }) => `"${records.tellingFields[0]}"`);
  const cause = isJson ? `has no ${fields.slice(0, -1).join(", ")} or ${fields.at(-1)}` : "is not JSON";
  return `line ${first.line} ${cause}.\nExpected one record a line, such as ${example}`;
}
