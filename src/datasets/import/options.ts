import type { CorpusOptions } from "../../corpus/corpus.ts";
import type { Publication, RunOptions, WriteOptions } from "../../io/options.ts";
import type { Warning } from "../../io/warnings.ts";
import type { QuestionFileOptions } from "./read-questions.ts";
import type { UnlabelledQuestion } from "./unlabelled.ts";

export interface ImportOptions extends QuestionFileOptions, CorpusOptions, RunOptions, WriteOptions {
  /** The dataset. One that exists is added to, unless `force` is set. */
  out: string;
  /** For a collection: the folder to write its documents to, as notes. */
  outNotes?: string;
  /** For a collection: which judgments to read. Defaults to `test`, or to the only ones there are. */
  split?: string;
}

export interface ImportSummary extends Publication {
  /** In the imported file. Rows that ask the same count once. */
  questions: number;
  added: number;
  /** Records that had no label, and have one now. */
  labelled: number;
  /** Questions that were imported before, and stay as they are in the dataset, or stay deleted. */
  kept: number;
  /** Those of them that stay deleted. Absent if there is none. */
  deleted?: number;
  /** In the dataset afterwards. */
  records: number;
  /** The file's questions that have no label afterwards. */
  unlabelled: UnlabelledQuestion[];
  /** The headers of the columns that were read, by what they hold. */
  columns?: Record<string, string[]>;
  /** The encoding that the file was read in, if that is not Unicode. */
  encoding?: string;
  /** The notes that were made of a collection's documents. */
  notes?: number;
  warnings: Warning[];
}
