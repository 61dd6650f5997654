import { lazy, memoize } from "../../io/collections.ts";
import type { Source } from "./markup.ts";

const FENCE_LINE = /^[ \t>]*(?:[-*+] )?(?:```|~~~)/gm;
const MAX_MARKER_WIDTH = 200;

/** The inline text being scanned, as offsets into the whole file. */
export interface Stretch {
  start: number;
  end: number;
}

/**
 * Finds where code, math and comments end. Each method takes the offset of an opening mark and returns the offset after
 * the closing one, or -1 if the mark opens nothing. Offsets only grow, and no text is searched twice for one mark.
 */
export class HiddenSpans implements Source {
  readonly text: string;
  private readonly finderFor = memoize((pattern: string) => new Finder(this.text, new RegExp(pattern, "gi")));
  private readonly braceEnds = lazy(() => pairBraces(this.text));
  /** Once a stretch was searched to its end: where its last run of backticks of each length starts. */
  private lastRuns: { end: number; byLength: Map<number, number> } | undefined;

  constructor(text: string) {
    this.text = text;
  }

  find(pattern: string, from: number): number {
    return this.finderFor(pattern).next(from);
  }

  closeBrace(open: number): number {
    return this.braceEnds()[open] || -1;
  }

  codeSpan(open: number, length: number, { end }: Stretch): number {
    const isSearched = this.lastRuns?.end === end;
    if (isSearched && (this.lastRuns?.byLength.get(length) ?? -1) <= open) return -1;
    const byLength = new Map<number, number>();
    const rest = this.text.slice(open + length, end);
    for (let run = rest.indexOf("`"); run >= 0; ) {
      let after = run + 1;
      while (rest[after] === "`") after++;
      if (after - run === length) return open + length + after;
      byLength.set(after - run, open + length + run);
      run = rest.indexOf("`", after);
    }
    this.lastRuns = { end, byLength };
    return -1;
  }

  /** No space just inside either `$` and no digit after the second, so that `$5 or $10` is no formula. */
  inlineMath(open: number, { end }: Stretch): number {
    const close = this.find(String.raw`(?<!\\)\$`, open + 1);
    if (close >= end) return -1;
    const { text } = this;
    if (/\s/.test(text.charAt(open + 1) + text.charAt(close - 1)) || /\d/.test(text.charAt(close + 1))) return -1;
    return this.endsInsideCode(open, close, end) ? -1 : close + 1;
  }

  displayMath(open: number, stretch: Stretch): number {
    const close = this.find(String.raw`\$\$`, open + 2);
    if (close < stretch.end) return this.endsInsideCode(open, close, stretch.end) ? -1 : close + 2;
    if (close === Infinity || this.countFences(open, close) > 0) return -1;
    const isFormula =
      open === stretch.start
        ? this.startsLine(close) || this.endsLine(close + 2)
        : this.startsLine(close) && (this.endsLine(open + 2) || this.startsNextLine(close, stretch));
    return isFormula ? close + 2 : -1;
  }

  percentComment(open: number, stretch: Stretch): number {
    const close = this.find("%%", open + 2);
    if (close < stretch.end) return close + 2;
    // As in Obsidian, a comment that opens a block and never closes hides the rest.
    if (open === stretch.start) return Math.min(close + 2, this.text.length);
    if (close === Infinity) return -1;
    // `50%%` opens nothing, and a `%%` in a later code block closes nothing.
    const isMeant = /\s/.test(this.text.charAt(open - 1)) || this.startsNextLine(close, stretch);
    return isMeant && this.countFences(open, close) % 2 === 0 ? close + 2 : -1;
  }

  /** In a sentence, an opening mark that isn't closed within its paragraph is text. */
  htmlComment(open: number, stretch: Stretch, isInHtml: boolean): number {
    const close = this.find("-->", open + 2);
    if (close < stretch.end) return close + 3;
    if (!isInHtml && !this.opensStretch(open, stretch)) return -1;
    const isOwnClose = close < this.find("<!--", open + 4) && this.countFences(open, close) % 2 === 0;
    if (isOwnClose) return close + 3;
    return open === stretch.start ? stretch.end : -1;
  }

  /** Whether a code span opens between the two marks and closes after them, in which case the code wins. */
  endsInsideCode(open: number, close: number, end: number): boolean {
    if (this.find("`", open) > close) return false;
    const runs = this.text.slice(open, close).match(/`+/g) ?? [];
    return runs.length % 2 === 1 && this.finderFor("[`]").next(close) < end;
  }

  private opensStretch(offset: number, { start }: Stretch): boolean {
    return offset - start < MAX_MARKER_WIDTH && this.text.slice(start, offset).trim() === "";
  }

  private countFences(from: number, to: number): number {
    return this.text.slice(from, to).match(FENCE_LINE)?.length ?? 0;
  }

  private startsLine(offset: number): boolean {
    let start = offset;
    while (offset - start < MAX_MARKER_WIDTH && /[ \t>]/.test(this.text.charAt(start - 1))) start--;
    return /[\r\n]/.test(this.text.charAt(start - 1));
  }

  private endsLine(offset: number): boolean {
    return /^[ \t]*(?:[\r\n]|$)/.test(this.text.slice(offset, offset + MAX_MARKER_WIDTH));
  }

  private startsNextLine(offset: number, { end }: Stretch): boolean {
    return /^(?:\r\n?|\n)[ \t>]*$/.test(this.text.slice(end, offset));
  }
}

/** The offset after each `}`, by that of its `{`, and 0 elsewhere. */
function pairBraces(text: string): Int32Array {
  const ends = new Int32Array(text.length);
  const open: number[] = [];
  for (const { index, 0: brace } of text.matchAll(/[{}]/g)) {
    if (brace === "{") open.push(index);
    else if (open.length > 0) ends[open.pop() as number] = index + 1;
  }
  return ends;
}

/** Remembers its last answer, so that many opening marks before one distant closing mark cost one search. */
class Finder {
  private readonly text: string;
  private readonly pattern: RegExp;
  private from = Infinity;
  private found = -1;

  constructor(text: string, pattern: RegExp) {
    this.text = text;
    this.pattern = pattern;
  }

  next(from: number): number {
    if (from < this.from || from > this.found) {
      this.pattern.lastIndex = from;
      this.from = from;
      this.found = this.pattern.exec(this.text)?.index ?? Infinity;
    }
    return this.found;
  }
}
