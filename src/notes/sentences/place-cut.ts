// Decides which white space goes with a sentence, so that the Markdown around the cut reads as it did. Where no choice
// is sure to do that, the sentence stays: a note has others.
import type { Stretch } from "../markdown/hidden-spans.ts";
import { matchAt } from "../markdown/markup.ts";

/** How a line may start and still be the text of a paragraph: no list mark, fence, tag, definition or property. */
const PLAIN_START =
  /(?!(?:import|export) |[^\s:]+::|.*\|)(?:[*_]{0,3}(?:\p{L}|\d+(?![\d.)])|["'“‘„«(「『（《¿¡]|`[^`]|\[\[)|\[[^[\]]{2,}\]\(|\[\d[\d:.,]+\] )/u;
const BULLET = /^[ \t]*[-*+][ \t]+$/;
/** A paragraph stands between these and what came before them, and without it they could join. */
const JOINS_EARLIER_BLOCK = /^(?:\s|[-*+>|:=]|\d+[.)])/;
/** Of the term above it. */
const DEFINITION = /^:\s/;
const ATX_HEADING = /^#{1,6}[ \t]/;
const LOWER_HEADING_OR_FENCE = /#{2,6}[ \t]|```\w*[ \t]*[\r\n]/;
/** More blank lines than this are not worth looking across. */
const MAX_GAP = 200;

/** What to cut for one of a paragraph's `sentences`. Offsets are into the note's `text`. */
export function placeCut(
  text: string,
  bodyStart: number,
  sentences: readonly Stretch[],
  index: number,
): Stretch | undefined {
  const [previous, { start, end }, next] = [sentences[index - 1], sentences[index] as Stretch, sentences[index + 1]];
  if (!previous && !next) return placeParagraphCut(text, bodyStart, { start, end });
  const opensLine = !previous || /[\r\n]/.test(text.slice(previous.end, start));
  if (previous && !(opensLine && next)) return { start: previous.end, end };
  // The next sentence moves to the start of a line, where it must not open another kind of block.
  return next && matchAt(PLAIN_START, text, next.start) !== undefined ? { start, end: next.start } : undefined;
}

/** A paragraph of one sentence goes with its line, if it stands at the margin or is a bullet beside others. */
function placeParagraphCut(text: string, bodyStart: number, { start, end }: Stretch): Stretch | undefined {
  const prefix = lineBefore(text, bodyStart, start);
  const lineStart = start - prefix.length;
  const gapBefore = /\s*$/.exec(text.slice(Math.max(bodyStart, lineStart - MAX_GAP), lineStart))?.[0] ?? "";
  const previousEnd = lineStart - gapBefore.length;
  const previousLine = lineBefore(text, bodyStart, previousEnd);
  const nextStart = end + (matchAt(/\s*(?:[\r\n]|$)/, text, end) ?? "").length;
  const nextLine = matchAt(/.*/, text, nextStart) as string;

  if (BULLET.test(prefix)) {
    const isSibling = (line: string): boolean => line.startsWith(prefix) && /^\S/.test(line.slice(prefix.length));
    if (isSibling(nextLine)) return { start: lineStart, end: nextStart };
    const hasChildren = nextLine.search(/\S/) > prefix.search(/\S/);
    return isSibling(previousLine) && !hasChildren ? { start: previousEnd, end } : undefined;
  }
  if (prefix !== "") return undefined;
  // Whatever came second would now open the note, and could be taken for its title or its front matter.
  if (previousEnd === bodyStart) return canOpenNote(text, nextStart) ? { start, end: nextStart } : undefined;
  if (DEFINITION.test(nextLine)) return undefined;
  if (JOINS_EARLIER_BLOCK.test(nextLine) && !ATX_HEADING.test(previousLine)) return undefined;
  // One of the two gaps stays, and it must be one with a blank line, if there is any.
  return /\n\s*\n|\r\r/.test(gapBefore) && nextLine !== "" ? { start, end: nextStart } : { start: previousEnd, end };
}

function canOpenNote(text: string, start: number): boolean {
  if (matchAt(LOWER_HEADING_OR_FENCE, text, start) !== undefined) return true;
  return matchAt(PLAIN_START, text, start) !== undefined && !/^.*\r?\n {0,3}=/.test(text.slice(start));
}

/** The part of its line that lies before an offset. */
function lineBefore(text: string, bodyStart: number, offset: number): string {
  let start = offset;
  while (start > bodyStart && text[start - 1] !== "\n" && text[start - 1] !== "\r") start--;
  return text.slice(start, offset);
}
