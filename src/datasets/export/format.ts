import type { SearchDocument } from "../../corpus/corpus.ts";
import type { Content } from "../../io/write.ts";

export interface Collection {
  topics: { id: string; text: string }[];
  judgments: { id: string; note: string; grade: number }[];
  /** Read only by a format that holds them. */
  documents: () => Iterable<SearchDocument>;
}

/** The files of an export, by their paths in the output folder. */
export type ExportFormat = (collection: Collection) => Record<string, Content>;
