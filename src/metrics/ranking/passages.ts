// A character counts once, however many passages or expected spans hold it, so nothing is gained by repeating one.
import type { Span } from "../../corpus/spans.ts";
import { groupBy } from "../../io/collections.ts";
import type { JudgedPassages, NoteRange, Passage, RankingMetric } from "./judged-ranking.ts";

export const passageMrr: RankingMetric = {
  name: "passage_mrr",
  readsSpans: true,
  meaning: "One over the rank of the first passage that overlaps an expected span, or 0 if none does.",
  valueFor({ passages }): number | undefined {
    const index = passages?.returned.findIndex((passage) => overlapsAny(passage, passages.expected));
    return index === undefined ? undefined : index < 0 ? 0 : 1 / (index + 1);
  },
};

export const passageRecall: RankingMetric = {
  name: "passage_recall",
  readsSpans: true,
  meaning: "The share of the expected text that is in the returned passages.",
  valueFor: ({ passages }) => passages && shareOf("expected", passages),
};

export const passagePrecision: RankingMetric = {
  name: "passage_precision",
  readsSpans: true,
  meaning: "The share of the returned passages' text that is expected.",
  valueFor: ({ passages }) => passages && shareOf("returned", passages),
};

export function overlapsAny({ note, range }: Passage, spans: readonly Span[]): boolean {
  return spans.some(
    ({ note_path, start, end }) =>
      range !== undefined && note_path === note && Math.min(end, range.end) > Math.max(start, range.start),
  );
}

/** How much of one side's text the other side has too. */
function shareOf(side: keyof JudgedPassages, passages: JudgedPassages): number {
  const expected = passages.expected.map(({ note_path, start, end }) => ({ note: note_path, start, end }));
  const returned = passages.returned.flatMap(({ note, range }) => (range ? { note, ...range } : []));
  const shared = lengthOf(expected) + lengthOf(returned) - lengthOf([...expected, ...returned]);
  const stray = passages.returned.reduce((sum, { strayLength = 0 }) => sum + strayLength, 0);
  return shared && shared / (side === "expected" ? lengthOf(expected) : lengthOf(returned) + stray);
}

/** Of the ranges' union. */
function lengthOf(ranges: readonly NoteRange[]): number {
  let length = 0;
  for (const inNote of groupBy(ranges, ({ note }) => note).values()) {
    let reached = 0;
    for (const { start, end } of inNote.sort((a, b) => a.start - b.start)) {
      length += Math.max(0, end - Math.max(start, reached));
      reached = Math.max(reached, end);
    }
  }
  return length;
}
