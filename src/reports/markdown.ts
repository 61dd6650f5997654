import { groupBy } from "../io/collections.ts";
import type { Warning } from "../io/warnings.ts";
import type { Result } from "../scoring/result.ts";
import {
  changesTable,
  describeBaseline,
  describePairing,
  describeSkipped,
  describeVerdict,
  lossesTable,
} from "./comparison.ts";
import { cutList, formatWarning, printable, type Table, WARNINGS_PER_CAUSE } from "./format.ts";
import { describeTrust } from "./parts.ts";
import {
  describeErrors,
  describeLeakSigns,
  describeRun,
  displayOf,
  metricsTable,
  partsTable,
  slicesTable,
} from "./tables.ts";

const SHOWN_ERRORS = 10;

/** Users' text can't start markup, a table cell or a mention. */
export function escapeMarkdown(text: string): string {
  return printable(text)
    .replace(/[&<>]/g, (mark) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[mark] as string)
    .replace(/[\\`*[\]|~$#]|(?<![a-z0-9])_|_(?![a-z0-9])/gi, "\\$&")
    .replace(/(?<!\w)@(?=\w)/g, "@&#8203;");
}

export function markdownTable({ header, rows, figures, note }: Table): string {
  if (rows.length === 0) return "";
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const rule = header.map((_, column) => (figures.includes(column) ? "--:" : "---"));
  const lines = [line(header.map(escapeMarkdown)), line(rule), ...rows.map((row) => line(row.map(escapeMarkdown)))];
  return [...lines, ...(note === undefined ? [] : ["", escapeMarkdown(note)])].join("\n");
}

export function markdownList(lines: readonly string[]): string {
  return lines.map((line) => `- ${escapeMarkdown(line)}`).join("\n");
}

/** A pull request may show the summary and no log, and a warning can be the reason for a figure. */
export function markdownWarnings(warnings: readonly Warning[]): string {
  const lines = [...groupBy(warnings, ({ code }) => code).values()].flatMap((alike) =>
    cutList(alike.map(formatWarning), WARNINGS_PER_CAUSE),
  );
  return lines.length === 0 ? "" : `Warnings:\n\n${markdownList(lines)}`;
}

/** A summary for a pull request. */
export function resultAsMarkdown(result: Result): string {
  const { comparison } = result;
  const verdict = comparison && [
    `**${escapeMarkdown(describeVerdict(comparison)[0])}**`,
    markdownList(describeVerdict(comparison).slice(1)),
    `Baseline: ${escapeMarkdown(describeBaseline(comparison.baseline))}`,
    markdownTable(changesTable(comparison)),
    markdownList(describePairing(comparison)),
    markdownTable(lossesTable(comparison)),
  ];
  const sections = [
    `## ${result.task} with ${escapeMarkdown(result.system)}`,
    `${escapeMarkdown(describeRun(result).join("; "))}.`,
    result.errors.length > 0
      ? `**The system failed, so these figures are incomplete.**\n\n${markdownList(cutList(describeErrors(result), SHOWN_ERRORS))}`
      : "",
    ...[...describeSkipped(result), ...describeLeakSigns(result)].map((line) => `**${escapeMarkdown(line)}**`),
    ...(verdict ?? []),
    markdownTable(metricsTable(result)),
    markdownTable(partsTable(result)),
    ...describeTrust(result).map(escapeMarkdown),
    markdownTable(slicesTable(result)),
    comparison ? "" : markdownList(displayOf(result).describeFaults?.(result) ?? []),
    markdownWarnings(result.warnings),
  ];
  return `${sections.filter((section) => section !== "").join("\n\n")}\n`;
}
