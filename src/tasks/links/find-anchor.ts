import { findOccurrences, type Range } from "../../corpus/spans.ts";
import { only } from "../../io/collections.ts";
import { CONTEXT_LENGTH } from "../ranking/judgment.ts";

/** The least context that must still stand beside an anchor. With less it could be another mention of the word. */
const MIN_CONTEXT = 10;

/** An anchor as it was labelled. */
interface FormerAnchor {
  anchor: string;
  anchor_range: Range;
  context?: string;
}

interface Sides {
  before: string;
  after: string;
}

/**
 * The mention of the anchor that keeps clearly the most of its context. `namesakes` are the note's anchors of the same
 * text. Once an anchor's line is deleted, its best mention is often one of theirs, which may link to another note.
 */
export function findAnchorAgain(
  former: FormerAnchor,
  text: string,
  namesakes: readonly FormerAnchor[],
): Range | undefined {
  const mentions = findOccurrences(former.anchor, text);
  if (former.context === undefined) return only(mentions);
  const sides = splitContext(former);
  const scored = mentions.map((range) => ({ range, kept: countKept(sides, range, text) }));
  const [best, second] = scored.sort((a, b) => b.kept - a.kept);
  const whole = sides.before.length + sides.after.length;
  if (!best || best.kept < Math.min(whole, MIN_CONTEXT)) return undefined;
  if (second && best.kept - second.kept < (best.kept === whole ? 1 : MIN_CONTEXT)) return undefined;
  const isTaken = namesakes.some(
    (other) =>
      other.anchor_range.start !== former.anchor_range.start &&
      countKept(splitContext(other), best.range, text) >= best.kept,
  );
  return isTaken ? undefined : best.range;
}

/** The context on each side of the anchor. */
function splitContext({ context = "", anchor, anchor_range }: FormerAnchor): Sides {
  // The context starts a code unit later where it would have split a surrogate pair.
  const usual = Math.min(anchor_range.start, CONTEXT_LENGTH);
  const at =
    [usual, usual - 1].find((offset) => offset >= 0 && context.startsWith(anchor, offset)) ?? context.indexOf(anchor);
  return at < 0
    ? { before: "", after: "" }
    : { before: withoutReturns(context.slice(0, at)), after: withoutReturns(context.slice(at + anchor.length)) };
}

/** How much of a context stands unbroken beside a mention. */
function countKept({ before, after }: Sides, { start, end }: Range, text: string): number {
  const left = withoutReturns(text.slice(Math.max(0, start - 2 * CONTEXT_LENGTH), start));
  const right = withoutReturns(text.slice(end, end + 2 * CONTEXT_LENGTH));
  let [keptBefore, keptAfter] = [0, 0];
  while (keptBefore < before.length && before.at(-1 - keptBefore) === left.at(-1 - keptBefore)) keptBefore++;
  while (keptAfter < after.length && after[keptAfter] === right[keptAfter]) keptAfter++;
  return keptBefore + keptAfter;
}

function withoutReturns(text: string): string {
  return text.replaceAll("\r", "");
}
