import { GigamindError } from "../../../io/errors.ts";
import { findSyntaxFault, readId } from "../../../io/json-syntax.ts";
import { isObject, type JsonSource, parseJson, splitJsonValues } from "../../../io/json-values.ts";
import { excerpt } from "../../../text/fold.ts";
import { type Cell, isCodeFence, MAX_CELLS, MAX_ROWS, type QuestionFormat, type Table } from "../table.ts";

export const jsonLines = {
  name: "jsonl",
  extensions: [".jsonl", ".ndjson", ".json"],
  read({ file, text }): Table[] {
    const all = text()
      .split(/\r\n?|\n/)
      .map((line) => (isCodeFence(line) ? "" : line));
    const first = all.find((line) => line.trim() !== "")?.trim() ?? "";
    const records: { number: number; fields: Record<string, unknown> }[] = [];
    for (const value of splitJsonValues({ file, first, all }).values) {
      if (records.push({ number: value.line, fields: readFields(file, value) }) > MAX_ROWS) break;
    }
    const names = [...new Set(records.flatMap(({ fields }) => Object.keys(fields)))];
    if (names.length * records.length > MAX_CELLS) {
      throw new GigamindError(`${file} has too many different fields. Keep only those with questions and answers.`);
    }
    const rows = records.map(({ number, fields }) => ({
      number,
      cells: names.map((name) => (Object.hasOwn(fields, name) ? toCell(fields[name]) : "")),
    }));
    return [{ rows: [{ number: 0, cells: names }, ...rows] }];
  },
} as const satisfies QuestionFormat;

function readFields(file: string, { line, source }: JsonSource): Record<string, unknown> {
  const value = parseJson(source);
  if (typeof value === "string") return { question: value };
  if (value === undefined) {
    const fault = findSyntaxFault(source, line);
    throw new GigamindError(`${file}:${fault.line}: not JSON (${fault.message}).`);
  }
  if (!isObject(value)) {
    throw new GigamindError(`${file}:${line}: expected {"question": …, "answer": …}, got ${excerpt(source)}`);
  }
  if (typeof value.id === "number") value.id = readId(value, source);
  if (!isObject(value.relevance)) return value;
  // A dataset's own way to grade its answers.
  const expected = [value.expected_notes ?? []].flat().map((note) => [note, 1]);
  const grades = new Map([...expected, ...Object.entries(value.relevance)] as [unknown, unknown][]);
  return { ...value, expected_notes: [...grades.keys()], relevance: [...grades.values()] };
}

function toCell(value: unknown): Cell {
  const toText = (item: unknown): string =>
    item === null ? "" : typeof item === "object" ? JSON.stringify(item) : String(item);
  return Array.isArray(value) ? value.map(toText) : toText(value);
}
