// A comparison in words and tables, which each kind of report draws in its own way.
import type { Change, Comparison, Result } from "../scoring/result.ts";
import { taskNamed } from "../tasks/registry.ts";
import { countOf, formatCount } from "../text/counts.ts";
import { formatBound, formatChange, formatInterval, formatP, formatScore, type Table } from "./format.ts";
import { listParts, ordinarySlices } from "./parts.ts";
import { listSlices, type PickedSlices, pickSlices } from "./slices.ts";

const SHOWN_LOSSES = 10;

export function failsBuild({ regressed, verdict, fail_on }: Comparison): boolean {
  return regressed || verdict === fail_on;
}

/** A sentence with the first of its grounds, and a phrase for each of the others. */
export function describeVerdict({ verdict, reasons, doubts, metric, max_drop }: Comparison): [string, ...string[]] {
  if (verdict === "regressed") return [`Regression: ${reasons[0]}.`, ...reasons.slice(1)];
  if (verdict === "inconclusive") return [`Inconclusive: ${doubts[0]}.`, ...doubts.slice(1)];
  return [
    `No regression: ${metric} did not fall by more than ${max_drop}, and no slice has a confirmed drop of that size.`,
  ];
}

export function describeBaseline({ system, system_version, path }: Comparison["baseline"]): string {
  return [system, system_version && ` (${system_version})`, path && `, from ${path}`].join("");
}

/** A line if there was a baseline but no comparison, and else none. */
export function describeSkipped({ comparison_skipped: skipped }: Result): string[] {
  return skipped ? [`The comparison with ${describeBaseline(skipped.baseline)} was skipped: ${skipped.reason}.`] : [];
}

/** What was paired and what moved, a line each, since they may be counted in different things. */
export function describePairing(comparison: Comparison): string[] {
  const { task, pairs, wins, losses, unpaired, notices, regressed, doubts } = comparison;
  const { item, items, units } = taskNamed(task).display.nouns;
  const alone =
    unpaired.baseline + unpaired.candidate > 0
      ? ` Could not pair ${formatCount(unpaired.baseline)} of the baseline and ${formatCount(unpaired.candidate)} of the candidate.`
      : "";
  return [
    `${countOf(pairs, item, items)} paired.${alone}`,
    `Among the ${units}: ${countOf(wins, "win")}, ${countOf(losses, "loss", "losses")}.`,
    ...notices,
    // The verdict gives the doubts only where it has nothing worse to say.
    ...(regressed ? doubts.map((doubt) => `Unconfirmed: ${doubt}.`) : []),
  ];
}

/** Those that regressed come first, and then the largest drops. */
export function pickChanges(comparison: Comparison): PickedSlices<Change> {
  return pickSlices(
    listSlices(ordinarySlices(comparison), ({ change, regressed }) => change.mean - (regressed ? 2 : 0)),
  );
}

/** With `only`, just those slices. Otherwise the overall changes, and the slices that a summary shows. */
export function changesTable(comparison: Comparison, only?: readonly { name: string; figures: Change }[]): Table {
  const { task, metric, alpha, overall, guards } = comparison;
  const { picked, note } = pickChanges(comparison);
  const parts = listParts(comparison);
  const listed = only ?? [
    { name: "overall", figures: overall },
    ...(parts.length > 1 ? parts : []),
    ...picked,
    ...Object.entries(guards).map(([guard, figures]) => ({ name: `${guard}, overall`, figures })),
  ];
  const rows = listed.map(({ name, figures: { count, baseline, candidate, change, p, regressed } }) => [
    name,
    formatCount(count),
    formatScore(baseline),
    formatScore(candidate),
    formatChange(change.mean),
    formatInterval(change, formatBound),
    formatP(p),
    regressed ? "regressed" : "",
  ]);
  const interval = `${Number((100 * (1 - alpha)).toFixed(3))}% interval`;
  const header = [metric, taskNamed(task).display.nouns.units, "baseline", "candidate", "change", interval, "p", ""];
  return { header, rows, figures: [1, 2, 3, 4, 5, 6], note };
}

export function lossesTable({ worst_losses, losses }: Comparison): Table {
  const rows = worst_losses
    .slice(0, SHOWN_LOSSES)
    .map(({ name, baseline, candidate, detail }) => [formatChange(candidate - baseline), name, detail]);
  const rest = losses - rows.length;
  const note = rest > 0 ? `and ${formatCount(rest)} more; the report that --out writes has them all` : undefined;
  return { header: ["change", "worst losses", "what happened"], rows, figures: [0], note };
}
