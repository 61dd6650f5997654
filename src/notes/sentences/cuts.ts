import type { Stretch } from "../markdown/hidden-spans.ts";

/** A stretch of a note that is left out of its copy, to be asked as a query. */
export interface Cut extends Stretch {
  /** What it said, as plain text. */
  text: string;
  words: number;
  /** Which of the note's paragraphs it lies in. */
  paragraph: number;
  /** That paragraph as it is typed, shared by all its cuts. Missing if nothing or too much would be left of it. */
  around: Excerpt | undefined;
}

export interface Excerpt {
  start: number;
  text: string;
}

/** For cuts of one note. */
export function isAmong(cuts: readonly Cut[], { start }: Cut): boolean {
  return cuts.some((cut) => cut.start === start);
}

/** The text without the stretches, which are in order and don't overlap. */
export function applyCuts(text: string, cuts: readonly Stretch[]): string {
  let kept = "";
  let keptUpTo = 0;
  for (const { start, end } of cuts) {
    kept += text.slice(keptUpTo, start);
    keptUpTo = end;
  }
  return kept + text.slice(keptUpTo);
}

/** Where an offset outside the cuts lies once they are made. */
export function offsetAfterCuts(offset: number, cuts: readonly Stretch[]): number {
  return cuts.reduce((moved, { start, end }) => (end <= offset ? moved - (end - start) : moved), offset);
}
