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

/** The mention of the anchor that keeps clearly the most of its context. */
export function findAnchorAgain(former: FormerAnchor, text: string): Range | undefined {
  const mentions = findOccurrences(former.anchor, text);
  return former.context === undefined ? only(mentions) : bestByContext(mentions, splitContext(former), text);
}

/** The context on each side of the anchor. */
function splitContext({ context = "", anchor, anchor_range }: FormerAnchor): { before: string; after: string } {
  // The context starts a code unit later where it would have split a surrogate pair.
  const usual = Math.min(anchor_range.start, CONTEXT_LENGTH);
  const at =
    [usual, usual - 1].find((offset) => offset >= 0 && context.startsWith(anchor, offset)) ?? context.indexOf(anchor);
  return at < 0
    ? { before: "", after: "" }
    : { before: context.slice(0, at), after: context.slice(at + anchor.length) };
}

function bestByContext(
  mentions: readonly Range[],
  sides: { before: string; after: string },
  text: string,
): Range | undefined {
  const [before, after] = [withoutReturns(sides.before), withoutReturns(sides.after)];
  const scored = mentions.map((range) => {
    const left = withoutReturns(text.slice(Math.max(0, range.start - 2 * CONTEXT_LENGTH), range.start));
    const right = withoutReturns(text.slice(range.end, range.end + 2 * CONTEXT_LENGTH));
    let [keptBefore, keptAfter] = [0, 0];
    while (keptBefore < before.length && before.at(-1 - keptBefore) === left.at(-1 - keptBefore)) keptBefore++;
    while (keptAfter < after.length && after[keptAfter] === right[keptAfter]) keptAfter++;
    return { range, kept: keptBefore + keptAfter };
  });
  const [best, second] = scored.sort((a, b) => b.kept - a.kept);
  const whole = before.length + after.length;
  if (!best || best.kept < Math.min(whole, MIN_CONTEXT)) return undefined;
  const lead = best.kept - (second?.kept ?? -Infinity);
  return lead >= (best.kept === whole ? 1 : MIN_CONTEXT) ? best.range : undefined;
}

function withoutReturns(text: string): string {
  return text.replaceAll("\r", "");
}
