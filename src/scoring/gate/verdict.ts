// The gate. A comparison has regressed if any rule gives a reason, and is inconclusive if one leaves a doubt.
import { GigamindError } from "../../io/errors.ts";
import type { ObservedItem, Pair, TaskFields } from "../../tasks/results.ts";
import type { Task } from "../../tasks/task.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import { nestSlices, observeItem } from "../grouping.ts";
import type { Comparison } from "../result.ts";
import { detectableDrop } from "../statistics/paired.ts";
import {
  CORRECTION,
  exceedsLimit,
  type Gate,
  measureOverall,
  measureSlices,
  type SliceChange,
  type TestedChange,
} from "./changes.ts";
import { listMovements, type Movements } from "./movements.ts";
import { explainPlainLoss, explainSliceLoss } from "./plain-losses.ts";
import { findVanished } from "./vanished.ts";

/** Among many slices some always fall by more than the limit. Only one whose corrected p is within this is a doubt. */
const DOUBTFUL_P = 0.5;
const NAMED_SLICES = 5;
const NAMED_PATHS = 10;

/** What a rule has to say. */
export type Ruling = Partial<Pick<Comparison, "reasons" | "doubts" | "notices">>;

/** The part of a comparison that the gate works out. */
export type Judged = Omit<
  Comparison,
  "task" | "baseline" | "metric" | "max_drop" | "alpha" | "fail_on" | "pairs" | "unpaired"
>;

/** The two runs, as the rules see them. */
interface Hearing {
  task: Task;
  pairs: readonly Pair[];
  /** In the order of `pairs`. */
  observed: readonly Pair<ObservedItem>[];
  moved: Movements;
}

/** What a caller knows beyond the pairs. */
interface Known {
  /** For a caller that judges the same items many times, and has observed them already. */
  observed?: Hearing["observed"];
  /** Those that the pairs don't show. */
  otherDoubts?: string[];
}

export function judgePairs(
  task: Task,
  runs: Pair<TaskFields>,
  pairs: readonly Pair[],
  gate: Gate,
  { observed = observePairs(task, pairs), otherDoubts }: Known = {},
): Judged {
  const overall = measureOverall(observed, gate);
  if (!overall) throw new GigamindError(`No paired item has the metric ${gate.metric}. Choose another with --metric.`);
  const slices = measureSlices(observed, overall, gate);
  const guards = task.results.guardMetrics.flatMap((metric) => {
    const change = metric !== gate.metric && measureOverall(observed, { ...gate, metric }, CORRECTION.guards);
    return change ? [{ metric, change }] : [];
  });
  const moved = listMovements(task, pairs, gate.metric);
  const hearing = { task, pairs, observed, moved };

  const { vanished, ...onVanished } = ruleOnVanished(hearing, gate);
  const onSlices = ruleOnSlices(task, slices, overall, gate);
  const rulings: Ruling[] = [
    { reasons: task.results.findBreaks?.(runs, pairs, moved.movements) },
    ruleOnMetric(hearing, overall, gate),
    onVanished,
    ...guards.map(({ metric, change }) => ruleOnMetric(hearing, change, { ...gate, metric })),
    onSlices,
    { doubts: otherDoubts },
  ];
  const gather = (key: keyof Ruling): string[] => rulings.flatMap((ruling) => ruling[key] ?? []);
  const [reasons, doubts] = [gather("reasons"), gather("doubts")];
  const failsOnSlicesAlone = reasons.length > 0 && reasons.length === onSlices.reasons?.length;
  return {
    verdict: reasons.length > 0 ? "regressed" : doubts.length > 0 ? "inconclusive" : "passed",
    regressed: reasons.length > 0,
    reasons,
    doubts,
    notices: [...gather("notices"), ...(failsOnSlicesAlone ? noteTradeOff(overall, gate) : [])],
    vanished,
    detectable_drop: detectableDrop(overall.test, gate.alpha) ?? null,
    overall: overall.figures,
    guards: Object.fromEntries(guards.map(({ metric, change }) => [metric, change.figures])),
    slices: nestSlices(slices.map((slice) => [slice, slice.figures] as const)),
    ...moved,
  };
}

export function observePairs(task: Task, pairs: readonly Pair[]): Pair<ObservedItem>[] {
  return pairs.map((pair) => mapPair(pair, (item) => observeItem(task, item)));
}

function mapPair<From, To>({ baseline, candidate }: Pair<From>, convert: (value: From) => To): Pair<To> {
  return { baseline: convert(baseline), candidate: convert(candidate) };
}

