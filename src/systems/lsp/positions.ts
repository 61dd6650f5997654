import { stripByteOrderMark } from "../../io/encoding.ts";
import { countBelow } from "../../io/sorted.ts";

/** What a server may count columns in. The first is the protocol's default. */
export const POSITION_ENCODINGS = ["utf-16", "utf-8", "utf-32"] as const;
export type PositionEncoding = (typeof POSITION_ENCODINGS)[number];

const WIDTH_OF: Record<PositionEncoding, (character: string) => number> = {
  "utf-16": (character) => character.length,
  "utf-8": (character) => Buffer.byteLength(character),
  "utf-32": () => 1,
};

/**
 * A source text, and the way between its offsets and lines. Past the end of the text each line counts as one offset, so
 * that a line which doesn't exist is still reported as it was given.
 */
export class LinedText {
  /** Without a byte order mark and with `\n` for every line break, which servers don't all read alike. */
  readonly text: string;
  private readonly lineStarts = [0];

  constructor(source: string) {
    this.text = stripByteOrderMark(source).replace(/\r\n?/g, "\n");
    for (const { index } of this.text.matchAll(/\n/g)) this.lineStarts.push(index + 1);
  }

  /** Lines count from 1. */
  startOfLine(line: number): number {
    return this.lineStarts[line - 1] ?? this.text.length + line - this.lineStarts.length;
  }

  textOfLine(line: number): string {
    return line < 1 ? "" : this.text.slice(this.startOfLine(line), this.startOfLine(line + 1) - 1);
  }

  lineAt(offset: number): number {
    if (offset > this.text.length) return this.lineStarts.length + offset - this.text.length;
    return Math.max(1, countBelow(this.lineStarts, offset + 1));
  }

  /** A position of the protocol counts from 0, and a column past the end of its line means that end. */
  offsetOf({ line, character }: { line: number; character: number }, encoding: PositionEncoding): number {
    const text = this.textOfLine(line + 1);
    let offset = this.startOfLine(line + 1);
    if (encoding === "utf-16") return offset + Math.min(character, text.length);
    let column = 0;
    for (const codePoint of text) {
      if (column >= character) break;
      column += WIDTH_OF[encoding](codePoint);
      offset += codePoint.length;
    }
    return offset;
  }
}
