import type { SearchDocument } from "../../corpus/corpus.ts";
import type { Content } from "../../io/write.ts";
import type { Topic } from "../../tasks/task.ts";

export interface Collection {
  topics: Topic[];
  judgments: { id: string; note: string; grade: number }[];
  /** Read only by a format that holds them. */
  documents: () => Iterable<SearchDocument>;
}

/** The files of an export, by their paths in the output folder. */
export type ExportFormat = (collection: Collection) => Record<string, Content>;
