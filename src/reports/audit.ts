import type { Audit, AuditedFault } from "../scoring/audit/audit.ts";
import { formatCount } from "../text/counts.ts";
import { formatChange, formatScore } from "./format.ts";
import { drawTable, paragraphs } from "./terminal-table.ts";

const CAUGHT = " *";
const MISSED = "  ";

export function auditAsText({ metric, kinds, faults, blind_spots, coverage }: Audit): string[] {
  const names = Object.keys(kinds);
  const figures = Object.values(kinds);
  const verdictOf = ({ applies, caught_by }: AuditedFault): string =>
    !applies ? "doesn't apply" : caught_by.length > 0 ? "caught" : "BLIND SPOT";
  const cell = ({ applies, changes, caught_by }: AuditedFault, kind: string): string =>
    applies ? formatChange(changes[kind] ?? 0) + (caught_by.includes(kind) ? CAUGHT : MISSED) : "";
  const table = drawTable({
    header: ["", ...names.map((name) => name + MISSED), ""],
    rows: [
      ["queries", ...figures.map(({ count }) => formatCount(count) + MISSED)],
      ["sound engine", ...figures.map(({ score }) => formatScore(score) + MISSED)],
      ...faults.map((fault) => [fault.name, ...names.map((kind) => cell(fault, kind)), verdictOf(fault)]),
    ],
    figures: names.map((_, index) => index + 1),
  });
  const saturated = names.filter((kind) => kinds[kind]?.saturated);
  const advice = faults
    .filter(({ name }) => blind_spots.includes(name))
    .map(
      ({ name, remedy }) =>
        `Blind spot: ${name}. ${remedy ? `Generate with ${remedy}.` : "It changes too few answers here; a higher --max-per-note or a lower --max-drop may show it."}`,
    );
  return paragraphs(
    [`Change in ${metric} with each planted fault. A * marks the kinds on which compare would fail.`],
    table,
    [
      `The queries cover ${Math.floor(coverage * 100)}% of the notes.`,
      ...(saturated.length > 0 ? [`Saturated, so no improvement can show: ${saturated.join(", ")}.`] : []),
      ...(advice.length > 0 ? advice : ["No blind spots: every fault that applies is caught."]),
    ],
  );
}
