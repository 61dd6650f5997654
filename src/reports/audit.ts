import type { Audit, AuditedFault } from "../scoring/audit/audit.ts";
import { PLANTED_FAULTS } from "../scoring/audit/faults.ts";
import { formatCount } from "../text/counts.ts";
import { formatChange, formatScore } from "./format.ts";
import { drawTable, paragraphs } from "./terminal-table.ts";

const CAUGHT = " *";
const MISSED = "  ";
const AMPLE_COVERAGE = 0.5;
const OUTCOMES = { regressed: "caught", inconclusive: "BLIND SPOT (inconclusive)", passed: "BLIND SPOT" } as const;

export function auditAsText(audit: Audit): string[] {
  const { metric, kinds, faults, blind_spots, coverage, natural_kind_to_add: natural } = audit;
  const names = Object.keys(kinds);
  const figures = Object.values(kinds);
  const verdictOf = ({ verdict }: AuditedFault): string => (verdict ? OUTCOMES[verdict] : "doesn't apply");
  const cell = ({ applies, changes, caught_by }: AuditedFault, kind: string): string =>
    applies ? formatChange(changes[kind] ?? 0) + (caught_by.includes(kind) ? CAUGHT : MISSED) : "";
  const table = drawTable({
    header: ["", ...names.map((name) => name + MISSED), ""],
    rows: [
      ["purpose", ...figures.map(({ purpose }) => purpose + MISSED)],
      ["queries", ...figures.map(({ count }) => formatCount(count) + MISSED)],
      ["sound engine", ...figures.map(({ score }) => formatScore(score) + MISSED)],
      ...faults.map((fault) => [fault.name, ...names.map((kind) => cell(fault, kind)), verdictOf(fault)]),
    ],
    figures: names.map((_, index) => index + 1),
  });
  const saturated = names.filter((kind) => kinds[kind]?.saturated);
  const advice = faults.filter(({ name }) => blind_spots.includes(name)).map(adviseOn);
  return paragraphs(
    [`Change in ${metric} with each planted fault. Where compare would fail, a * marks the kinds that show it.`],
    table,
    [
      `The queries cover ${Math.floor(coverage * 100)}% of the notes.`,
      ...(coverage < AMPLE_COVERAGE
        ? ["So whether missing notes are caught depends on which ones were drawn. Try another --seed too."]
        : []),
      ...(saturated.length > 0 ? [`Saturated, so no improvement can show: ${saturated.join(", ")}.`] : []),
      ...(advice.length > 0 ? advice : ["No blind spots: every fault that applies is caught."]),
      ...(natural
        ? [`Lookup queries can't say which engine is best. For that, add ${natural} queries, which need --out-notes.`]
        : []),
    ],
  );
}

function adviseOn({ name, remedy }: AuditedFault): string {
  const shownBy = PLANTED_FAULTS.find((fault) => fault.name === name)?.shownBy;
  const advice = remedy ? `Generate with ${remedy}.` : `No other kind is made to catch it. Write queries ${shownBy}.`;
  return `Blind spot: ${name}. ${advice}`;
}
