import type { Result } from "../scoring/result.ts";
import {
  changesTable,
  describeBaseline,
  describePairing,
  describeSkipped,
  describeVerdict,
  lossesTable,
} from "./comparison.ts";
import { cutList, printable, type Table } from "./format.ts";
import { describeTrust } from "./parts.ts";
import { describeErrors, describeRun, displayOf, metricsTable, partsTable, slicesTable } from "./tables.ts";

const SHOWN_ERRORS = 10;

/** Users' text can't start markup, a table cell or a mention. */
function escapeMarkdown(text: string): string {
  return printable(text)
    .replace(/[&<>]/g, (mark) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[mark] as string)
    .replace(/[\\`*[\]|~$#]|(?<![a-z0-9])_|_(?![a-z0-9])/gi, "\\$&")
    .replace(/(?<!\w)@(?=\w)/g, "@&#8203;");
}

function table({ header, rows, figures, note }: Table): string {
  if (rows.length === 0) return "";
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const rule = header.map((_, column) => (figures.includes(column) ? "--:" : "---"));
  const lines = [line(header.map(escapeMarkdown)), line(rule), ...rows.map((row) => line(row.map(escapeMarkdown)))];
  return [...lines, ...(note === undefined ? [] : ["", escapeMarkdown(note)])].join("\n");
}

function list(lines: readonly string[]): string {
  return lines.map((line) => `- ${escapeMarkdown(line)}`).join("\n");
}

/** A summary for a pull request. */
export function resultAsMarkdown(result: Result): string {
  const { comparison } = result;
  const verdict = comparison && [
    `**${escapeMarkdown(describeVerdict(comparison))}**`,
    `Baseline: ${escapeMarkdown(describeBaseline(comparison.baseline))}`,
    table(changesTable(comparison)),
    list(describePairing(comparison)),
    table(lossesTable(comparison)),
  ];
  const sections = [
    `## ${result.task} with ${escapeMarkdown(result.system)}`,
    `${escapeMarkdown(describeRun(result).join("; "))}.`,
    result.errors.length > 0
      ? `**The system failed, so these figures are incomplete.**\n\n${list(cutList(describeErrors(result), SHOWN_ERRORS))}`
      : "",
    ...describeSkipped(result).map((line) => `**${escapeMarkdown(line)}**`),
    ...(verdict ?? []),
    table(metricsTable(result)),
    table(partsTable(result)),
    ...describeTrust(result).map(escapeMarkdown),
    table(slicesTable(result)),
    comparison ? "" : list(displayOf(result).describeFaults?.(result) ?? []),
  ];
  return `${sections.filter((section) => section !== "").join("\n\n")}\n`;
}
