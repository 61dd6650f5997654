import type { Row } from "../protocol.ts";

export interface Filter {
  label: string;
  takes(row: Row): boolean;
}

export const ALL: Filter = { label: "All", takes: () => true };
export const TO_REVIEW: Filter = { label: "To review", takes: (row) => !row.isReviewed };

const FILTERS: readonly Filter[] = [
  ALL,
  TO_REVIEW,
  { label: "Unlabelled", takes: (row) => row.isUnlabelled },
  { label: "Missed", takes: (row) => row.isMissed },
  { label: "Stale", takes: (row) => row.fault !== undefined },
  { label: "Unanswerable", takes: (row) => row.isUnanswerable },
  { label: "Reviewed", takes: (row) => row.isReviewed },
];

/** The filters that would show anything, and the chosen one. */
export function listFilters(rows: readonly Row[], chosen: Filter): { filter: Filter; count: number }[] {
  const counted = FILTERS.map((filter) => ({ filter, count: rows.filter(filter.takes).length }));
  return counted.filter(({ filter, count }) => count > 0 || filter === chosen);
}

/** Whether every word stands in a record's question, kind, tags or answers, or the text is its id. */
export function createTextFilter(typed: string): (row: Row) => boolean {
  const fold = (text: string): string => text.toLowerCase().normalize("NFC");
  const words = fold(typed).split(/\s+/).filter(Boolean);
  return ({ query, id, kind, tags, answers }) => {
    if (words.length === 0) return true;
    const text = fold([query, kind, ...tags, ...answers].join("\n"));
    return id === typed.trim() || words.every((word) => text.includes(word));
  };
}
