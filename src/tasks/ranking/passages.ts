// Finds the part of a note that a result stands for, from its range, from its text, or else as the whole note.
import { type Corpus, textOf } from "../../corpus/corpus.ts";
import type { Range } from "../../corpus/spans.ts";
import type { Warning } from "../../io/warnings.ts";
import type { Passage } from "../../metrics/ranking/judged-ranking.ts";
import { malformed } from "../../systems/reply.ts";
import { countOf } from "../../text/counts.ts";
import { findQuote } from "../../text/find-quote.ts";
import { OFFSET_NAMES, OFFSET_UNITS, type Offsets } from "../../text/offsets.ts";

/** A shorter line could be in a note by chance. */
const TELLING_LINE_LENGTH = 20;

/** What a result says of its passage. */
export interface StatedPassage {
  note: string;
  /** Whether `note` is a document of the corpus. */
  isKnown: boolean;
  range: Range | undefined;
  text: string | undefined;
  /** It has a text, and nothing in it. That is no passage, but no whole note either. */
  isEmpty?: boolean;
}

export function namesPart({ range, text }: StatedPassage): boolean {
  return range !== undefined || text !== undefined;
}

/** Places passages in their notes, and keeps count of those that don't fit. */
export class PassageLocator {
  private readonly corpus: Corpus;
  private readonly offsets: Offsets;
  /** The first of each code. None quotes the system, whose text may hold anything. */
  private readonly faults = new Map<string, { warning: Warning; count: number }>();

  constructor(corpus: Corpus, offsets: Offsets) {
    this.corpus = corpus;
    this.offsets = offsets;
  }

  /** Where no span is expected, a text is only shown, and may be anything that the system likes to send. */
  locate({ note, isKnown, range, text: quote, isEmpty }: StatedPassage, isScored: boolean): Passage {
    const text = isKnown ? textOf(this.corpus, note) : undefined;
    if (text === undefined) return { note, strayLength: quote?.length ?? (range ? range.end - range.start : 0) };
    if (range) return { note, range: this.placeRange(note, text, range, quote) };
    if (isEmpty) return { note, strayLength: 0 };
    if (quote === undefined) return { note, range: { start: 0, end: text.length }, isWholeNote: true };
    const found = findQuote(text, quote);
    if (found) return { note, range: found };
    const message = `a result's "text" is not in this note, and counts as a wrong passage; return it as the file has it, or with "start" and "end"`;
    if (isScored) this.addFault({ code: "passage-not-found", file: note, message });
    return { note, strayLength: quote.length };
  }

  listWarnings(): Warning[] {
    return [...this.faults.values()].map(({ warning, count }) =>
      count === 1 ? warning : { ...warning, message: `${warning.message} (${countOf(count, "result", "results")})` },
    );
  }

  private placeRange(note: string, text: string, stated: Range, quote: string | undefined): Range {
    const { offsets } = this;
    const { first, toCodeUnits } = OFFSET_UNITS[offsets];
    if (stated.start < first) throw malformed(`${offsets} that count from ${first}`, stated);
    const [start, end] = toCodeUnits(text, stated.start, stated.end);
    const range = { start: Math.min(start, text.length), end: Math.min(end, text.length) };
    const written = `the range ${stated.start}–${stated.end}, in ${offsets},`;
    if (end > text.length) {
      const message = `${written} runs past the note's end, and is cut there; ${suggestOffsets(text, stated, quote)}`;
      this.addFault({ code: "range-past-end", file: note, message });
    } else if (quote !== undefined && standsElsewhere(quote, text, text.slice(start, end))) {
      const message = `${written} is not where the result's "text" stands, and the range is scored; ${suggestOffsets(text, stated, quote)}`;
      this.addFault({ code: "range-mismatch", file: note, message });
    }
    return range;
  }

  private addFault(warning: Warning): void {
    const fault = this.faults.get(warning.code) ?? { warning, count: 0 };
    this.faults.set(warning.code, fault);
    fault.count++;
  }
}

/** A text with a title put before it is nowhere in its note, but its last line is. */
function standsElsewhere(quote: string, text: string, inRange: string): boolean {
  if (agrees(inRange, quote)) return false;
  if (findQuote(text, quote)) return true;
  const lastLine = quote.trimEnd().split("\n").at(-1) as string;
  return lastLine.length >= TELLING_LINE_LENGTH && !agrees(inRange, lastLine) && !!findQuote(text, lastLine);
}

/** A result's text may be a snippet of its range, or its range with some context. */
function agrees(inRange: string, quote: string): boolean {
  return (findQuote(inRange, quote) ?? findQuote(quote, inRange)) !== undefined;
}

/** Names the unit in which the range would hold the result's text, if there is one. */
function suggestOffsets(text: string, { start, end }: Range, quote: string | undefined): string {
  const fitting = OFFSET_NAMES.find((name) => {
    const { first, toCodeUnits } = OFFSET_UNITS[name];
    const [from, to] = toCodeUnits(text, start, end);
    return quote !== undefined && start >= first && to <= text.length && findQuote(text.slice(from, to), quote);
  });
  return fitting
    ? `it fits with --offsets ${fitting}`
    : "ranges count from the start of the file, front matter included, in the unit that --offsets names";
}
