import type { SourceTree } from "../../corpus/source-tree.ts";
import type { Finding } from "../../io/findings.ts";
import { sha256 } from "../../io/hash.ts";
import { normalizeWrittenPath } from "../../io/paths.ts";
import type { Problem } from "../../io/warnings.ts";
import { withEachLineEnd } from "../../text/line-ends.ts";
import type { Labels, RecordRules } from "../task.ts";
import { type ExpectedEntity, type GroundTruth, groundTruthSchema } from "./ground-truth.ts";

const LINE_END = /\r\n?|\n/;

export type SourceLabels = Labels<GroundTruth, SourceTree>;

export const groundTruthRecords: RecordRules<GroundTruth, SourceTree> = {
  schema: groundTruthSchema,
  tellingFields: ["entities", "file"],
  idOf,
  /** Each entity's lines must hold its name. */
  findLabelFault(record, labels): Problem | undefined {
    const read = readSource(record, labels);
    if ("problem" in read) return read.problem;
    const misfit = findMisfit(record.entities, read.text);
    if (misfit === undefined) return undefined;
    return {
      code: "stale-range",
      message: `${idOf(record)}: ${read.isChanged ? "the source changed, and " : ""}${misfit}`,
    };
  },
  /** Any edit may have added an entity, which a right extractor would then be blamed for. */
  findStaleness,
  findChangedFiles(labels, faults): Finding[] {
    const faultyIds = new Set(faults.map(({ id }) => id));
    return labels.entries.flatMap(({ id, line, record }): Finding[] => {
      const change = faultyIds.has(id) ? undefined : findStaleness(record, labels);
      return change ? [{ code: change.code, file: labels.file, line, id, message: change.message }] : [];
    });
  },
};

function idOf({ file }: GroundTruth): string {
  return normalizeWrittenPath(file);
}

/** The source that a document describes. */
export function readSource(
  record: GroundTruth,
  { corpus, labelledHash }: Pick<SourceLabels, "corpus" | "labelledHash">,
): { text: string; isChanged: boolean } | { problem: Problem } {
  const path = corpus.find(record.file);
  if (path === undefined) return { problem: { code: "missing-file", message: corpus.explainMissing(record.file) } };
  const read = corpus.readAs(path, record.language);
  if ("problem" in read) return { problem: { code: "unreadable", message: `${record.file}: ${read.problem.message}` } };
  const labelled = labelledHash(idOf(record));
  const isSame = labelled === undefined || labelled === read.stamp.sha256 || differsInLineEnds(read.text, labelled);
  return { text: read.text, isChanged: !isSame };
}

/** Line ends don't change an entity, and git converts them. */
function differsInLineEnds(text: string, labelledHash: string): boolean {
  return withEachLineEnd(text).some((spelling) => sha256(spelling) === labelledHash);
}

function findStaleness(record: GroundTruth, labels: SourceLabels): Problem | undefined {
  const read = readSource(record, labels);
  if ("problem" in read) return read.problem;
  const message = `${idOf(record)}: the source changed since it was labelled`;
  return read.isChanged ? { code: "changed-file", message } : undefined;
}

/** Describes the first entity whose lines don't hold its name. */
export function findMisfit(entities: readonly ExpectedEntity[], source: string): string | undefined {
  const lines = source.split(LINE_END);
  return entities.flatMap((entity) => describeMisfit(entity, lines) ?? [])[0];
}

function describeMisfit(
  { name, line_start: first, line_end: last }: ExpectedEntity,
  lines: readonly string[],
): string | undefined {
  if (first === undefined) return undefined;
  if (first < 1 || (last ?? first) < first || (last ?? first) > lines.length) {
    return `"${name}" is on line ${first}${last === undefined ? "" : ` to ${last}`} of ${lines.length}`;
  }
  // A quoted or computed name may be spaced differently in the source, and CommonJS never writes `default`.
  const word = /\w+/.exec(name)?.[0] ?? "";
  const holdsName = (line = ""): boolean => line.includes(word) || (name === "default" && line.includes("exports"));
  for (let line = first; line <= (last ?? lines.length); line++) if (holdsName(lines[line - 1])) return undefined;
  return `"${name}" is no longer at line ${first}`;
}
