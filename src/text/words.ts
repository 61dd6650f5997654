import { Script, scriptAt } from "./scripts.ts";

export type RangeVisitor = (start: number, end: number) => void;

/** Visits each run of letters and digits. A run ends where a script with bigrams meets one without. */
export function forEachRun(text: string, visit: (start: number, end: number, hasBigrams: boolean) => void): void {
  const { length } = text;
  let position = 0;
  while (position < length) {
    const first = scriptAt(text, position);
    const start = position++;
    if (first <= Script.Mark) continue;
    const hasBigrams = first >= Script.Han;
    for (; position < length; position++) {
      const script = scriptAt(text, position);
      if (script === Script.None || (script !== Script.Mark && script >= Script.Han !== hasBigrams)) break;
    }
    visit(start, position, hasBigrams);
  }
}

/** Visits what a search index holds: words, and overlapping pairs of characters in Chinese, Japanese and Korean. */
export function forEachTerm(text: string, visit: RangeVisitor): void {
  forEachRun(text, (start, end, hasBigrams) => {
    let first = start;
    let second = hasBigrams ? nextCharacter(text, start) : end;
    if (second >= end) visit(start, end);
    while (second < end) {
      const after = nextCharacter(text, second);
      visit(first, after);
      first = second;
      second = after;
    }
  });
}

function nextCharacter(text: string, index: number): number {
  return index + ((text.charCodeAt(index) & 0xfc00) === 0xd800 ? 2 : 1);
}

export function splitTerms(text: string): string[] {
  const terms: string[] = [];
  forEachTerm(text, (start, end) => terms.push(text.slice(start, end)));
  return terms;
}

export function splitRuns(text: string): string[] {
  const runs: string[] = [];
  forEachRun(text, (start, end) => runs.push(text.slice(start, end)));
  return runs;
}
