import type { Finding } from "./findings.ts";
import { readSource } from "./ground-truth.ts";
import type { ExpectedEntity } from "./ground-truth-schema.ts";
import type { DatasetOf } from "./read-dataset.ts";

const LINE_END = /\r\n?|\n/;

/** Checks that each document's file is there, and that each entity's lines hold its name. */
export function checkEntityLabels(
  dataset: DatasetOf<"entities">,
  root: string,
): { faults: Finding[]; notices: Finding[] } {
  const faults: Finding[] = [];
  const notices: Finding[] = [];
  for (const entry of dataset.entries) {
    const about = (code: string, message: string): Finding => ({
      code,
      file: dataset.file,
      line: entry.line,
      id: entry.id,
      message,
    });
    const read = readSource(dataset, entry, root);
    if ("problem" in read) {
      faults.push(about(read.problem.code, read.problem.message));
      continue;
    }
    const lines = read.text.split(LINE_END);
    const [misfit] = entry.record.entities.flatMap((entity) => findMisfit(entity, lines) ?? []);
    if (misfit)
      faults.push(about("stale-range", `${entry.id}: ${read.isChanged ? "the source changed, and " : ""}${misfit}`));
    else if (read.isChanged)
      notices.push(about("changed-file", `${entry.id}: the source changed since it was labelled`));
  }
  return { faults, notices };
}

function findMisfit(
  { name, line_start: first, line_end: last }: ExpectedEntity,
  lines: readonly string[],
): string | undefined {
  if (first === undefined) return undefined;
  if (first < 1 || (last ?? first) < first || (last ?? first) > lines.length) {
    return `"${name}" is on line ${first}${last === undefined ? "" : ` to ${last}`} of ${lines.length}`;
  }
  // A quoted or computed name may be spaced differently in the source.
  const word = /\w+/.exec(name)?.[0] ?? "";
  for (let line = first; line <= (last ?? lines.length); line++) if (lines[line - 1]?.includes(word)) return undefined;
  return `"${name}" is no longer at line ${first}`;
}
