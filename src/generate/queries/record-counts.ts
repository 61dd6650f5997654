import { Tally } from "../../io/collections.ts";
import { NO_KIND, type QueryRecord } from "../../tasks/search/records.ts";

export interface RecordTotals {
  queries: number;
  by_kind: Record<string, number>;
  by_language: Record<string, number>;
  by_tag: Record<string, number>;
}

/** Counts a dataset's records as they are written. */
export class RecordCounts {
  private queries = 0;
  private readonly kinds = new Tally();
  private readonly languages = new Tally();
  private readonly tags = new Tally();

  add(record: QueryRecord): void {
    this.queries++;
    this.kinds.add(record.kind ?? NO_KIND);
    if (record.language !== undefined) this.languages.add(record.language);
    for (const tag of record.tags ?? []) this.tags.add(tag);
  }

  totals(): RecordTotals {
    return {
      queries: this.queries,
      by_kind: this.kinds.toObject(),
      by_language: this.languages.toObject(),
      by_tag: this.tags.toObject(),
    };
  }
}