function ruleOnMetric({ task, pairs, observed, moved }: Hearing, change: TestedChange, gate: Gate): Ruling {
  if (!exceedsLimit(change.figures, gate)) return {};
  const fall = `${describeFall(change, gate)} overall`;
  if (change.figures.regressed) return { reasons: [fall] };
  const measured = pairs.filter((_, index) => observed[index]?.baseline.measure(gate.metric));
  const why = explainPlainLoss({
    change,
    measured: new Set(measured.map(({ candidate }) => candidate.id)),
    movements: moved.movements,
    alpha: gate.alpha,
  });
  return why ? { reasons: [`${fall}: ${why}`] } : { doubts: [`${fall}, ${describeReach(task, change, gate)}`] };
}

function ruleOnSlices(task: Task, slices: readonly SliceChange[], overall: TestedChange, gate: Gate): Ruling {
  const fallen = slices
    .filter(({ figures, isWhole }) => !isWhole && exceedsLimit(figures, gate))
    .sort((a, b) => a.figures.change.mean - b.figures.change.mean);
  const [reasons, doubts]: [string[], string[]] = [[], []];
  for (const slice of fallen) {
    const fall = `${describeFall(slice, gate)} for ${slice.dimension} ${slice.value}`;
    const why = explainSliceLoss(slice, overall, gate.alpha);
    if (slice.figures.regressed) reasons.push(fall);
    else if (why) reasons.push(`${fall}: ${why}`);
    else if (slice.figures.p <= DOUBTFUL_P) doubts.push(`${fall}, ${describeReach(task, slice, gate)}`);
  }
  const nameFirst = (phrases: string[]): string[] => {
    const rest = phrases.length - NAMED_SLICES;
    return rest > 0
      ? [...phrases.slice(0, NAMED_SLICES), `${gate.metric} fell in ${countOf(rest, "more slice")}`]
      : phrases;
  };
  // Where the whole fell by more than the limit, that is said already, and doubts about its slices would only echo it.
  return { reasons: nameFirst(reasons), doubts: exceedsLimit(overall.figures, gate) ? [] : nameFirst(doubts) };
}

function noteTradeOff({ figures: { change, p } }: TestedChange, { metric, alpha }: Gate): string[] {
  if (change.mean <= 0 || p > alpha) return [];
  return [
    `Overall, ${metric} rose by ${change.mean.toFixed(3)}, beyond chance. If that is worth the loss, make this run the baseline.`,
  ];
}

function ruleOnVanished({ task, pairs, moved }: Hearing, gate: Gate): Ruling & Pick<Comparison, "vanished"> {
  const { sightingOf } = task.results;
  if (!sightingOf) return { vanished: [] };
  const sightings = pairs.map((pair) => mapPair(pair, sightingOf));
  const vanishing = findVanished(sightings, moved.wins > 0, gate.alpha);
  if (!vanishing) return { vanished: [] };
  const { notes, folders, appeared, isBeyondChance } = vanishing;
  const vanished = [...folders, ...notes];
  // A limit of 1 lets any drop pass, even that of a whole note.
  if (gate.maxDrop === 1) return { vanished };

  const counts = [
    ...(folders.length > 0 ? [countOf(folders.length, "folder")] : []),
    ...(notes.length > 0 ? [countOf(notes.length, "note")] : []),
  ];
  const rest = vanished.length > NAMED_PATHS ? ` and ${formatCount(vanished.length - NAMED_PATHS)} more` : "";
  const finding = `${counts.join(" and ")} vanished from the results (${vanished.slice(0, NAMED_PATHS).join(", ")}${rest})`;
  if (isBeyondChance) return { vanished, reasons: [finding] };
  const opposite = appeared > 0 ? `${formatCount(appeared)} appeared, so` : "these runs differ so much that";
  return appeared > vanished.length
    ? { vanished, notices: [`${finding}, but ${formatCount(appeared)} appeared.`] }
    : { vanished, doubts: [`${finding}, but ${opposite} it may be chance`] };
}

function describeFall({ figures }: TestedChange, { metric }: Gate): string {
  return `${metric} fell by ${(-figures.change.mean).toFixed(3)}`;
}

/** How large a drop would have been confirmed. */
function describeReach({ display }: Task, { test, correction }: TestedChange, { alpha }: Gate): string {
  const drop = detectableDrop(test, alpha / correction);
  const groups = countOf(test.groups, display.nouns.group, display.nouns.groups);
  return drop === undefined
    ? `but with ${groups} the test can detect no drop of any size`
    : `but with ${groups} the smallest drop that the test can detect is about ${drop.toFixed(3)}`;
}
