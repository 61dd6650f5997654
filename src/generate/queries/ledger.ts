import { markOf } from "../../datasets/marks.ts";
import { Tally } from "../../io/collections.ts";
import { NO_KIND, type QueryRecord } from "../../tasks/search/records.ts";

export interface RecordTotals {
  queries: number;
  /** The notes for which any query was generated. */
  notes_with_queries: number;
  by_kind: Record<string, number>;
  by_language: Record<string, number>;
  by_tag: Record<string, number>;
}

/** What the manifest and the summary need of the records, which are let go as they are written. */
export class Ledger {
  /** By note, a mark a line. As a list they would take twice the memory. */
  private readonly marks = new Map<string | undefined, string>();
  private queries = 0;
  private readonly kinds = new Tally();
  private readonly languages = new Tally();
  private readonly tags = new Tally();

  /** Takes all that was drawn for one note. */
  mark(drawn: readonly QueryRecord[]): void {
    if (drawn[0]) this.marks.set(drawn[0].expected_notes[0], drawn.map(markOf).join("\n"));
  }

  marksOf(path: string): string[] {
    return this.marks.get(path)?.split("\n") ?? [];
  }

  count(written: readonly QueryRecord[]): void {
    this.queries += written.length;
    for (const record of written) {
      this.kinds.add(record.kind ?? NO_KIND);
      if (record.language !== undefined) this.languages.add(record.language);
      for (const tag of record.tags ?? []) this.tags.add(tag);
    }
  }

  totals(): RecordTotals {
    return {
      queries: this.queries,
      notes_with_queries: this.marks.size,
      by_kind: this.kinds.toObject(),
      by_language: this.languages.toObject(),
      by_tag: this.tags.toObject(),
    };
  }
}
