import type { Warning } from "../io/warnings.ts";
import type { Estimate } from "../scoring/result.ts";
import { formatCount } from "../text/counts.ts";

/** How many a terminal or a summary shows. */
export const WARNINGS_PER_CAUSE = 3;

/** Rows of text that each kind of report draws in its own way. */
export interface Table {
  header: string[];
  rows: string[][];
  /** The columns that hold figures, and are set flush right. */
  figures: number[];
  /** Stands under it, to say that it is cut. */
  note?: string;
}

/** Control characters, and those that reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Text that is safe on one line of a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** For HTML and XML, in text and in attributes. What XML 1.0 can't hold is spelled out. */
export function escapeMarkup(text: string): string {
  return text
    .replace(
      /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    )
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Never rounds up to 1, which would pass for a perfect score. */
export function formatScore(score: number): string {
  return (score < 1 ? Math.min(score, 0.999) : score).toFixed(3);
}

export function formatChange(change: number): string {
  const size = Math.abs(change).toFixed(3);
  return `${Number(size) === 0 ? "" : change < 0 ? "-" : "+"}${size}`;
}

export function formatInterval({ low, high }: Estimate, format = formatScore): string {
  return `${format(low)} to ${format(high)}`;
}

/** A bound that would round to 0 keeps its sign, which says whether the interval leaves 0 out. */
export function formatBound(bound: number): string {
  return formatChange(Math.sign(bound) * Math.max(Math.abs(bound), 0.001));
}

/** The first `most` lines, and then one that counts the rest. */
export function cutList(lines: readonly string[], most: number): string[] {
  const rest = lines.length - most;
  return rest > 0 ? [...lines.slice(0, most), `and ${formatCount(rest)} more`] : [...lines];
}

export function formatLatency(milliseconds: number): string {
  if (milliseconds < 0.1) return "<0.1 ms";
  return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

export function formatP(p: number): string {
  return p < 0.001 ? "<0.001" : p.toFixed(3);
}

export function formatWarning({ file, message }: Warning): string {
  return `${file}: ${message}`;
}
