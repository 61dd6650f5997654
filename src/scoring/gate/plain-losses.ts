// The test counts notes, and needs six that changed before it can confirm anything. These rules fail the drops that
// are plain with fewer. Each gives the phrase that says why, and applies only to a drop over the limit.
import type { Item, Movement } from "../../tasks/results.ts";
import { countOf } from "../../text/counts.ts";
import { sumOf } from "../statistics/mean.ts";
import { signTestP } from "../statistics/sign-flip.ts";
import type { TestedChange } from "./changes.ts";

/** With fewer items, even a serious break may change too few of them for the test. */
const MIN_ITEMS_TO_TEST = 50;
/** In such a set, more answers than this must be lost for each that is gained. */
const LOST_FOR_EACH_GAINED = 4;
/** A break moves others up as it takes things away, but by little. Gains up to this share of the losses are of that sort. */
const MAX_SIDE_GAINS = 0.1;
/** The part of `alpha` that counting items, which are not independent, may spend on false alarms. */
const SHARE_OF_ALPHA = 0.1;

export interface Evidence {
  change: TestedChange;
  /** The items that have the metric. */
  measured: ReadonlySet<Item["id"]>;
  /** Of all items. */
  movements: readonly (Movement & Pick<Item, "id">)[];
  alpha: number;
}

export function explainPlainLoss(evidence: Evidence): string | undefined {
  return lostEverything(evidence) ?? lostOneWay(evidence) ?? lostInSmallSet(evidence);
}

function countMovements(
  { movements, measured }: Evidence,
  direction: Movement["direction"],
  counts: (movement: Movement) => boolean = () => true,
): number {
  return movements.filter((each) => each.direction === direction && measured.has(each.id) && counts(each)).length;
}

function lostEverything(evidence: Evidence): string | undefined {
  const losses = countMovements(evidence, "worse");
  return evidence.change.figures.candidate === 0 && losses > 1 ? "nothing is right any more" : undefined;
}

/** Many items fell, in however few notes, and no note gained to speak of. */
function lostOneWay(evidence: Evidence): string | undefined {
  const [losses, wins] = [countMovements(evidence, "worse"), countMovements(evidence, "better")];
  return isOneWay(evidence.change) ? explainImbalance(losses, wins, evidence.alpha) : undefined;
}

/** The same within a slice. Among many slices some go one way by chance, so the whole comparison has to. */
export function explainSliceLoss(slice: TestedChange, overall: TestedChange, alpha: number): string | undefined {
  const { items, correction } = slice;
  return isOneWay(overall) ? explainImbalance(items.fell, items.rose, alpha / correction) : undefined;
}

function isOneWay({ test: { differences } }: TestedChange): boolean {
  const gained = sumOf(differences, (value) => Math.max(0, value));
  const lost = sumOf(differences, (value) => Math.max(0, -value));
  return gained <= lost * MAX_SIDE_GAINS;
}

function explainImbalance(losses: number, wins: number, alpha: number): string | undefined {
  return losses > wins && signTestP(losses, wins) <= alpha * SHARE_OF_ALPHA
    ? `${countOf(losses, "loss", "losses")} stand against ${countOf(wins, "win")}`
    : undefined;
}

/** Noise gains answers about as often as it loses them, and shows in items of any sort. */
function lostInSmallSet(evidence: Evidence): string | undefined {
  const { measured, movements } = evidence;
  const lost = countMovements(evidence, "worse", ({ is_answer }) => is_answer);
  const gained = movements.filter(({ direction, is_answer }) => direction === "better" && is_answer).length;
  // Among ranks that move both ways, one answer that slips below the cut-off is only one more of them.
  const isNoise = lost === 1 && movements.some(({ direction }) => direction === "better");
  return measured.size < MIN_ITEMS_TO_TEST && lost > gained * LOST_FOR_EACH_GAINED && !isNoise
    ? `the set is too small to test, but ${lost} of ${measured.size} lost their answer while ${gained} gained one`
    : undefined;
}
