import { stripByteOrderMark } from "../../io/encoding.ts";
import { countBelow } from "../../io/sorted.ts";

const SIGNATURE_CODE_POINTS = 200;
/** A code point takes at most two UTF-16 code units, so a longer text than this is sure to be cut. */
const SIGNATURE_UNITS = 2 * SIGNATURE_CODE_POINTS;
/** Any run of white space but a single space, which needs no replacing. */
const WHITE_SPACE_TO_COLLAPSE = /[ \t\n\f\v]{2,}|[\t\n\f\v]/g;

/** A range of offsets. `end` is just after its last character. */
export interface Span {
  start: number;
  end: number;
}

/** A text as its language reads it, where that differs from how it is written. */
export interface Translation {
  code: string;
  /** Where an offset into `code` lies in the written text. */
  writtenOffset(offset: number): number;
}

/**
 * One file's text, and the rules that turn a range of it into a field's value.
 *
 * A signature leaves out comments, and only a scanner can tell a comment from the same characters in a string. So the
 * scanner notes each one here as it passes, as a gap: something between two tokens that is not plain white space.
 */
export class SourceText {
  /** What the scanner reads, with `\n` for every line break. All offsets that are passed in are into this. */
  readonly code: string;
  /** What fields are cut from. It is the same as `code` unless there is a translation. */
  readonly #written: string;
  readonly #translation: Translation | undefined;
  readonly #lineFeeds: number[] = [];
  /** The source with its byte order mark and its own line ends. */
  readonly #saved: string;
  /** The line feeds of `#written` that have a `\r` before them in `#saved`. */
  #twoUnitBreaks: number[] | undefined;
  /** In ascending order. These two lists go together. */
  readonly #gapStarts: number[] = [];
  readonly #gapEnds: number[] = [];

  constructor(source: string, translate?: (written: string) => Translation | undefined) {
    const text = stripByteOrderMark(source);
    const written = text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
    this.#saved = source;
    this.#written = written;
    this.#translation = translate?.(written);
    this.code = this.#translation?.code ?? written;
    for (let at = written.indexOf("\n"); at >= 0; at = written.indexOf("\n", at + 1)) this.#lineFeeds.push(at);
  }

  /** A gap that is known already is ignored, since a parser may scan the same text twice. */
  addGap(start: number, end: number): void {
    const count = this.#gapEnds.length;
    if (count > 0 && start < (this.#gapEnds[count - 1] as number)) return;
    this.#gapStarts.push(start);
    this.#gapEnds.push(end);
  }

  /** After a wrong guess, what looked like a comment may turn out to lie in a literal. */
  forgetGapsFrom(offset: number): void {
    while (this.#gapStarts.length > 0 && (this.#gapStarts.at(-1) as number) >= offset) {
      this.#gapStarts.pop();
      this.#gapEnds.pop();
    }
  }

  /** The gaps that start in a range. */
  gapsIn(start: number, end: number): Span[] {
    const gaps: Span[] = [];
    const starts = this.#gapStarts;
    for (let index = countBelow(starts, start); index < starts.length && (starts[index] as number) < end; index++) {
      gaps.push({ start: starts[index] as number, end: this.#gapEnds[index] as number });
    }
    return gaps;
  }

  lineAt(offset: number): number {
    return countBelow(this.#lineFeeds, this.#writtenOffset(offset)) + 1;
  }

  /** The same range in the source that was passed in. */
  asSaved({ start, end }: Span): Span {
    const hasMark = this.#saved.startsWith("\ufeff");
    this.#twoUnitBreaks ??= Array.from(
      this.#saved.matchAll(/\r\n/g),
      ({ index }, earlier) => index - earlier - Number(hasMark),
    );
    const savedOffset = (offset: number): number =>
      offset + Number(hasMark) + countBelow(this.#twoUnitBreaks ?? [], offset);
    return { start: savedOffset(this.#writtenOffset(start)), end: savedOffset(this.#writtenOffset(end)) };
  }

  /** A range exactly as it is written. */
  slice(start: number, end: number): string {
    return this.#written.slice(this.#writtenOffset(start), this.#writtenOffset(end));
  }

  textOfSpan({ start, end }: Span): string {
    return this.textOf(start, end);
  }

  /** The tokens of a range, with one space for each run of white space and gaps. */
  textOf(start: number, end: number): string {
    let text = "";
    let copied = start;
    for (const gap of this.gapsIn(start, end)) {
      text += `${this.slice(copied, gap.start)} `;
      copied = gap.end;
    }
    if (copied < end) text += this.slice(copied, end);
    return text.replace(WHITE_SPACE_TO_COLLAPSE, " ");
  }

  /** `prefix` and the text of a range, cut to a signature's length. Reads no more of a long range than it needs. */
  signatureOf(start: number, end: number, prefix = ""): string {
    // Comments and white space can shrink a long piece to a short text, so take longer pieces until one is enough.
    for (let length = 2 * SIGNATURE_UNITS; ; length *= 4) {
      const text = prefix + this.textOf(start, Math.min(end, start + length));
      if (start + length >= end || text.length > SIGNATURE_UNITS) return shorten(text);
    }
  }

  #writtenOffset(offset: number): number {
    return this.#translation === undefined ? offset : this.#translation.writtenOffset(offset);
  }
}

/** Cuts a text that has more code points than a signature may. The `…` counts as one of them. */
function shorten(text: string): string {
  if (text.length <= SIGNATURE_CODE_POINTS) return text;
  const widthAt = (offset: number): number => ((text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1);
  let cut = 0;
  for (let kept = 1; kept < SIGNATURE_CODE_POINTS; kept++) cut += widthAt(cut);
  const fitsWhole = cut + widthAt(cut) >= text.length;
  return fitsWhole ? text : `${text.slice(0, cut)}…`;
}
